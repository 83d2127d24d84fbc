// The parts of the panel that show a review.
import type { Grade, Lapse, Review, TurnReview } from '../../agents/index.ts';
import type { Scenario, SideName } from '../../env/index.ts';
import { PlanLines } from '../plan/marks.tsx';
import type { PlanStep } from '../plan/plan.ts';
import { otherSide, percent } from '../words/names.ts';

const GRADES: Record<Grade, { sign: string; one: string; many: string }> = {
  good: { sign: '', one: 'well played', many: 'Good turns' },
  inaccuracy: { sign: '?!', one: 'an inaccuracy', many: 'Inaccuracies' },
  mistake: { sign: '?', one: 'a mistake', many: 'Mistakes' },
  blunder: { sign: '??', one: 'a blunder', many: 'Blunders' },
};

/** A change in the chance of winning. */
function signed(change: number, digits = 0): string {
  const size = Math.abs(100 * change).toFixed(digits);
  return `${Number(size) === 0 ? '' : change > 0 ? '+' : '−'}${size}%`;
}

interface TurnsProps {
  scenario: Scenario;
  turns: TurnReview[];
  current?: TurnReview;
  onTurn(turn: TurnReview): void;
}

/** A button for each turn, in the colour of its grade. */
export function Turns({ scenario, turns, current, onTurn }: TurnsProps) {
  return (
    <div class="turns">
      {turns.map((each) => {
        const name = `Turn ${each.turn}, ${scenario[each.side].name}: ${GRADES[each.grade].one}`;
        return (
          <button
            key={each.turn}
            type="button"
            class={`${each.side} ${each.grade}`}
            title={name}
            aria-label={name}
            aria-current={each === current}
            onClick={() => onTurn(each)}
          >
            {each.turn}
            {GRADES[each.grade].sign}
          </button>
        );
      })}
    </div>
  );
}

/** The result split into luck and skill, and each side's own share in them. */
export function Summary({ scenario, review, bottom }: { scenario: Scenario; review: Review; bottom: SideName }) {
  const { start, luck, skill, end, result, sides } = review;
  const chance = (south: number) => (side: SideName) => percent(side === 'south' ? south : 1 - south);
  const change = (south: number) => (side: SideName) => signed(side === 'south' ? south : -south);
  const rows: [name: string, figure: (side: SideName) => string | number, isWeighty?: boolean][] = [
    ['Chance before the deal', chance(start)],
    ['Luck', change(luck), true],
    ['Skill', change(skill), true],
    [result ? 'Result' : 'Chance at the end', chance(end)],
    ['Dice and draws in its turns', (side) => signed(sides[side].luck)],
    ['Given away by its choices', (side) => signed(-sides[side].loss)],
    ...Object.entries(GRADES).map(([grade, { many }]): (typeof rows)[0] => [
      many,
      (side) => sides[side].grades[grade as Grade],
    ]),
  ];
  const columns = [bottom, otherSide(bottom)];
  return (
    <table class="summary">
      <thead>
        <tr>
          <td />
          {columns.map((side) => (
            <th key={side} class={side}>
              {scenario[side].name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, figure, isWeighty]) => (
          <tr key={name} class={isWeighty ? 'weighty' : undefined}>
            <th>{name}</th>
            {columns.map((side) => (
              <td key={side}>{figure(side)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface GradedProps {
  scenario: Scenario;
  turn: TurnReview;
  shown?: Lapse;
  onLapse(lapse: Lapse): void;
}

/** One turn's grade, and a way to each place in it where there was better. */
export function Graded({ scenario, turn: { turn, side, grade, loss, luck, lapses }, shown, onLapse }: GradedProps) {
  return (
    <div class={`graded ${grade}`}>
      <p>
        <b>
          Turn {turn}, {scenario[side].name}: {GRADES[grade].one}.
        </b>{' '}
        Choices {signed(-loss, 1)}, luck {signed(luck, 1)}.
      </p>
      <div class="buttons">
        {lapses.some((lapse) => lapse !== shown) &&
          lapses.map((lapse) => (
            <button
              key={lapse.step}
              type="button"
              class="minor"
              aria-current={lapse === shown}
              onClick={() => onLapse(lapse)}
            >
              {scenario[lapse.side].name} {signed(-lapse.loss, 1)}
            </button>
          ))}
      </div>
    </div>
  );
}

export type LineName = 'better' | 'played';

interface ComparisonProps {
  lines: Record<LineName, PlanStep[]>;
  drawn: LineName;
  onDraw(line: LineName): void;
}

/** The better plan above the one that was played. Either can be put on the board. */
export function Comparison({ lines, drawn, onDraw }: ComparisonProps) {
  return (
    <>
      {(['better', 'played'] as const).map((name) => (
        <div key={name} class={name === drawn ? 'line hint' : 'line'}>
          <label>
            <input type="radio" name="line" checked={name === drawn} onChange={() => onDraw(name)} />{' '}
            <b>{name === 'better' ? 'Better' : 'Played'}</b>
          </label>
          <PlanLines steps={lines[name]} />
        </div>
      ))}
    </>
  );
}
