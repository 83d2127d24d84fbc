// For each built-in rule, what a battle must have for an entry of it ever to matter.
import type { Battle } from '../../env/battle/battle.ts';
import { listOf, type Selector } from '../../env/battle/parameters.ts';
import { hexNamed, type Profile } from '../../env/battle/profile.ts';
import { parameterSchema, type Rule } from '../../env/battle/rule.ts';
import { select } from '../../env/battle/selection.ts';
import { type CardName, cardSet, hasCard } from '../../env/board/cards.ts';
import { parseSide, type SideName } from '../../env/board/side.ts';
import { UNLIMITED } from '../../env/board/terrain.ts';
import { ELEPHANTS, LEADERS, MACHINES, TYPE_FIGURES, type TypeSet, UNITS } from '../../env/board/types.ts';
import { findRule } from '../../env/rules/registry.ts';
import type { RuleEntry } from '../../env/scenario.ts';

/** An entry's parameters, defaults included. */
type Terms = Record<string, unknown>;

/** One entry in its battle, with every rule applied. */
class Setting {
  readonly terms: Terms;
  readonly battle: Battle;

  constructor({ rule, id: _id, ref: _ref, optional: _optional, ...given }: RuleEntry, battle: Battle) {
    this.terms = parameterSchema(findRule(rule) as Rule).parse(given);
    this.battle = battle;
  }

  number(key: string): number {
    return Number(this.terms[key]);
  }

  words<Word extends string>(key: string): Word[] {
    return listOf(this.terms[key] as Word | Word[] | undefined);
  }

  /** Those that the parameter selects. One that is left out selects all. */
  picked(key: string, among: TypeSet = key === 'leaders' ? LEADERS : key === 'pieces' ? UNITS | LEADERS : UNITS) {
    const { profiles } = this.battle;
    const selection = select(profiles, (this.terms[key] ?? {}) as Selector, among);
    return profiles.filter((_, piece) => selection[piece]);
  }

  get units(): Profile[] {
    return this.picked('pieces' in this.terms ? 'pieces' : 'units');
  }

  /** The entries of a rule that are in force. */
  others(rule: string): Setting[] {
    const entries = [...this.battle.rules.values()].filter((entry) => entry.rule === rule);
    return entries.map((entry) => new Setting(entry, this.battle));
  }

  /** Whether each of the pieces is among the `units` of some entry of the rule. */
  covers(rule: string, pieces: Profile[]): boolean {
    const covered = this.others(rule).flatMap(({ units }) => units);
    return pieces.every((piece) => covered.includes(piece));
  }

  /** The pieces of this entry that are among the `units` of some entry of the rule. */
  sharedWith(rule: string): Profile[] {
    return this.units.filter((piece) => this.covers(rule, [piece]));
  }

  lacks(names: CardName[]): boolean {
    return this.battle.deck.every((count, card) => count === 0 || !hasCard(cardSet(names), card));
  }

  get lastTurn(): number {
    return Math.min(...this.others('turn-limit').map((limit) => limit.number('turns')));
  }
}

/** Gives the reason why the entry can do nothing, if there is one. */
type Check = (setting: Setting) => string | false;

const helps = (leader: Profile, unit: Profile) =>
  leader.side === unit.side && leader.force === unit.force && !(unit.is & ELEPHANTS);
const areEnemies = (some: Profile[], others: Profile[]) =>
  some.some((one) => others.some((other) => one.side !== other.side));

const cardsInDeck =
  (key: string): Check =>
  (entry) =>
    entry.lacks(entry.words(key)) && `the deck has no ${entry.words(key).join(' or ')}`;

const rallyInDeck: Check = (entry) => entry.lacks(['rally']) && 'the deck has no rally';

const inTime =
  (key: string): Check =>
  (entry) => {
    // The first player's extra opening turns take him past the limit.
    const { lastTurn } = entry;
    const isLate = entry.number(key) >= lastTurn + entry.battle.openingTurns;
    return isLate && `the game stops after turn ${lastTurn}, and "${key}" is ${entry.number(key)}`;
  };

