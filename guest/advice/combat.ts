// The combat in which a question's decision falls. What the position leaves out is read from the options.
import { hexNamed, type Piece, placeNamed, type Unit } from '../../env/battle/profile.ts';
import { distance, type Hex, hexName, OFF_BOARD } from '../../env/board/hex.ts';
import { NONE, opponent, parseSide, type Side } from '../../env/board/side.ts';
import { openCombat } from '../../env/combat/attacks.ts';
import { retreatLength } from '../../env/combat/flags.ts';
import { ATTACK, BATTLE_BACK, BONUS_ATTACK, FIRE, type RollKind } from '../../env/combat/kinds.ts';
import { InputError } from '../../env/errors.ts';
import { MAY_ATTACK, OWES_ATTACK } from '../../env/state/marks.ts';
import type { State } from '../../env/state/state.ts';
import { STEP } from '../../env/state/step.ts';
import type { Question } from '../protocol/advice.ts';
import { pieceOf } from './proposals.ts';

type Decision = Question['decision'];

export interface Combat {
  attacker: Unit;
  defender: Piece;
  /** Where the defender was attacked. */
  hex: Hex;
  kind: RollKind;
  /** The one of the two that the decision is about. */
  subject: Piece;
  flags: number | undefined;
  /** The longest move among the options, and whether one of them is to stay. */
  farthest: number;
  mayStay: boolean;
}

const FOLLOW_UPS: readonly Decision[] = ['second-shot', 'advance', 'extra-hex', 'bonus-attack'];
const ANSWERS: readonly Decision[] = ['respond', 'evade', 'battle-back', 'leader-evade', 'flags', 'retreat'];

function unitsOf({ battle }: State, side: Side): Unit[] {
  return [...battle.profiles.keys()].slice(battle.firstPiece[side], battle.firstLeader[side]);
}

function nearestEnemy(state: State, piece: Piece): Unit {
  const gap = (unit: Unit) => distance(state.hexOf(unit), state.hexOf(piece));
  const enemies = unitsOf(state, opponent(state.sideOf(piece))).filter((unit) => state.isOnBoard(unit));
  return enemies.sort((one, other) => gap(one) - gap(other))[0];
}

function pieceIn(state: State, key: string, name: string | undefined): Piece | undefined {
  const piece = name === undefined ? undefined : state.pieceAt(hexNamed(name));
  if (piece === NONE) throw new InputError(`position.combat.${key}: There is no piece on ${name}.`);
  return piece;
}

/** The pieces that the position names. After a combat the defender is gone, and a leader evades for many reasons. */
function partiesOf(state: State, { decision, position }: Question): (Piece | undefined)[] {
  const { from, to } = position.combat ?? {};
  if (FOLLOW_UPS.includes(decision)) return [pieceIn(state, 'from', from)];
  return [decision === 'leader-evade' ? undefined : pieceIn(state, 'from', from), pieceIn(state, 'to', to)];
}

