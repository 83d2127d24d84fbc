import type { Rule } from '../battle/rule.ts';
import { InputError } from '../errors.ts';
import { ambush } from './ambush.ts';
import { deck, openingBan, openingTurns, rallyLimit, requiredCard, wildRally } from './cards.ts';
import {
  diceAgainst,
  diceByStrength,
  extraDice,
  noFire,
  normalDice,
  outflanked,
  rangedFire,
  uphillFire,
} from './dice.ts';
import { lanes, spike } from './elephants/remedies.ts';
import { tempers } from './elephants/tempers.ts';
import { exitHexes } from './exit-hexes.ts';
import { flagsMiss, helmetsHit, ignoreFlags, ignoreSwords, reroll, swordsHit, swordsMiss } from './faces.ts';
import { compulsoryCharge, freeAttacks } from './free-orders.ts';
import { growingHand } from './growing-hand.ts';
import { heldBack } from './held-back.ts';
import { fixedCommand, noBonusAttack, noExtraHex, noIgnoredSwords, wholeDeck } from './house-rules.ts';
import { bonusAttack, helmetCap, leaderDice, leaderHelmets, outlivesUnit, parry, separateForce } from './leaders.ts';
import { specialOrder, sweep } from './manoeuvres.ts';
import { closedHexes, forwardOnly, movement, siege } from './movement.ts';
import { heldObjectives, objectiveHexes } from './objectives.ts';
import { pilum, pilumVolley } from './pilum.ts';
import { ruse } from './ruse.ts';
import { bannerValue, flightBanners, mustAttack, requiredKill, turnLimit } from './victory.ts';
import {
  evadeThroughFriends,
  freeEvasion,
  freeRetreat,
  mayEvade,
  noEvasion,
  retreatDistance,
  shortRetreat,
} from './withdrawal.ts';

/** The built-in rules, under the headings of the reference page. */
export const RULE_GROUPS: Record<string, Rule[]> = {
  Dice: [normalDice, extraDice, diceByStrength, diceAgainst, outflanked, rangedFire, noFire, uphillFire],
  Faces: [swordsHit, swordsMiss, ignoreSwords, ignoreFlags, flagsMiss, helmetsHit, reroll],
  Leaders: [parry, helmetCap, leaderHelmets, leaderDice, outlivesUnit, separateForce, bonusAttack],
  Movement: [movement, forwardOnly, closedHexes, siege],
  'Retreat and evasion': [
    retreatDistance,
    shortRetreat,
    freeRetreat,
    freeEvasion,
    evadeThroughFriends,
    mayEvade,
    noEvasion,
  ],
  'Cards and turns': [deck, openingBan, growingHand, requiredCard, openingTurns, rallyLimit, wildRally],
  'Special actions': [specialOrder, sweep, ruse, heldBack, ambush, compulsoryCharge, freeAttacks],
  Pila: [pilum, pilumVolley],
  Beasts: [tempers, spike, lanes],
  Victory: [bannerValue, flightBanners, objectiveHexes, heldObjectives, exitHexes, requiredKill, mustAttack, turnLimit],
  'House rules': [noBonusAttack, noExtraHex, noIgnoredSwords, fixedCommand, wholeDeck],
};

export const BUILT_IN_RULES: readonly Rule[] = Object.values(RULE_GROUPS).flat();
const registry = new Map(BUILT_IN_RULES.map((rule) => [rule.name, rule]));

export function findRule(name: string): Rule | undefined {
  return registry.get(name);
}

/** The built-in rules, then those of plug-ins. */
export function allRules(): Rule[] {
  return [...registry.values()];
}

/** Makes a user's own rule known to every scenario in this thread. */
export function registerRule(rule: Rule): void {
  const isRule = typeof rule?.apply === 'function' && typeof rule.parameters === 'object';
  if (!isRule || !/^[a-z][a-z0-9-]*$/.test(rule.name ?? ''))
    throw new InputError('A rule needs a `name` in lower-case-with-hyphens, `parameters`, and an `apply` function.');
  const taken = ['rule', 'id', 'ref', 'optional'].find((key) => key in rule.parameters);
  if (taken) throw new InputError(`The rule "${rule.name}" cannot have a parameter named "${taken}".`);
  const plain = Object.keys(rule.parameters).find((key) => !rule.parameters[key]?._zod);
  if (plain) throw new InputError(`The parameter "${plain}" must be a schema, as from whole(), selector() or z.`);
  if ((registry.get(rule.name) ?? rule) !== rule) throw new InputError(`There is already a rule named "${rule.name}".`);
  registry.set(rule.name, rule);
}
