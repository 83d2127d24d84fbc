// The phrases from which a rule words its entry for players.
import { CARD_GROUPS, type CardGroup, type CardName, cardTitle } from '../board/cards.ts';
import { type Hex, hexName, OFF_BOARD, rowOf } from '../board/hex.ts';
import { opponent, parseSide, SIDE_NAMES, type SideName } from '../board/side.ts';
import { LEADERS, TYPE_FIGURES, type TypeSet, UNITS, type UnitType } from '../board/types.ts';
import type { RollName } from '../combat/kinds.ts';
import type { Scenario } from '../scenario.ts';
import { capitalised, counted, listed, singular, spaced } from '../text.ts';
import { listOf, type Selector } from './parameters.ts';
import { armyProfiles, hexNamed, type Profile } from './profile.ts';
import { select } from './selection.ts';

/** Some pieces, as the subject or object of a sentence. */
export interface Subject {
  /** Such as "Rome's light cavalry" or "Hannibal". */
  toString(): string;
  /** The same with a verb after it. Give the verb in the plural, and it is made to agree with a single leader. */
  do(phrase: string): string;
  /** The same after their army has been named: "its light cavalry". */
  own: string;
  count: number;
  /** The names of their army and of the other, if they are all of one side. */
  army: string;
  enemy: string;
}

const GROUP_TITLES: Record<string, string> = {
  foot: 'foot units',
  'light-foot': 'light foot units',
  mounted: 'mounted units',
  'heavy-mounted': 'heavy mounted units',
  horses: 'cavalry and chariots',
  light: 'light units',
  medium: 'medium units',
  heavy: 'heavy units',
};

function typeTitle(type: string): string {
  const title = TYPE_FIGURES[type as UnitType]?.title;
  return title ? title.replace(/(?:bow|sling|machine|chariot|camel|elephant)$/, '$&s') : (GROUP_TITLES[type] ?? type);
}

const ROLL_PHRASES: Record<RollName, string> = {
  fire: 'when firing',
  attack: 'when attacking',
  'bonus-attack': 'in a bonus attack',
  'battle-back': 'when battling back',
  'first-strike': 'when striking first',
  throw: 'when throwing',
};

const otherThan = (side: SideName) => SIDE_NAMES[opponent(parseSide(side))];

const FACE_PHRASES: Record<string, string> = { colour: "the target's colour" };

/** A leader's name, or undefined where the scenario only says that he has none. */
export const properName = ({ leaderName }: Profile) =>
  /^(unnamed|leader)$/i.test(leaderName) ? undefined : leaderName;

/** What a rule's `describe` is given to name the things of one battle with. */
export class Wording {
  readonly scenario: Scenario;
  private readonly profiles: Profile[];

  constructor(scenario: Scenario) {
    this.scenario = scenario;
    this.profiles = SIDE_NAMES.flatMap((side) => armyProfiles(side, scenario[side]));
  }

  /** Those that the selector picks, or only those of them that `within` picks too. */
  units(selector: Selector, within?: Selector): Subject {
    return this.subject(selector, UNITS, within);
  }

  /** Those of the selector's units that are enemies of some unit of `of`. */
  foes(selector: Selector, of: Selector): Subject {
    const side = this.sideOf(this.picked(of, UNITS));
    return this.units(selector, { side: side && otherThan(side) });
  }

  leaders(selector: Selector): Subject {
    return this.subject(selector, LEADERS);
  }

  pieces(selector: Selector): Subject {
    return this.subject(selector, UNITS | LEADERS);
  }

  /** "Rome", or "each side". */
  army(sides: SideName | SideName[]): string {
    const [side, other] = new Set(listOf(sides));
    return other ? 'each side' : this.scenario[side].name;
  }

  enemyOf(side: SideName): string {
    return this.army(otherThan(side));
  }

  /** "Rally or any leadership card". */
  cards(names: CardName | CardGroup | (CardName | CardGroup)[]): string {
    return this.any(
      listOf(names).map((name) => (name in CARD_GROUPS ? `any ${name} card` : cardTitle(name as CardName))),
    );
  }

  /** "in close combat", or "when firing or when battling back". */
  rolls(names: RollName | readonly RollName[]): string {
    const kinds = [names].flat();
    const has = (...all: RollName[]) => all.every((kind) => kinds.includes(kind));
    if (has('attack', 'bonus-attack', 'battle-back', 'first-strike'))
      return has('fire') ? 'in close combat and when firing' : 'in close combat';
    const phrases = { ...ROLL_PHRASES, ...(has('bonus-attack') ? { 'bonus-attack': 'when attacking' } : {}) };
    if (!has('bonus-attack')) phrases.attack = 'when attacking (not in a bonus attack)';
    return this.all(kinds.map((kind) => (has('attack') ? phrases : ROLL_PHRASES)[kind]));
  }

  /** "a sword or a flag". */
  faces(names: string | string[]): string {
    return this.any(listOf(names).map((name) => FACE_PHRASES[name] ?? `a ${name}`));
  }

