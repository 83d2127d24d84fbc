import { CARD_NAMES, hasCard } from '../board/cards.ts';
import { OFF_BOARD } from '../board/hex.ts';
import { SIDE_NAMES } from '../board/side.ts';
import { InputError, messageOf } from '../errors.ts';
import { STANDARD_STEPS } from '../play/steps.ts';
import { BUILT_IN_RULES, findRule } from '../rules/registry.ts';
import { LIMITS, type RuleEntry, type Scenario } from '../scenario.ts';
import { sumOf } from '../sums.ts';
import { Battle } from './battle.ts';
import { type Problem, parameterSchema } from './rule.ts';
import { RuleKit } from './rule-kit.ts';
import { shapeProblems } from './shape.ts';
import { Wording } from './wording.ts';

function applyEntry(battle: Battle, entry: RuleEntry, store: Map<unknown, unknown>): Problem[] {
  const { rule: name, id, ref: _ref, optional: _optional, ...given } = entry;
  const rule = findRule(name);
  if (!rule)
    return [{ path: ['rule'], message: `There is no rule "${name}". If a plug-in gives it, load that first.` }];
  const parsed = parameterSchema(rule).safeParse(given);
  if (!parsed.success) return parsed.error.issues.map(({ path, message }) => ({ path, message }));

  let label = id ?? name;
  for (let copy = 2; battle.rules.has(label); copy++) label = `${id ?? name}-${copy}`;
  battle.rules.set(label, entry);
  const kit = new RuleKit(battle, label, store);
  if (rule.needs && !battle.scenario.rules?.some((other) => other.rule === rule.needs && !other.optional))
    kit.problem(`The rule "${name}" needs the rule "${rule.needs}" to be in force too.`);
  try {
    rule.apply(parsed.data, kit);
    // A plug-in's words are tried now, so that a fault in them does not wait for a player to look.
    if (rule.describe && !BUILT_IN_RULES.includes(rule)) rule.describe(parsed.data, new Wording(battle.scenario));
  } catch (error) {
    // A fault in a built-in rule is ours, and not a problem of the user's battle.
    if (error instanceof InputError || BUILT_IN_RULES.includes(rule)) throw error;
    kit.problem(`The code of the rule "${name}" failed: ${messageOf(error)}`);
  }
  return kit.problems.map(({ message, about }) => ({
    path: Object.keys(parsed.data).filter((key) => about !== undefined && parsed.data[key] === about),
    message,
  }));
}

function deckProblems({ deck, armies, openingBan, handGrowths }: Battle): Problem[] {
  const problems: Problem[] = [];
  const left = [...deck];
  armies.forEach(({ cards = [], hand }, side) => {
    if (cards.length > hand)
      problems.push({
        path: [SIDE_NAMES[side], 'cards'],
        message: `${cards.length} cards do not fit a hand of ${hand}.`,
      });
    cards.forEach((name, place) => {
      const card = CARD_NAMES.indexOf(name);
      if (--left[card] >= 0) return;
      const message = `More "${name}" cards are dealt than the ${deck[card] ?? 0} in the deck.`;
      problems.push({ path: [SIDE_NAMES[side], 'cards', place], message });
    });
  });
  const hands = sumOf([...armies.map((army) => army.hand), ...handGrowths.map(({ gained }) => gained.max)]);
  if (sumOf(deck) < hands)
    problems.push({ path: ['rules'], message: `A deck of ${sumOf(deck)} cards cannot fill hands of ${hands} in all.` });
  const needed = sumOf(armies.map((army, side) => (openingBan[side] ? army.hand - (army.cards?.length ?? 0) : 0)));
  for (const side of [0, 1]) {
    if (openingBan[side] && sumOf(left.filter((_, card) => !hasCard(openingBan[side], card))) < needed)
      problems.push({
        path: ['rules'],
        message: `Too few cards are left for the opening hand of ${SIDE_NAMES[side]}.`,
      });
  }
  return problems;
}

