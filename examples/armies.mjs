// An observation of your own, as a plug-in. Name it with `--plugin examples/armies.mjs`, and then as the encoding `armies`.
export default {
  name: 'armies',
  tensors: {
    context: { per: 'decision', columns: ['own-banners', 'enemy-banners'], low: 0 },
    rows: { per: 'action', columns: ['number'], low: 0, high: 1 },
    units: { per: 'unit', most: 96, columns: ['own', 'blocks'], low: 0 },
  },
  write(view, { context, rows, units }) {
    const { side, banners, units: standing } = view.toJSON();
    context.set([banners[side], banners[side === 'south' ? 'north' : 'south']]);
    rows.set(view.legalActions().map((action) => action / 288));
    const inOrder = standing.toSorted((one, other) => (other.side === side) - (one.side === side));
    units.set(inOrder.flatMap((unit) => [unit.side === side ? 1 : 0, unit.blocks]));
    return { unit: standing.length };
  },
};
