// An agent in one file. Try it with `acies eval examples/raider.mjs random`.
// It orders all that it can, moves toward the enemy's baseline and attacks the unit with the fewest blocks.
const ROWS = 'ABCDEFGHI';

export default {
  name: 'raider',
  act(view, rng) {
    const { side, units, legal } = view.toJSON();
    const worth = ({ text }) => {
      const [verb, hex] = text.split(' ');
      if (verb === 'done') return -100;
      if (verb === 'move') return ROWS.indexOf(hex[0]) * (side === 'south' ? 1 : -1);
      if (verb === 'attack') return 10 - (units.find((unit) => unit.hex === hex)?.blocks ?? 0);
      return verb === 'battle' ? 1 : 0;
    };
    const best = Math.max(...legal.map(worth));
    return rng.pick(legal.filter((option) => worth(option) === best)).action;
  },
};