  /** Four or more in a line along a row are told by their ends: "B2 and I5 to I13". */
  hexes(names: string | string[], conjunction: 'and' | 'or' = 'and'): string {
    const runs: Hex[][] = [];
    for (const hex of [...new Set(listOf(names).map(hexNamed))].sort((one, other) => one - other)) {
      const run = runs.at(-1);
      if (run?.at(-1) === hex - 1 && rowOf(hex) === rowOf(hex - 1)) run.push(hex);
      else runs.push([hex]);
    }
    const told = runs.map((run) => run.map(hexName));
    return listed(
      told.flatMap((run) => (run.length > 3 ? `${run[0]} to ${run.at(-1)}` : run)),
      conjunction,
    );
  }

  /** "a, b and c". */
  all(items: unknown): string {
    return listed([...new Set(listOf(items))]);
  }

  /** "a, b or c". */
  any(items: unknown): string {
    return listed([...new Set(listOf(items))], 'or');
  }

  /** "1 die", "2 dice". The plural of any other noun ends in "s" or "es". */
  count(count: number, noun: string): string {
    return counted(count, noun, `${noun.replace(/x$/, 'xe')}s`.replace(/\bdies$/, 'dice'));
  }

  /** An id or a tag as a heading: `caesars-pace` as "Caesar's pace". */
  title(id: string): string {
    const names = this.profiles.flatMap((profile) => properName(profile) || []);
    const words = spaced(id).replace(/\S+/g, (word) => {
      const name = names.find((each) => [word, word.replace(/s$/, '')].includes(each.toLowerCase()));
      return name ? `${name}${name.length < word.length ? "'s" : ''}` : word;
    });
    return capitalised(words);
  }

  private picked(selector: Selector, among: TypeSet): Profile[] {
    const selection = select(this.profiles, selector, among);
    return this.profiles.filter((_, piece) => selection[piece]);
  }

  private subject(selector: Selector, among: TypeSet, within: Selector = {}): Subject {
    const allowed = this.picked(within, among);
    const picked = this.picked(selector, among).filter((profile) => allowed.includes(profile));
    const [units, leaders] = [UNITS, LEADERS].map((kind) => picked.filter(({ is }) => is & kind));
    const parts = [...this.leaderTexts(leaders), ...(units.length > 0 ? [this.unitsText(selector, units)] : [])];
    const text = listed(parts) || 'nobody';
    const isOne = units.length === 0 && leaders.length < 2;
    const side = this.sideOf(picked);
    return {
      toString: () => text,
      do: (phrase) => `${text} ${isOne ? singular(phrase) : phrase}`,
      own: side ? text.replaceAll(`${this.army(side)}'s `, 'its ') : text,
      count: picked.length,
      army: side ? this.army(side) : 'their side',
      enemy: side ? this.enemyOf(side) : 'the enemy',
    };
  }

  private sideOf(picked: Profile[]): SideName | undefined {
    const [side, other] = new Set(picked.map((profile) => SIDE_NAMES[profile.side]));
    return other ? undefined : side;
  }

  private isWhole(picked: Profile[], kind: TypeSet): boolean {
    return picked.length === this.picked({ side: this.sideOf(picked) }, kind).length;
  }

  private owned(picked: Profile[], noun: string): string {
    const side = this.sideOf(picked);
    return `${side ? `${this.army(side)}'s` : "both sides'"} ${noun}`;
  }

  private leaderTexts(leaders: Profile[]): string[] {
    if (leaders.length > 1 && this.isWhole(leaders, LEADERS)) return [this.owned(leaders, 'leaders')];
    return leaders.map((leader) => {
      const name = properName(leader);
      if (name && this.picked({ leader: name }, LEADERS).length === 1) return name;
      const start = leader.startHex === OFF_BOARD ? 'off the board' : `on ${hexName(leader.startHex)}`;
      return this.owned([leader], `leader who starts ${start}`);
    });
  }

  /** Always a plural, and without the types and tags that match none of the units. */
  private unitsText(selector: Selector, units: Profile[]): string {
    if (this.isWhole(units, UNITS)) return this.owned(units, 'units');
    const used = (key: 'type' | 'tag' | 'leader' | 'hex') =>
      listOf<string>(selector[key]).filter((item) =>
        this.picked({ [key]: item }, UNITS).some((unit) => units.includes(unit)),
      );
    const tags = this.all(used('tag').map((tag) => spaced(tag).replace(/(?<!\S)\S/g, capitalised)));
    const noun = this.all(used('type').map(typeTitle)) || (tags ? 'troops' : 'units');
    const starts = [
      this.any(used('hex').map((hex) => (hex === 'off' ? 'off the board' : `on ${hex}`))).replace(/(?<!^)\bon /g, ''),
      used('leader').length > 0 && `with ${this.any(used('leader'))}`,
    ].filter(Boolean);
    const { except, ...included } = selector;
    const left = except && this.picked(except, UNITS).filter((unit) => this.picked(included, UNITS).includes(unit));
    return [
      this.owned(units, tags ? `${tags} ${noun}` : noun),
      starts.length > 0 && `that start ${starts.join(' ')}`,
      except && left?.length && `(except ${this.unitsText(except, left)})`,
    ]
      .filter(Boolean)
      .join(' ');
  }
}
