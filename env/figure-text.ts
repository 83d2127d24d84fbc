// What a piece can do as things stand. The engine is asked, so that every special rule counts, a plug-in's too.
import { compileBattle } from './battle/compile.ts';
import { anyOf } from './battle/hooks.ts';
import { hexNamed } from './battle/profile.ts';
import { distance, OFF_BOARD } from './board/hex.ts';
import { parseSide } from './board/side.ts';
import { UNLIMITED } from './board/terrain.ts';
import { diceCount, diceInTheOpen } from './combat/dice-count.ts';
import { retreatLength } from './combat/flags.ts';
import { ATTACK, BATTLE_BACK, FIRE, type RollKind } from './combat/kinds.ts';
import { planRoll } from './combat/roll.ts';
import type { UnitJson, ViewJson } from './game/view-json.ts';
import { MOVED } from './state/marks.ts';
import { State } from './state/state.ts';
import { counted } from './text.ts';

/** The board as the view shows it, which during an animation is no position of the game. Nobody has an order. */
function boardOf({ scenario, units, leaders, counters, active }: ViewJson): State {
  const state = new State(compileBattle(scenario));
  const { profiles, markNames } = state.battle;
  state.setUp();
  state.active = parseSide(active);
  for (const piece of profiles.keys()) state.place(piece, OFF_BOARD);
  for (const { id, hex, marks } of [...units, ...leaders]) {
    state.place(id, hexNamed(hex));
    for (const mark of marks) state.mark(id, 1 << markNames.indexOf(mark));
  }
  for (const { id, blocks } of units) state.setBlocks(id, blocks);
  for (const [place, counter] of state.battle.counters.filter(({ hex }) => hex === undefined).entries())
    state.setCounter(counter, counters[place].value);
  return state;
}

/** "3", or "2–5" where it depends on the enemy. */
function spanOf(counts: number[]): string {
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  return least === most ? `${most}` : `${least}–${most}`;
}

const withDice = (span: string) => `${span} ${span === '1' ? 'die' : 'dice'}`;

function combatFigures(state: State, unit: number, enemies: number[]): (string | false)[] {
  const dice = (kind: RollKind) => enemies.map((enemy) => diceInTheOpen(state, unit, enemy, kind));
  const [attack, back, fire] = [ATTACK, BATTLE_BACK, FIRE].map((kind) => spanOf(dice(kind)));
  state.set(unit, MOVED);
  const movedFire = spanOf(dice(FIRE));
  state.clear(unit, MOVED);
  const { range } = state.profile(unit);
  const swordsHit = (kind: RollKind) => enemies.some((enemy) => planRoll(state, unit, enemy, kind).swordsHit);
  return [
    `${withDice(attack)}${attack.includes('–') ? ' by its enemy' : ''}${back === attack ? '' : `, ${back} back`}`,
    swordsHit(ATTACK)
      ? !swordsHit(BATTLE_BACK) && 'its swords miss when it battles back'
      : `its swords miss${swordsHit(BATTLE_BACK) ? ' unless it battles back' : ''}`,
    range > 0 && `fires ${withDice(fire)}${movedFire === fire ? '' : ` (${movedFire} after moving)`} at range ${range}`,
  ];
}

function moveFigure(state: State, piece: number): string {
  const { move, chargeMove, attackAfter } = state.profile(piece);
  const { battle } = state;
  if (move === 0 && chargeMove === 0) return 'cannot move';
  if (!battle.isLeader(piece) && anyOf(battle.hooks.immobilises, state, piece)) return 'cannot move now';
  const attacking = attackAfter < move && !battle.isLeader(piece) ? ` (${attackAfter} to attack)` : '';
  return `moves ${move}${attacking}${chargeMove > move ? `, charges ${chargeMove}` : ''}`;
}

function retreatFigure(state: State, unit: number, enemies: number[]): string {
  if (enemies.length > 0 && enemies.every((enemy) => !planRoll(state, enemy, unit, ATTACK).flagsCount))
    return 'never retreats';
  const { shortestRetreat, longestRetreat } = state.profile(unit);
  if (shortestRetreat > 0) return `retreats ${spanOf([shortestRetreat, longestRetreat])} in all`;
  return `retreats ${retreatLength(state, unit, unit, 1)}`;
}

/** Its figures on open ground, and then its dice at each enemy unit that it touches, with the ground but no card. */
export function unitFigures(view: ViewJson, { id, side, blocks, fullBlocks }: UnitJson): string[] {
  const state = boardOf(view);
  const foes = view.units.filter((unit) => unit.side !== side);
  const enemies = foes.map((unit) => unit.id);
  const { diceFactor, swordsIgnored } = state.profile(id);
  const figures = [
    `${blocks} of ${counted(fullBlocks, 'block')}`,
    moveFigure(state, id),
    ...(enemies.length > 0 ? combatFigures(state, id, enemies) : []),
    diceFactor > 1 && `each die at it counts as ${diceFactor}`,
    swordsIgnored > 0 && `ignores ${swordsIgnored < UNLIMITED ? counted(swordsIgnored, 'sword') : 'swords'}`,
    retreatFigure(state, id, enemies),
  ];
  const blows = foes
    .filter((foe) => distance(state.hexOf(foe.id), state.hexOf(id)) === 1)
    .map((foe) => `${withDice(`${diceCount(state, id, foe.id, ATTACK)}`)} at ${foe.hex}`);
  return [figures.filter(Boolean).join(' · '), ...(blows.length > 0 ? [`From here: ${blows.join(', ')}.`] : [])];
}

export const leaderFigures = (view: ViewJson, leader: number) => moveFigure(boardOf(view), leader);
