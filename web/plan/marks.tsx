// A plan on the board, and in words.
import { drawing, type SideName } from '../../env/index.ts';
import { placeOf, pointOf } from '../board/geometry.ts';
import { linesOfPlan } from '../words/plans.ts';
import type { PlanStep } from './plan.ts';

const RING = drawing.hexPath(5);
/** How far short of a hex's centre an arrow begins and ends, so that it leaves the pieces readable. */
const CLEAR = { from: 16, move: 8, attack: 24 };

function toward([x, y]: number[], [toX, toY]: number[], length: number): number[] {
  const share = length / Math.hypot(toX - x, toY - y);
  return [x + share * (toX - x), y + share * (toY - y)];
}

function Arrow({ points, isAttack }: { points: number[][]; isAttack: boolean }) {
  const [before, last] = points.slice(-2);
  const tip = toward(last, before, isAttack ? CLEAR.attack : CLEAR.move);
  const line = [toward(points[0], points[1], CLEAR.from), ...points.slice(1, -1), toward(tip, before, 12)].join(' ');
  const angle = (Math.atan2(last[1] - before[1], last[0] - before[0]) * 180) / Math.PI;
  return (
    <g class={isAttack ? 'blow' : 'march'}>
      <polyline class="rim" points={line} />
      <polyline points={line} />
      <path d="M0 0l-17-10v20z" transform={`translate(${tip.join(' ')}) rotate(${angle})`} />
    </g>
  );
}

export function PlanMarks({ steps, bottom }: { steps: PlanStep[]; bottom: SideName }) {
  return (
    <g class="plan">
      {steps.map(({ verb, hex, path }, place) =>
        path ? (
          <Arrow key={place} points={path.map((each) => pointOf(bottom, each))} isAttack={verb === 'attack'} />
        ) : (
          hex &&
          verb !== 'select' &&
          verb !== 'via' && <path key={place} class="ring" d={RING} transform={placeOf(bottom, hex)} />
        ),
      )}
    </g>
  );
}

export function PlanLines({ steps }: { steps: PlanStep[] }) {
  return (
    <ol class="plan-lines">
      {linesOfPlan(steps).map((line, place) => (
        <li key={place}>{line}</li>
      ))}
    </ol>
  );
}
