/** Its axis has no lines on an even turn, and its places are out of range for some rows. */
export default {
  name: 'sparse',
  tensors: {
    context: { per: 'decision', columns: ['turn', 'options'] },
    rows: { per: 'action', columns: ['action'] },
    things: { per: 'thing', most: 3, columns: ['a', 'b'] },
    rowThings: { per: 'action', indexes: 'thing', columns: ['first', 'second'] },
  },
  write(view, { context, rows, things, rowThings }) {
    context.set([view.state.turn / 5, view.actionCount / 5]);
    rows.set(view.legalActions().map((action) => action / 100));
    things.set(things.map((_, at) => Math.sin(at + view.actionCount)));
    rowThings.set(rowThings.map((_, at) => (at % 4) - 1));
    return { thing: view.state.turn % 2 === 0 ? 0 : 1 + (view.actionCount % 3) };
  },
};
