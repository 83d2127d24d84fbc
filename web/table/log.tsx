import { useMemo } from 'preact/hooks';
import type { EventOf } from '../../env/event-text.ts';
import type { GameEvent, Scenario } from '../../env/index.ts';
import { linesOf } from '../words/events.ts';
import { Dice } from './dice.tsx';
import type { Scene } from './scene.ts';

function Turn({ scenario, events }: { scenario: Scenario; events: GameEvent[] }) {
  const { side, turn } = events[0] as EventOf<'turn'>;
  const last = JSON.stringify(events.at(-1));
  return useMemo(
    () => (
      <section class={side}>
        <h3>
          Turn {turn} · {scenario[side].name}
        </h3>
        {linesOf(scenario, events).map(({ text, faces, isWeighty }, place) => (
          <p key={place} class={isWeighty ? 'weighty' : undefined}>
            {text} {faces && <Dice faces={faces} />}
          </p>
        ))}
      </section>
    ),
    [events.length, last],
  );
}

export function Log({ scene: { view, events } }: { scene: Scene }) {
  const starts = events.flatMap(({ type }, place) => (type === 'turn' ? [place] : []));
  return (
    <div class="log panel" role="log" aria-label="Log" tabindex={0}>
      <div>
        {starts.map((start, place) => (
          <Turn key={start} scenario={view.scenario} events={events.slice(start, starts[place + 1])} />
        ))}
      </div>
    </div>
  );
}
