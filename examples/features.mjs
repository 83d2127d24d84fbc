// Two features beside the encoding's own: how late in the game it is, and whether an action ends a step.
export default {
  name: 'clock',
  context: 1,
  row: 1,
  write(view, context, rows) {
    context[0] = view.state.turn / 100;
    for (let row = 0; row < view.actionCount; row++) rows[row] = view.describe(view.action(row)) === 'done' ? 1 : 0;
  },
};