const enoughBlocks: Check = (entry) =>
  entry.units.every(({ blocks }) => blocks < entry.number('minBlocks')) &&
  `none of its units ever has ${entry.number('minBlocks')} blocks`;

const canFire: Check = ({ units }) => units.every(({ range }) => range === 0) && 'none of its units can fire';

const hasMissiles: Check = (entry) =>
  entry.units.every(({ type }) => TYPE_FIGURES[type].range === 0) &&
  entry.sharedWith('ranged-fire').length === 0 &&
  'none of its units has missiles';

const makesRolls: Check = (entry) => entry.words('rolls').every((name) => name === 'fire') && canFire(entry);

const opposed =
  (key: string): Check =>
  (entry) =>
    !areEnemies(entry.units, entry.picked(key)) && `"${key}" selects no enemy of its units`;

const obeysFlags: Check = (entry) => entry.covers('flags-miss', entry.units) && 'flags miss all its units';

const canEvade: Check = ({ units, battle }) =>
  !units.some(
    ({ is, side, evadesFrom }) =>
      is & LEADERS || battle.profiles.some((foe, piece) => foe.side !== side && evadesFrom[piece]),
  ) && 'none of its units can evade';

const leadsUnits: Check = (entry) =>
  !entry.picked('leaders').some((leader) => entry.picked('units').some((unit) => helps(leader, unit))) &&
  'its leaders have no unit that they could help';

const reachable: Check = (entry) =>
  entry
    .words('hexes')
    .every((hex) => entry.units.every(({ is }) => entry.battle.terrain[hexNamed(hex)].impassableTo & is)) &&
  !entry.terms.leaders &&
  'its hexes are all impassable to its units';

const isUnder =
  (rule: string, what: string): Check =>
  (entry) =>
    entry.sharedWith(rule).length === 0 && `none of its units has ${what}`;

const raisesCap: Check = (entry) => {
  const units = entry.picked('units').filter(({ helmetsAlwaysHit }) => !helmetsAlwaysHit);
  const led = units.filter((unit) => entry.picked('leaders').some((leader) => helps(leader, unit)));
  if (led.some(({ helmetCap }) => helmetCap < entry.number('helmets'))) return false;
  return led.every(({ helmetCap }) => helmetCap === UNLIMITED)
    ? 'no "helmet-cap" binds the units of its leaders'
    : `"helmet-cap" already lets ${entry.number('helmets')} helmets count`;
};

const capsHelmets: Check = (entry) =>
  !entry.units.some((unit) => !unit.helmetsAlwaysHit && entry.picked('leaders').some((one) => helps(one, unit))) &&
  'none of its units needs a leader for its helmets and can have one';

const splitsCommand: Check = (entry) => {
  const { units: force } = entry;
  const isSplit = (leader: Profile, unit: Profile) =>
    leader.side === unit.side && force.includes(leader) !== force.includes(unit);
  return (
    !entry.picked('leaders').some((leader) => entry.picked('units').some((unit) => isSplit(leader, unit))) &&
    'it parts no leader from a unit of his side'
  );
};

const losesTemper: Check = (entry) => {
  const hasResults = (table: string) => entry.words(table).some((result) => result !== 'none');
  const hearsTrumpets = hasResults('trumpets') && areEnemies(entry.units, entry.picked('trumpeters'));
  const feelsWounds = hasResults('wounded') && entry.units.some(({ blocks }) => blocks > 1);
  return !hearsTrumpets && !feelsWounds && 'neither trumpets nor wounds can upset its beasts';
};

const banBegins: Check = ({ terms, battle }) => {
  const until = terms.until as { side: SideName; turn: number } | undefined;
  return until?.turn === 1 && parseSide(until.side) === battle.first && 'its ban ends as the game begins';
};

const canFlee: Check = (entry) =>
  !entry.units.some((piece) => piece.is & (LEADERS | MACHINES) || entry.covers('tempers', [piece])) &&
  'none of its pieces can flee from the board';

