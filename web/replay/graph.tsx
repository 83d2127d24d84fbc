import type { Grade } from '../../agents/index.ts';
import type { Scenario, SideName } from '../../env/index.ts';
import { otherSide } from '../words/names.ts';

interface Props {
  scenario: Scenario;
  bottom: SideName;
  /** Of the side at the bottom, frame by frame. Its colour fills the graph up to that height. */
  chances: number[];
  /** The turns that were graded ill. */
  marks: { place: number; grade: Grade }[];
  last: number;
  place: number;
  onPlace(place: number): void;
}

/** The chance of winning over the game. It is also the slider that goes through it. */
export function Graph({ scenario, bottom, chances, marks, last, place, onPlace }: Props) {
  const line = chances.map((chance, frame) => `${frame},${(100 * (1 - chance)).toFixed(1)}`).join(' ');
  return (
    <div class="graph">
      {chances.length > 0 && (
        <svg
          viewBox={`0 0 ${last || 1} 100`}
          preserveAspectRatio="none"
          role="img"
          aria-label={`${scenario[bottom].name}’s chance of winning, over the game`}
        >
          <rect class={otherSide(bottom)} width={last || 1} height={100} />
          <polygon class={bottom} points={`0,100 ${line} ${last},100`} />
          <path class="even" d={`M0 50H${last}`} />
          <polyline points={line} />
          {marks.map(({ place: at, grade }) => (
            <path key={at} class={`dot ${grade}`} d={`M${at} ${100 * (1 - chances[at])}h0`} />
          ))}
          <path class="now" d={`M${place} 0V100`} />
        </svg>
      )}
      <span>{chances.length > 0 ? scenario[otherSide(bottom)].name : 'Studying the game…'}</span>
      <span>{chances.length > 0 && scenario[bottom].name}</span>
      <input
        type="range"
        aria-label="Decision"
        min={0}
        max={last}
        value={place}
        onInput={({ currentTarget }) => onPlace(currentTarget.valueAsNumber)}
      />
    </div>
  );
}
