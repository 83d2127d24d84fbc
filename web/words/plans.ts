// A plan for a turn, as instructions.
import { shortName } from '../../env/event-text.ts';
import type { View } from '../../env/index.ts';
import type { PlanStep } from '../plan/plan.ts';
import type { Option } from '../table/options.ts';
import { occupantName } from './names.ts';

const listed = new Intl.ListFormat('en-GB');

/** Undefined for a step that goes without saying. */
export function instructionOf(look: View, { verb, hex, label }: Option): string | undefined {
  const view = look.toJSON();
  if (['select', 'done', 'via', 'direct'].includes(verb)) return undefined;
  if (verb !== 'move' && verb !== 'attack') return label;
  const piece = `${shortName(view.scenario, look.state.piece)} at ${view.decision?.piece}`;
  return verb === 'move' ? `Move ${piece} to ${hex}` : `Attack ${occupantName(view, hex)} with ${piece}`;
}

/** The orders share a line. A plan that only finishes a phase says that. */
export function linesOfPlan(steps: PlanStep[]): string[] {
  const orders = steps.filter(({ verb }) => verb === 'order');
  const ordered = listed.format(orders.map(({ hex, isLeader }) => (isLeader ? `the leader at ${hex}` : `${hex}`)));
  const lines = steps.flatMap((step) => {
    if (step.verb === 'order') return step === orders[0] ? [`Order ${ordered}`] : [];
    return step.words ?? [];
  });
  return lines.length > 0 ? lines : steps.slice(0, 1).map(({ label }) => label);
}
