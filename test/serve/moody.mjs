// An agent that chatters, and that never answers as South.
export default {
  name: 'moody',
  act(view) {
    console.log('thinking aloud');
    while (view.side === 'south');
    return view.legalActions().at(-1);
  },
};
