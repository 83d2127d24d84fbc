import { describe, expect, test } from 'vitest';
import { UNIT_TYPES } from '../../../env/index.ts';
import { ROWS, walkFrom } from '../../support/geometry.ts';
import { optionsOf, play } from '../../support/table.ts';
import { UNIT_ROWS } from '../../support/unit-table.ts';

const isHorse = ({ kind }) => kind === 'cavalry' || kind === 'chariot';
const diceAgainst = (roller, target, column) => (roller.type === 'EL' ? target.elephantDice : roller[column]);
const duel = (south, north) => ({ south: `D7 ${south.type}`, north: `E7 ${north.type}` });
const rolls = (face, count) => new Array(count).fill(face).join(' ');
const within = (steps, hex) => [...walkFrom(hex)].flatMap(([to, gap]) => (gap > 0 && gap <= steps ? [to] : []));

test('the engine has the eighteen types of the table', () => {
  expect(UNIT_TYPES).toEqual(UNIT_ROWS.map(({ type }) => type));
});

describe.each(UNIT_ROWS)('$type', (unit) => {
  const { type, blocks, move, range } = unit;

  test(`has ${blocks} blocks and moves ${move}`, () => {
    const moves = within(move, 'E7').map((hex) => `move ${hex}`);
    play({ south: `E7 ${type}` }, `? E7 ${type} ${blocks}; orders E7; select E7; ? options ${moves}`);
  });

  test(`fires ${range} hexes, with two dice or one after a move`, () => {
    for (let gap = 2; gap <= 7; gap++) {
      const target = `E${3 + gap}`;
      const north = `${target} MI`;
      const fire = (dice, may) =>
        may ? `E3 attacks ${target} [${dice}]; ? ${target} MI 3` : 'battles; ? options done';
      play({ south: `E3 ${type}`, north }, `orders E3; ${fire('blue sword', gap <= range)}`);
      play({ south: `E2 ${type}`, north }, `E2 moves E3; ${fire('blue', gap <= range && type !== 'WM')}`);
    }
  });

  test('may attack after its whole move, unless it is auxilia or a war machine', () => {
    const game = play({ south: `E3 ${type}`, north: `E${4 + move} MI` }, `E3 moves E${3 + move}; battles`);
    expect(optionsOf(game).length > 1).toBe(type !== 'AX' && type !== 'WM');
  });

  test('attacks, is battled back at, and strikes first with the right dice against every type', () => {
    for (const other of UNIT_ROWS) {
      const attack = `[${rolls('helmet', diceAgainst(unit, other, 'close'))}]`;
      const reply = `[${rolls('helmet', diceAgainst(other, unit, 'back'))}]`;
      play(duel(unit, other), `D7 attacks E7 ${attack}; north: battle back ${reply}`);
      play(duel(unit, other), `D7 attacks E7; north: card first-strike ${reply} ${attack}`);
    }
  });

  test('is hit by its own colour and by swords, less what it ignores from each type', () => {
    for (const other of UNIT_ROWS) {
      const dice = diceAgainst(other, unit, 'close');
      const setUp = { south: `D7 ${other.type}`, north: `E7 ${type} 9/9` };
      for (const colour of ['green', 'blue', 'red']) {
        const ignored = isHorse(other) && (unit.kind === 'beast' || unit.kind === 'camel') ? 1 : 0;
        const hits = colour === unit.colour ? dice - ignored : 0;
        play(setUp, `D7 attacks E7 [${rolls(colour, dice)}]; ? E7 ${type} ${9 - hits}`);
      }
      const hits = other.hitsOnSwords ? Math.max(0, dice - unit.armour) : 0;
      const again = other.type === 'EL' && hits > 0 ? `[${rolls('helmet', hits)}]` : '';
      play(setUp, `D7 attacks E7 [${rolls('sword', dice)}] ${again}; ? E7 ${type} ${9 - hits}`);
    }
  });

  test('evades only those that it may', () => {
    for (const other of UNIT_ROWS) {
      const isFoot = other.kind === 'foot';
      const may = {
        anyone: true,
        nobody: false,
        heavy: isFoot || other.colour === 'red',
        EL: isFoot || other.type === 'EL',
      };
      play(duel(other, unit), `D7 attacks E7; ? options stand${may[unit.evades] ? ', evade' : ''}`);
    }
  });

  test(`retreats ${unit.retreat} a flag, and has a flag of its own only if fierce and whole`, () => {
    const choice = type === 'WA' || type === 'BCH' ? '? options ignore 0, ignore 1; ignore 0' : '';
    const game = play(
      { south: 'A7 LB', north: `C7 ${type}` },
      `A7 attacks C7 [flag sword]; ${choice}; ? decision retreat`,
    );
    expect(new Set(optionsOf(game).map((text) => text[8]))).toEqual(new Set(ROWS[2 + unit.retreat]));
  });

  test.each(['', '+leader'])('has its momentum: %s', (leader) => {
    const dice = unit.close || 4;
    const script = [`D7 attacks E7 [blue ${rolls('red', dice - 1)}]`];
    if (type !== 'WM') script.push('? options advance, decline; advance');
    if (unit.kind === 'cavalry') script.push('? decision extra-hex; decline');
    if (type !== 'WM' && (unit.kind !== 'foot' || type === 'WA' || leader))
      script.push('? options attack F7, decline; decline');
    play({ south: `D7 ${type}${leader}`, north: 'E7 MI 1, F7 MI' }, [...script, '? decision battles; ? options done']);
  });

  test('rolls its attack dice at an escaping leader, whatever the ground', () => {
    const setUp = { south: `D7 MI, F7 ${type}`, north: 'E7 leader', terrain: { lake: 'F6', forest: 'F7' } };
    play(setUp, `D7 attacks E7 [red*4]; evade G7 [${rolls('sword', unit.close || 1)}]; ? G7 leader`);
  });
});
