// What has just happened, drawn on the board.
import type { GameEvent, SideName } from '../../env/index.ts';
import { recentEvents, type Scene } from '../table/scene.ts';
import { placeOf, pointOf } from './geometry.ts';

interface Props {
  scene: Scene;
  bottom: SideName;
}

/** Where pieces have come from in this turn. */
export function Trails({ scene, bottom }: Props) {
  return (
    <g class="trails">
      {recentEvents(scene.events).map((event, place) => {
        if (event.type !== 'travel') return undefined;
        const points = [event.from, ...event.path].filter((hex) => hex !== 'off').map((hex) => pointOf(bottom, hex));
        return (
          <g key={place} class={event.how}>
            <polyline points={points.join(' ')} />
            <circle r={4} transform={placeOf(bottom, event.from)} />
          </g>
        );
      })}
    </g>
  );
}

const ENDS_COMBAT: GameEvent['type'][] = ['travel', 'turn', 'card', 'order', 'eliminated', 'end'];

/** The hexes from and at which the latest blow was aimed, while both pieces still stand there. */
function blowOf({ view, events }: Scene): [string?, string?] {
  const last = events.findLast(
    (event) =>
      event.type === 'attack' || (event.type === 'roll' && event.by !== undefined) || ENDS_COMBAT.includes(event.type),
  );
  const hexOf = (id?: number) => [...view.units, ...view.leaders].find((piece) => piece.id === id)?.hex;
  if (last?.type === 'attack') return [last.from, last.to];
  return last?.type === 'roll' ? [hexOf(last.by), hexOf(last.piece)] : [];
}

function Arrow({ from, to }: { from: number[]; to: number[] }) {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const tip = Math.hypot(dx, dy) - 20;
  return (
    <path
      class="arrow"
      d={`M22-3.5H${tip - 16}v-7L${tip} 0l-16 10.5v-7H22z`}
      transform={`translate(${from.join(' ')}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`}
    />
  );
}

export function Blows({ scene, bottom }: Props) {
  const [from, to] = blowOf(scene);
  const last = scene.events.at(-1);
  const change =
    last?.type === 'loss' ? `−${last.blocks}` : last?.type === 'rally' ? '+1' : last?.type === 'eliminated' && '✕';
  return (
    <g>
      {from && to && <Arrow from={pointOf(bottom, from)} to={pointOf(bottom, to)} />}
      {change && last && 'hex' in last && (
        <g key={scene.events.length} transform={placeOf(bottom, last.hex)}>
          <text class="change">{change}</text>
        </g>
      )}
    </g>
  );
}
