// A plan for a turn as the page shows it, and what is left of one as the player follows it.
import type { ViewJson } from '../../env/index.ts';
import { type Option, optionsOf } from '../table/options.ts';

export interface PlanStep extends Option {
  /** The same for the same choice about the same piece, in whatever order the pieces are taken. */
  key: string;
  /** The step as an instruction. Picking up a piece, or finishing a phase, has none. */
  words?: string;
  /** The hexes of a move or an attack, from where the piece stands. */
  path?: string[];
}

export interface Hint {
  steps: PlanStep[];
  /** If the plan is followed, with a draw as half a win. Undefined where there was no choice to weigh. */
  winChance?: number;
}

export const keyOf = ({ decision }: ViewJson, { text }: Pick<Option, 'text'>) =>
  `${decision?.name} ${/^(move|attack|via) /.test(text) ? decision?.piece : ''} ${text}`;

/** The steps of the present phase may be taken in any order, and its end only when none is left. */
function openSteps(steps: PlanStep[]): PlanStep[] {
  const end = steps.findIndex(({ text }) => text === 'done');
  return end < 0 ? steps : steps.slice(0, Math.max(1, end));
}

export function nextStep(steps: PlanStep[], view: ViewJson): PlanStep | undefined {
  const keys = optionsOf(view).map((option) => keyOf(view, option));
  return openSteps(steps).find(({ key }) => keys.includes(key));
}

/** Undefined if the choice leaves the plan. */
export function afterChoice(hint: Hint, view: ViewJson, option: Option): Hint | undefined {
  const taken = openSteps(hint.steps).find(({ key }) => key === keyOf(view, option));
  return taken && { ...hint, steps: hint.steps.filter((step) => step !== taken) };
}
