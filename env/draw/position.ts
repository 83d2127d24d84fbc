// What the text and the picture both show.
import { compileBattle } from '../battle/compile.ts';
import { notify } from '../battle/hooks.ts';
import { listOf } from '../battle/parameters.ts';
import { type SideName, SOUTH } from '../board/side.ts';
import type { TerrainName } from '../board/terrain.ts';
import { toView } from '../game/resample.ts';
import { View } from '../game/view.ts';
import type { UnitJson, ViewJson } from '../game/view-json.ts';
import type { Scenario } from '../scenario.ts';
import { State } from '../state/state.ts';
import { STEP } from '../state/step.ts';

/** A moment of a game as one side sees it, or a battle before its cards are dealt. */
export type Drawable = View | ViewJson | Scenario;

export function positionOf(subject: Drawable): ViewJson {
  if ('toJSON' in subject) return subject.toJSON();
  // A view that was stored may lack keys that its position gives.
  if ('scenario' in subject) return 'waiting' in subject ? subject : toView(subject).toJSON();
  // A copy, since compiling freezes it. No game is begun, because its first phases might move pieces.
  const state = new State(compileBattle(structuredClone(subject)));
  state.setUp();
  state.push(STEP.startTurn);
  notify(state.battle.hooks.setUp, state);
  return new View(state.battle).observe(state, SOUTH).toJSON();
}

/** By hex name. Clear hexes are left out. */
export function terrainByHex({ terrain = {} }: Scenario): Map<string, TerrainName> {
  const { rampart = [], ...plain } = terrain;
  const kinds = Object.entries({ ...plain, rampart: rampart.map(({ hex }) => hex) });
  return new Map(kinds.flatMap(([name, hexes]) => hexes.map((hex) => [hex, name as TerrainName] as const)));
}

/** The hexes that rules in force single out, objectives apart. */
export function zonesOf({ scenario, counters }: ViewJson): { name: string; hexes: string[] }[] {
  return (scenario.rules ?? []).flatMap(({ rule, id: name = rule, optional, hexes }) => {
    const named = listOf(hexes).filter((hex) => typeof hex === 'string');
    const isLifted = counters.some(
      (counter) => [`${name} ban`, `${name} waiting`].includes(counter.name) && counter.value === 0,
    );
    const isObjective = rule === 'objective-hexes' || rule === 'held-objectives';
    return optional || isLifted || isObjective || named.length === 0 ? [] : [{ name, hexes: named }];
  });
}

/** Bookkeeping that a person at the board would not put on a piece. */
const MINOR_MARKS = ['jostled', 'veers-left', 'veers-wide'];

export function marksOf({ marks }: Pick<UnitJson, 'marks'>): string[] {
  return marks.filter((mark) => !MINOR_MARKS.includes(mark));
}

/** What lies beside the board on this side: its counters, and its pieces that have still to enter. */
export function notesOf({ counters, waiting }: ViewJson, side: SideName): string[] {
  const pieces = waiting.filter((piece) => piece.side === side).map(({ name, type }) => name ?? type);
  return [
    ...counters.filter((counter) => counter.side === side).map(({ name, value }) => `${name}: ${value}`),
    ...(pieces.length > 0 ? [`off the board: ${pieces.join(', ')}`] : []),
  ];
}

export function armyLine({ scenario, banners, command }: ViewJson, side: SideName): string {
  const { name, banners: target } = scenario[side];
  const noun = scenario.rules?.some(({ rule, optional }) => rule === 'fixed-command' && !optional)
    ? 'Command'
    : 'hand of';
  return `${name} (${side}): ${noun} ${command[side]}, ${banners[side]} of ${target} banners`;
}

export function statusLine({ scenario, turn, active, result, card }: ViewJson): string {
  if (result) return result === 'draw' ? 'A draw' : `${scenario[result].name} has won`;
  if (turn === 0) return `${scenario[scenario.first].name} moves first`;
  return `Turn ${turn}: ${scenario[active].name}${card ? ` plays ${card}` : ''}`;
}
