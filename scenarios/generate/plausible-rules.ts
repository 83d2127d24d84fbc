import { hexNamed } from '../../env/battle/profile.ts';
import { rankOf } from '../../env/board/hex.ts';
import { opponent, SIDE_NAMES, type SideName } from '../../env/board/side.ts';
import type { Rng } from '../../env/random.ts';
import type { RuleEntry, Scenario } from '../../env/scenario.ts';
import { between, chance, sample } from './chance.ts';

/** Entries that go together, for one side. Those that turn out to match no piece are dropped later. */
type Theme = (side: SideName, rng: Rng, scenario: Scenario) => RuleEntry[];

const veterans = (side: SideName) => ({ side, tag: 'veteran' });
const cavalry = (side: SideName) => ({ side, type: 'cavalry' });
const legions = (side: SideName) => ({ side, type: ['MI', 'HI'] });
const general = (side: SideName, scenario: Scenario) => ({
  leader: scenario[side].units.find((unit) => unit.leader)?.leader,
});

/** The enemy's camps, or else the middle of its baseline. */
function objectives(side: SideName, { terrain }: Scenario): string[] {
  const enemy = opponent(SIDE_NAMES.indexOf(side));
  const camps = terrain?.camp?.filter((hex) => rankOf(enemy, hexNamed(hex)) < 4) ?? [];
  return camps.length > 0 ? camps : [6, 7, 8].map((column) => `${side === 'south' ? 'I' : 'A'}${column}`);
}

const THEMES: Theme[] = [
  () => [{ rule: 'parry' }, { rule: 'helmet-cap' }],
  () => [{ rule: 'outflanked' }],
  () => [{ rule: 'wild-rally' }],
  (_side, _rng, { terrain }) => (terrain?.hill ? [{ rule: 'uphill-fire' }] : []),
  (_side, _rng, { terrain }) => (terrain?.['fortified-wall'] ? [{ rule: 'siege' }] : []),
  (_side, rng) => [{ rule: 'tempers' }, { rule: 'dice-by-strength' }, ...(chance(rng, 0.5) ? [{ rule: 'spike' }] : [])],
  (side) => [
    { rule: 'helmets-hit', units: veterans(side) },
    { rule: 'ignore-flags', units: veterans(side) },
  ],
  (side) => [{ rule: 'ignore-swords', units: veterans(side) }],
  (side) => [
    { rule: 'extra-dice', units: veterans(side), minBlocks: 3 },
    { rule: 'bonus-attack', units: veterans(side), minBlocks: 3 },
  ],
  (side) => [{ rule: 'required-kill', pieces: veterans(side) }],
  (side) => [{ rule: 'reroll', units: veterans(side) }],
  (side) => [{ rule: 'normal-dice', units: { side, type: 'MI' }, dice: 3, rolls: 'battle-back' }],
  (side) => [
    { rule: 'no-fire', units: { side, type: 'AX' } },
    { rule: 'retreat-distance', units: { side, type: 'AX' }, hexes: 2 },
  ],
  (side) => [{ rule: 'may-evade', units: { side, type: 'AX' }, from: { type: ['MI', 'HI'] } }],
  (side) => [{ rule: 'swords-hit', units: { side, type: ['LS', 'LC'] }, rolls: 'battle-back' }],
  (side) => [{ rule: 'evade-through-friends', units: { side, type: ['LI', 'LB', 'LS'] } }],
  (side) => [{ rule: 'pilum', units: legions(side) }, { rule: 'pilum-volley' }],
  (side) => [{ rule: 'ranged-fire', units: legions(side) }],
  (side) => [{ rule: 'forward-only', units: { side } }],
  (side) => [
    { rule: 'short-retreat', units: cavalry(side) },
    { rule: 'free-retreat', units: cavalry(side) },
    { rule: 'free-evasion', pieces: cavalry(side) },
  ],
  (side, rng) => [
    { rule: 'sweep', units: cavalry(side), uses: between(rng, 1, 2), fromTurn: between(rng, 1, 3), rest: 1 },
  ],
  (side, rng) => [
    { rule: 'special-order', units: { side, type: 'heavy' }, minBlocks: 2, fromTurn: between(rng, 2, 4) },
  ],
  (side) => [{ rule: 'ruse', targets: { side, type: 'foot' }, fromTurn: 3 }],
  (side) => [
    {
      rule: 'held-back',
      pieces: cavalry(side),
      cards: ['order-mounted-troops', 'mounted-charge', 'leadership-any-section', 'out-flanked'],
    },
  ],
  (side, rng) => [{ rule: 'must-attack', side, throughTurn: between(rng, 1, 2) }],
  (side) => [{ rule: 'no-evasion', units: { side }, throughTurn: 2 }],
  () => [{ rule: 'opening-turns' }],
  () => [{ rule: 'deck', cards: { 'order-light-troops': 1, 'move-fire-move': 0, 'i-am-spartacus': 0 } }],
  (side, _rng, scenario) => [
    { rule: 'banner-value', pieces: general(side, scenario), banners: 2 },
    { rule: 'parry', leaders: general(side, scenario), keepsFlag: true },
  ],
  (side, rng, scenario) => [
    { rule: 'objective-hexes', units: { side }, hexes: objectives(side, scenario), when: rng.pick(['enter', 'stop']) },
  ],
];

/** A third of battles have no special rules, as in the boxed game. */
export function plausibleRules(rng: Rng, scenario: Scenario): RuleEntry[] {
  const count = chance(rng, 1 / 3) ? 0 : between(rng, 1, 5);
  return sample(rng, THEMES, count).flatMap((theme) => theme(rng.pick(SIDE_NAMES), rng, scenario));
}
