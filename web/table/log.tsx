import { useMemo } from 'preact/hooks';
import { explainRules, type GameEvent, type Scenario } from '../../env/index.ts';
import { type Line, linesOf } from '../words/events.ts';
import { Dice } from './dice.tsx';
import { pointAt } from './pointed.ts';
import type { Scene } from './scene.ts';

function Citations({ scenario, labels }: { scenario: Scenario; labels: string[] }) {
  const rules = explainRules(scenario).filter(({ label }) => labels.includes(label));
  return (
    <>
      {[...new Set(rules.map(({ title }) => title))].map((title) => (
        <cite key={title} title={rules.flatMap((rule) => (rule.title === title ? rule.text : [])).join(' ')}>
          {title}
        </cite>
      ))}
    </>
  );
}

function LogLine({ scenario, line }: { scenario: Scenario; line: Line }) {
  const { text, faces, outcome, rules, isWeighty } = line;
  return (
    <p
      class={isWeighty ? 'weighty' : undefined}
      onPointerEnter={() => pointAt(line)}
      // A finger leaves as soon as it is lifted, so its line stays marked until the next is touched or play goes on.
      onPointerLeave={({ pointerType }) => pointerType === 'touch' || pointAt()}
    >
      {text} {faces && <Dice faces={faces} />} {outcome && <b>{outcome}</b>}{' '}
      {rules.length > 0 && <Citations scenario={scenario} labels={rules} />}
    </p>
  );
}

/** The events before the first turn have no `turn` at their head. */
function Turn({ scenario, events }: { scenario: Scenario; events: GameEvent[] }) {
  const [head] = events;
  return useMemo(
    () => (
      <section class={head.type === 'turn' ? head.side : undefined}>
        <h3>{head.type === 'turn' ? `Turn ${head.turn} · ${scenario[head.side].name}` : 'At the start'}</h3>
        {linesOf(scenario, events).map((line, place) => (
          <LogLine key={place} scenario={scenario} line={line} />
        ))}
      </section>
    ),
    [scenario, events.length, JSON.stringify(events.at(-1))],
  );
}

export function Log({ scene: { view, events } }: { scene: Scene }) {
  const starts = events.flatMap(({ type }, place) => (type === 'turn' ? [place] : []));
  const setUp = events.slice(0, starts[0]).filter(({ type }) => type !== 'draw');
  return (
    <div class="log panel" role="log" aria-label="Log" tabindex={0}>
      <div>
        {setUp.length > 0 && <Turn scenario={view.scenario} events={setUp} />}
        {starts.map((start, place) => (
          <Turn key={start} scenario={view.scenario} events={events.slice(start, starts[place + 1])} />
        ))}
      </div>
    </div>
  );
}
