import { hexSchema, listOf, oneOrMore, selector, whole } from '../battle/parameters.ts';
import { hexNamed } from '../battle/profile.ts';
import { defineRule } from '../battle/rule.ts';
import { DIRECTION_NAMES, type Hex, hexName, neighbour, OFF_BOARD } from '../board/hex.ts';
import { SOUTH } from '../board/side.ts';

const isAtEdge = (hex: Hex) => DIRECTION_NAMES.some((_, direction) => neighbour(SOUTH, hex, direction) === OFF_BOARD);

export const exitHexes = defineRule({
  name: 'exit-hexes',
  summary:
    'In an ordered move, a unit may step off the board from one of these hexes, for one hex of its move. It is out of ' +
    'the game, and its own side gains banners. Its leader goes with it and counts for nothing. A lone leader cannot ' +
    'leave this way, and nor can a charge.',
  fires: 'A unit leaves.',
  parameters: {
    units: selector('Who may leave. They must be of one side.'),
    hexes: oneOrMore(hexSchema).describe('The hexes to leave from. They must be at the edge of the board.'),
    banners: whole('Banners for each unit.', 1, 9, 1),
  },
  example: { units: { side: 'south' }, hexes: ['I6', 'I7', 'I8'] },
  describe({ units, hexes, banners }, words) {
    const who = words.units(units);
    return `${who} may move off the board from ${words.hexes(hexes, 'or')}, and each that does gives ${who.army} ${words.count(banners, 'banner')}.`;
  },
  apply({ units, hexes: names, banners }, kit) {
    const takers = kit.units(units);
    const hexes = listOf(names).map(hexNamed);
    const inland = hexes.filter((hex) => !isAtEdge(hex)).map(hexName);
    if (inland.length > 0)
      kit.problem(`A unit can leave only at the edge of the board, not from ${inland.join(', ')}.`, names);
    // One action leaves the board, so it must be worth the same whichever way a unit goes.
    const { exits } = kit.battle;
    if (exits.some((other) => other.banners !== banners && other.takers.some((takes, unit) => takes && takers[unit])))
      kit.problem("All of one unit's exits must give the same banners.");
    exits.push({ hexes, side: kit.sideOf(takers), takers, banners, rule: kit.label });
  },
});
