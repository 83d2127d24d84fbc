// Entries that can do nothing, and files that fit only a battle which has been replaced: `validate` objects, and they load.
import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { createGame } from '../../env/index.ts';
import { redundantEntries } from '../../scenarios/file/redundant.ts';
import { BUILT_IN_IDS, checkScenario, loadScenario, parseScenario } from '../../scenarios/index.ts';
import { acies, newFolder } from '../support/outside.ts';
import { makeScenario } from '../support/set-up.ts';

const ARMIES = {
  south: 'C7 HI+Scipio, C8 LI, C9 MC',
  north: 'G7 EL, G8 MI',
  terrain: { river: 'E1' },
  randomHands: true,
};
const [HI, LI, EL] = ['HI', 'LI', 'EL'].map((type) => ({ type }));
const [SOUTH, NORTH] = ['south', 'north'].map((side) => ({ side }));
const without = (card) => ({ rule: 'deck', cards: { [card]: 0 } });
const LIMIT = { rule: 'turn-limit', turns: 3 };
const NO_FLAGS = { rule: 'flags-miss', units: HI };

// biome-ignore format: a table of the entry, the reason, and the company that it keeps
const IDLE = [
  [{ rule: 'leader-helmets', leaders: SOUTH }, 'no "helmet-cap" binds'],
  [{ rule: 'leader-helmets', leaders: SOUTH }, 'no "helmet-cap" binds', { rule: 'helmet-cap', optional: true }],
  [{ rule: 'leader-helmets', leaders: SOUTH }, 'already lets 2', { rule: 'helmet-cap', helmets: 2 }],
  [{ rule: 'helmet-cap', units: NORTH }, 'needs a leader'],
  [{ rule: 'held-back', pieces: LI, cards: 'rally' }, 'the deck has no rally', without('rally')],
  [{ rule: 'held-back', pieces: LI, cards: 'rally', fromTurn: 4 }, 'stops after turn 3', LIMIT],
  [{ rule: 'opening-ban', side: 'south', cards: 'rally' }, 'the deck has no', without('rally')],
  [{ rule: 'required-card', side: 'south', cards: 'rally' }, 'the deck has no', without('rally')],
  [{ rule: 'required-card', side: 'south', cards: 'rally', turn: 9 }, 'stops after', LIMIT],
  [{ rule: 'forward-only', units: SOUTH }, 'the deck has no', without('line-command')],
  [{ rule: 'wild-rally' }, 'the deck has no', without('rally')],
  [{ rule: 'rally-limit', blocks: 2 }, 'the deck has no', without('rally')],
  [{ rule: 'pilum-volley' }, 'the deck has no', without('darken-the-sky'), { rule: 'pilum', units: HI }],
  [{ rule: 'pilum-volley', units: LI }, 'has a pilum', { rule: 'pilum', units: HI }],
  [{ rule: 'pilum', units: HI, whenAttacking: false, whenAttacked: false }, 'never thrown'],
  [{ rule: 'extra-dice', units: LI, minBlocks: 5 }, 'ever has 5 blocks'],
  [{ rule: 'bonus-attack', units: LI, minBlocks: 5 }, 'ever has 5 blocks'],
  [{ rule: 'special-order', units: LI, minBlocks: 5 }, 'ever has 5 blocks'],
  [{ rule: 'retreat-distance', units: LI, hexes: 1, minBlocks: 5 }, 'ever has 5 blocks'],
  [{ rule: 'sweep', units: LI, fromTurn: 4 }, 'stops after', LIMIT],
  [{ rule: 'ruse', targets: LI }, 'two targets'],
  [{ rule: 'reroll', units: HI, rolls: 'fire' }, 'can fire'],
  [{ rule: 'uphill-fire' }, 'no hill'],
  [{ rule: 'normal-dice', units: EL, dice: 2 }, 'dice-by-strength', { rule: 'dice-by-strength' }],
  [{ rule: 'swords-hit', units: LI, against: SOUTH }, 'no enemy'],
  [{ rule: 'may-evade', units: LI, from: SOUTH }, 'no enemy'],
  [{ rule: 'free-attacks', units: NORTH }, 'no enemy'],
  [{ rule: 'ignore-swords', units: EL }, 'all swords'],
  [{ rule: 'ignore-flags', units: HI }, 'flags miss', NO_FLAGS],
  [{ rule: 'short-retreat', units: HI }, 'flags miss', NO_FLAGS],
  [{ rule: 'no-evasion', units: HI }, 'can evade'],
  [{ rule: 'free-evasion', pieces: HI }, 'can evade'],
  [{ rule: 'leader-dice', leaders: SOUTH, units: NORTH }, 'no unit that they could help'],
  [{ rule: 'separate-force', pieces: SOUTH }, 'parts no leader'],
  [{ rule: 'closed-hexes', units: SOUTH, hexes: 'E5', until: { side: 'south', turn: 1 } }, 'ends as the game begins'],
  [{ rule: 'objective-hexes', units: SOUTH, hexes: 'E1' }, 'impassable'],
  [{ rule: 'held-objectives', units: SOUTH, hexes: 'E1' }, 'impassable'],
  [{ rule: 'tempers', trumpeters: NORTH, wounded: new Array(6).fill('none') }, 'neither trumpets nor wounds'],
  [{ rule: 'spike', units: HI }, 'has a temper', { rule: 'tempers' }],
  [{ rule: 'flight-banners', pieces: EL }, 'can flee'],
  [{ rule: 'required-kill', pieces: EL }, 'ignores the banner targets', LIMIT],
  [{ rule: 'turn-limit', turns: 5, ignoreTargets: false }, 'an earlier limit', LIMIT],
  [{ rule: 'siege' }, 'no fortified-wall'],
  [{ rule: 'siege', optional: true }, 'no fortified-wall'],
  [{ rule: 'no-fire', units: HI }, 'has missiles'],
];

