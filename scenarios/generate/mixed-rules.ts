// Rules with parameters drawn at random from their own schemas, to find faults in how they combine.
import { type Selector, selectorSchema } from '../../env/battle/parameters.ts';
import { armyProfiles, type Profile } from '../../env/battle/profile.ts';
import type { Rule } from '../../env/battle/rule.ts';
import { CARD_GROUPS } from '../../env/board/cards.ts';
import { HEXES, hexName } from '../../env/board/hex.ts';
import { SIDE_NAMES } from '../../env/board/side.ts';
import { TYPE_GROUPS } from '../../env/board/types.ts';
import type { Rng } from '../../env/random.ts';
import { BUILT_IN_RULES, findRule } from '../../env/rules/registry.ts';
import type { RuleEntry, Scenario } from '../../env/scenario.ts';
import { choicesOf, definitionOf, isRequired, rangeOf, type Schema, unwrap } from '../shapes.ts';
import { between, chance, sample } from './chance.ts';

const GROUPS = Object.keys(TYPE_GROUPS) as (keyof typeof TYPE_GROUPS)[];

/** Built round one piece, so that it matches something. */
function randomSelector(rng: Rng, pieces: Profile[], key: string): Selector {
  const fits = ({ type }: Profile) => key === 'pieces' || (type === 'leader') === (key === 'leaders');
  const piece = rng.pick(pieces.filter(fits));
  const side = SIDE_NAMES[piece.side];
  const group = rng.pick([piece.type, ...GROUPS.filter((name) => TYPE_GROUPS[name] & piece.is)]);
  return rng.pick<Selector>([
    { side },
    { side, type: piece.type },
    { side, type: [group, 'leader'] },
    { type: group },
    { hex: hexName(piece.startHex) },
    piece.leaderName ? { leader: piece.leaderName } : { side, except: { tag: 'veteran' } },
    {},
  ]);
}

class Dealer {
  private readonly rng: Rng;
  private readonly pieces: Profile[];
  /** The names of the entries so far, which later ones may refer to. */
  private readonly names: string[] = [];

  constructor(rng: Rng, scenario: Scenario) {
    this.rng = rng;
    this.pieces = SIDE_NAMES.flatMap((side) => armyProfiles(side, scenario[side]));
  }

  entries(rule: Rule): RuleEntry[] {
    const needed = rule.needs && !this.names.includes(rule.needs) ? this.entries(findRule(rule.needs) as Rule) : [];
    const entry = { rule: rule.name, ...this.mapping(rule.parameters) };
    this.names.push(rule.name);
    return [...needed, entry];
  }

  private mapping(shape: Readonly<Record<string, Schema>>): object {
    const given = Object.entries(shape).filter(([, schema]) => isRequired(schema) || chance(this.rng, 0.5));
    return Object.fromEntries(given.map(([key, schema]) => [key, this.value(unwrap(schema), key)]));
  }

  private value(schema: Schema, key: string): unknown {
    const { rng } = this;
    const definition = definitionOf(schema);
    const { min, max } = rangeOf(schema);
    switch (definition.type) {
      case 'object':
        return definition.shape === selectorSchema.shape
          ? randomSelector(rng, this.pieces, key)
          : this.mapping(definition.shape);
      case 'record':
        return Object.fromEntries(
          sample(rng, choicesOf(definition.keyType), 4).map((name) => [name, this.value(definition.valueType, key)]),
        );
      case 'array':
        return Array.from({ length: between(rng, min, Math.min(max, min + 3)) }, () =>
          this.value(definition.element, key),
        );
      case 'union':
        return this.value(rng.pick(definition.options), key);
      case 'number':
        // Turns far in the future would never come.
        return between(rng, min, Math.min(max, min + 11));
      case 'boolean':
        return chance(rng, 0.5);
      case 'string':
        return this.names.length > 0 ? rng.pick(this.names) : key;
      default:
        return rng.pick(choicesOf(schema));
    }
  }
}

/** Takes some of one side's units off the board, and gives the entry that brings them back by a random row. */
function ambush(rng: Rng, scenario: Scenario): RuleEntry {
  const army = scenario[rng.pick(SIDE_NAMES)];
  const hidden = sample(
    rng,
    army.units.filter(({ leader }) => !leader),
    between(rng, 1, 4),
  );
  for (const unit of hidden) unit.hex = 'off';
  if (chance(rng, 0.5)) army.leaders = [...(army.leaders ?? []), { hex: 'off', name: 'Ambusher' }];
  const row = rng.pick([...'ACEGI']);
  const hexes = HEXES.map(hexName).filter((hex) => hex.startsWith(row));
  // Any card calls it, so no change to the deck can leave the force with no way in.
  return { rule: 'ambush', hexes, cards: Object.keys(CARD_GROUPS), bySection: chance(rng, 0.5) };
}

/** An ambush changes the scenario's armies too. */
export function mixedRules(rng: Rng, scenario: Scenario): RuleEntry[] {
  const hiding = chance(rng, 0.2) ? [ambush(rng, scenario)] : [];
  const dealer = new Dealer(rng, scenario);
  const dealt = Array.from({ length: between(rng, 4, 20) }, () => dealer.entries(rng.pick(BUILT_IN_RULES)));
  return [...hiding, ...dealt.flat()];
}