const CHECKS: Record<string, Check[]> = {
  'normal-dice': [
    (entry) => entry.covers('dice-by-strength', entry.units) && '"dice-by-strength" gives its units their dice',
  ],
  'extra-dice': [enoughBlocks, makesRolls],
  'uphill-fire': [canFire, ({ battle }) => !battle.terrain.some(({ isHill }) => isHill) && 'the map has no hill'],
  'no-fire': [hasMissiles],
  'swords-hit': [makesRolls, opposed('against')],
  'ignore-swords': [
    (entry) =>
      entry.units.every((unit) => unit.is & ELEPHANTS && !entry.covers('no-ignored-swords', [unit])) &&
      'elephants ignore all swords anyway',
  ],
  'ignore-flags': [obeysFlags],
  reroll: [makesRolls],
  parry: [leadsUnits],
  'helmet-cap': [capsHelmets],
  'leader-helmets': [raisesCap],
  'leader-dice': [leadsUnits, makesRolls],
  'separate-force': [splitsCommand],
  'bonus-attack': [enoughBlocks],
  'forward-only': [cardsInDeck('cards')],
  'closed-hexes': [reachable, banBegins],
  siege: [({ battle }) => !battle.scenario.terrain?.['fortified-wall']?.length && 'the map has no fortified-wall'],
  'retreat-distance': [enoughBlocks, obeysFlags],
  'short-retreat': [obeysFlags],
  'free-retreat': [obeysFlags],
  'free-evasion': [canEvade],
  'evade-through-friends': [canEvade],
  'may-evade': [opposed('from')],
  'no-evasion': [canEvade],
  'opening-ban': [cardsInDeck('cards')],
  'growing-hand': [
    (entry) =>
      'afterTurns' in entry.terms &&
      entry.words('afterTurns').every((turn) => Number(turn) >= entry.lastTurn + entry.battle.openingTurns) &&
      `the game stops after turn ${entry.lastTurn}`,
  ],
  'required-card': [cardsInDeck('cards'), inTime('turn')],
  'rally-limit': [rallyInDeck],
  'wild-rally': [rallyInDeck],
  'special-order': [enoughBlocks, inTime('fromTurn')],
  sweep: [inTime('fromTurn')],
  ruse: [
    inTime('fromTurn'),
    (entry) => entry.terms.pair === true && entry.picked('targets').length < 2 && 'it needs two targets, and has one',
  ],
  'held-back': [cardsInDeck('cards'), inTime('fromTurn')],
  ambush: [cardsInDeck('cards'), inTime('fromTurn')],
  'free-attacks': [opposed('against')],
  pilum: [
    (entry) =>
      !entry.terms.whenAttacking &&
      !entry.terms.whenAttacked &&
      entry.sharedWith('pilum-volley').length === 0 &&
      'its pila are never thrown',
  ],
  'pilum-volley': [cardsInDeck('card'), isUnder('pilum', 'a pilum')],
  tempers: [losesTemper],
  spike: [isUnder('tempers', 'a temper')],
  'flight-banners': [canFlee],
  'objective-hexes': [reachable],
  'held-objectives': [reachable],
  'exit-hexes': [reachable],
  'required-kill': [
    (entry) =>
      entry.others('turn-limit').some(({ terms }) => terms.ignoreTargets) && '"turn-limit" ignores the banner targets',
  ],
  'turn-limit': [
    (entry) =>
      entry.number('turns') > entry.lastTurn && !entry.terms.ignoreTargets && 'an earlier limit stops the game',
  ],
};

/** Why an entry in force can do nothing in the battle, or undefined. The battle must have no problems. */
export function whyIdle(entry: RuleEntry, battle: Battle): string | undefined {
  if (!Object.hasOwn(CHECKS, entry.rule)) return undefined;
  const setting = new Setting(entry, battle);
  return CHECKS[entry.rule].map((check) => check(setting)).find((reason) => reason !== false);
}