test.each(IDLE.map(([entry, reason, ...others]) => [entry.rule, reason, [entry, ...others]]))(
  '%s can do nothing: %s',
  (_name, reason, rules) => {
    const file = makeScenario({ ...ARMIES, rules });
    const { scenario, problems } = checkScenario(file);
    expect(problems).toMatchObject([{ path: ['rules', 0], message: expect.stringContaining(reason) }]);
    expect(parseScenario(file)).toEqual(scenario);
    expect(createGame(scenario).toAct).toBeDefined();
  },
);

test.each(BUILT_IN_IDS)('every entry of %s can do something', async (id) => {
  expect(checkScenario(await loadScenario(id)).problems).toEqual([]);
  expect(checkScenario(await loadScenario(id, { with: 'optional' })).problems).toEqual([]);
});

test('a force that one of its cards can release is in order', () => {
  const rules = [without('rally'), { rule: 'held-back', pieces: LI, cards: ['rally', 'double-time'] }];
  expect(checkScenario(makeScenario({ ...ARMIES, rules })).problems).toEqual([]);
});

test.each([
  [{ rule: 'rally-limit', blocks: 4 }],
  [{ rule: 'swords-miss', units: LI }],
  [{ rule: 'deck', cards: { rally: 1 } }],
  [{ rule: 'banner-value', pieces: EL, banners: 1 }],
  [2, 3].map((hexes) => ({ rule: 'movement', pieces: HI, hexes })),
])('an entry that changes no figure gets a note, and is no problem: %j', (...rules) => {
  const { scenario, problems } = checkScenario(makeScenario({ ...ARMIES, rules }));
  expect([problems, redundantEntries(scenario)]).toEqual([[], [expect.stringContaining('without entry 1')]]);
});

function fileOf(text, name = 'mine.yaml', folder = newFolder()) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

test('validate gives the line, and heeds switches', () => {
  const file = fileOf('extends: akragas\nmoreRules:\n  - { rule: leader-helmets, leaders: { side: north } }\n');
  const { status, stderr } = acies(dirname(file), 'validate', file);
  expect([status, stderr]).toEqual([2, expect.stringContaining(':3: The rule "leader-helmets" can do nothing')]);
  expect(acies(dirname(file), 'validate', 'akragas', '--with', 'siege').stderr).toContain('"siege" can do nothing');
});

test('a file that fits only the earlier zama-legion is played on that, also through another file', async () => {
  const base = fileOf('extends: zama-legion\n', 'base.yaml');
  for (const name of ['zama-legion', './base.yaml']) {
    const file = fileOf(`extends: ${name}\nwithout: [free-attacks]\n`, 'mine.yaml', dirname(base));
    expect((await loadScenario(file)).south.banners).toBe(7);
  }
  expect((await loadScenario(base)).south.banners).toBe(14);
  const { problems } = checkScenario({ extends: 'zama-legion', terrain: { river: ['E5'] } });
  expect(problems).toMatchObject([
    { message: expect.stringContaining('E5'), suggestion: expect.stringContaining('zama-legion-1') },
  ]);
});