export function combatOf(state: State, bot: Side, question: Question): Combat | undefined {
  const { decision, options = [], position } = question;
  if (!FOLLOW_UPS.includes(decision) && !ANSWERS.includes(decision)) return undefined;
  const { to, flags, bonus } = position.combat ?? {};
  const parties = partiesOf(state, question);
  const deeds = options.flatMap((option, place) =>
    'from' in option ? [{ piece: pieceOf(state, option, place), to: placeNamed(option.to) }] : [],
  );
  const mayBeAttacker = decision === 'flags' || decision === 'retreat';
  const isNamed = (piece: Piece) => parties.includes(piece) || parties.includes(undefined);
  // Some front ends let the winner choose where the loser goes, so a retreat may be the enemy's.
  const isOwn = (piece?: Piece) => piece !== undefined && state.sideOf(piece) === bot;
  const subject =
    deeds.find(({ piece }) => isNamed(piece) && (mayBeAttacker || isOwn(piece)))?.piece ?? parties.findLast(isOwn);
  if (subject === undefined)
    throw new InputError(
      `For the decision "${decision}", give the two hexes of the combat in "position.combat". One must hold the bot's piece.`,
    );
  const ends = deeds.filter((deed) => deed.piece === subject && deed.to !== OFF_BOARD).map((deed) => deed.to);
  const steps = ends.map((end) => distance(state.hexOf(subject), end));
  const terms = { subject, flags, farthest: Math.max(1, ...steps), mayStay: steps.includes(0) };
  const closeKind = bonus ? BONUS_ATTACK : ATTACK;

  if (FOLLOW_UPS.includes(decision)) {
    const hex = to ? hexNamed(to) : ends.find((end) => end !== state.hexOf(subject));
    if (decision === 'advance' && hex === undefined)
      throw new InputError('For an advance, give the hex that the defender has left as "position.combat.to".');
    // The defender has fallen or fled, and nothing more depends on which unit it was.
    const fallen = unitsOf(state, opponent(bot)).find((unit) => !state.isOnBoard(unit));
    const defender = fallen ?? nearestEnemy(state, subject);
    return checked(state, { ...terms, attacker: subject, defender, hex: hex ?? OFF_BOARD, kind: closeKind });
  }
  const isActive = position.active && state.sideOf(subject) === parseSide(position.active);
  const isAttacker = parties[0] === undefined ? mayBeAttacker && isActive : parties[0] === subject;
  const other = parties[isAttacker ? 1 : 0] ?? nearestEnemy(state, subject);
  const [attacker, defender] = isAttacker ? [subject, other] : [other, subject];
  const isClose = distance(state.hexOf(attacker), state.hexOf(defender)) === 1 || !mayBeAttacker;
  const combat = checked(state, {
    ...terms,
    attacker,
    defender,
    hex: state.hexOf(defender),
    kind: isClose ? closeKind : FIRE,
  });
  // A stampeding elephant can put its own friends to flight.
  if (state.sideOf(attacker) === state.sideOf(defender) && !mayBeAttacker)
    throw new InputError(`The attacker on ${hexName(state.hexOf(attacker))} and its target are of one side.`);
  if (isAttacker && !mayBeAttacker)
    throw new InputError(`"${decision}" is the defender's decision, and in this combat the bot is the attacker.`);
  return combat;
}

function checked(state: State, combat: Combat): Combat {
  const { attacker } = combat;
  const where = hexName(state.hexOf(attacker));
  if (state.battle.isLeader(attacker))
    throw new InputError(`The attacker on ${where} is a leader, and only units attack.`);
  return combat;
}

function pushFlags(state: State, decision: Decision, combat: Combat): void {
  const { attacker, defender, hex, kind, subject: unit, flags, farthest, mayStay } = combat;
  const roller = unit === defender ? attacker : defender;
  if (kind === FIRE) state.noteShot();
  else if (unit === defender) state.push(STEP.afterAttack, attacker, defender, kind, state.hexOf(attacker), hex);
  const rolled = flags ?? Math.ceil(farthest / Math.max(1, retreatLength(state, unit, roller, 1)));
  if (decision === 'flags' || mayStay)
    state.push(STEP.flags, unit, roller, unit === defender ? kind : BATTLE_BACK, rolled);
  else state.push(STEP.retreat, unit, roller, 0, flags ? retreatLength(state, unit, roller, flags) : farthest);
}

/** The step of a decision that comes once the defender has gone. */
function pushFollowUp(state: State, decision: Decision, { attacker, defender, hex, kind }: Combat): void {
  if (decision === 'advance') state.push(STEP.advance, attacker, defender, kind, state.hexOf(attacker), hex);
  else state.push(decision === 'second-shot' ? STEP.secondShot : STEP.bonusAttack, attacker);
  if (decision === 'extra-hex') state.push(STEP.extraHex, attacker);
}

function pushAnswer(state: State, decision: Decision, combat: Combat): void {
  const { attacker, defender, hex, kind } = combat;
  if (decision === 'leader-evade')
    throw new InputError('The piece that must evade is a unit. Its decision is "evade".');
  openCombat(state, attacker, defender);
  if (decision === 'evade') state.push(STEP.evade, defender, attacker);
  else if (decision === 'flags' || decision === 'retreat') pushFlags(state, decision, combat);
  else
    state.push(
      decision === 'respond' ? STEP.respond : STEP.battleBack,
      attacker,
      defender,
      kind,
      state.hexOf(attacker),
      hex,
    );
}

/** Pushes the steps that the engine would have pending at the decision. */
export function pushCombat(state: State, decision: Decision, combat: Combat): void {
  state.clear(combat.attacker, MAY_ATTACK | OWES_ATTACK);
  if (FOLLOW_UPS.includes(decision)) pushFollowUp(state, decision, combat);
  else if (state.battle.isLeader(combat.defender)) state.push(STEP.leaderEvade, combat.defender);
  else pushAnswer(state, decision, combat);
}