function armyProblems({ armies, profiles: all, firstLeader, endPiece }: Battle): Problem[] {
  const profiles = all.filter(({ startHex }) => startHex !== OFF_BOARD);
  const places = new Set(profiles.map(({ startHex, type }) => `${startHex} ${type === 'leader'}`));
  const problems = SIDE_NAMES.flatMap((name, side) => {
    const units = armies[side].units.length;
    const fits =
      units >= 1 && units <= LIMITS.unitsPerSide && endPiece[side] - firstLeader[side] <= LIMITS.leadersPerSide;
    const message = `An army has 1 to ${LIMITS.unitsPerSide} units and at most ${LIMITS.leadersPerSide} leaders.`;
    return fits ? [] : [{ path: [name] as PropertyKey[], message }];
  });
  if (places.size < profiles.length) problems.push({ path: [], message: 'Two units, or two leaders, share a hex.' });
  else if (profiles.some((one) => profiles.some((other) => one.startHex === other.startHex && one.side !== other.side)))
    problems.push({ path: [], message: 'A leader shares a hex with an enemy unit.' });
  return problems;
}

/** Pieces off the board need an ambush to bring them on, although it may be switched off. */
function offBoardProblems({ scenario, armies, ambushes, firstPiece, endPiece, profiles }: Battle): Problem[] {
  const mayBeCalled = (piece: number) =>
    ambushes.some(({ pieces }) => pieces.includes(piece)) ||
    scenario.rules?.some(({ rule, optional }) => rule === 'ambush' && optional);
  return SIDE_NAMES.flatMap((name, side) => {
    const units = armies[side].units.filter(({ hex }) => hex === 'off');
    const pieces = [...profiles.keys()].slice(firstPiece[side], endPiece[side]);
    return [
      units.length > 0 && units.length === armies[side].units.length && 'An army needs a unit on the board.',
      units.some(({ leader }) => leader) &&
        'A leader who starts off the board is attached as he enters, so he belongs under "leaders".',
      pieces.some((piece) => profiles[piece].startHex === OFF_BOARD && !mayBeCalled(piece)) &&
        'A piece starts off the board, and no "ambush" entry brings it on.',
    ].flatMap((message) => (message ? [{ path: [name], message }] : []));
  });
}

/** Applies the rules that are in force, and lists all that keeps the battle from being played. */
export function buildBattle(scenario: Scenario): { battle: Battle; problems: Problem[] } {
  const battle = new Battle(scenario, STANDARD_STEPS);
  const store = new Map<unknown, unknown>();
  const problems = (scenario.rules ?? []).flatMap((entry, place) =>
    (entry.optional ? [] : applyEntry(battle, entry, store)).map(({ path, message }) => ({
      path: ['rules', place, ...path],
      message,
    })),
  );
  battle.finish();
  return {
    battle,
    problems: [...armyProblems(battle), ...problems, ...offBoardProblems(battle), ...deckProblems(battle)],
  };
}

function freeze(value: unknown): void {
  if (typeof value !== 'object' || value === null) return;
  Object.values(Object.freeze(value)).forEach(freeze);
}

function refuseAny({ name }: Scenario, problems: Problem[]): void {
  if (problems.length === 0) return;
  const lines = problems.map(({ path, message }) => `${path.join('.') || 'scenario'}: ${message}`);
  throw new InputError(`${typeof name === 'string' ? name : 'The scenario'} cannot be played.\n${lines.join('\n')}`);
}

const compiled = new WeakMap<Scenario, Battle>();

/** The scenario's battle, built once. The scenario is frozen, since a later change to it would go unnoticed. */
export function compileBattle(scenario: Scenario): Battle {
  const known = compiled.get(scenario);
  if (known) return known;
  if (!scenario?.south?.units || !scenario.north?.units)
    throw new InputError('That is not a scenario. Get one from `await loadScenario(…)` or `parseScenario(…)`.');
  refuseAny(scenario, shapeProblems(scenario));
  const { battle, problems } = buildBattle(scenario);
  refuseAny(scenario, problems);
  freeze(scenario);
  compiled.set(scenario, battle);
  return battle;
}
