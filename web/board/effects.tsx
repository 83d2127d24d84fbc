// What has just happened, drawn on the board.
import { useEffect } from 'preact/hooks';
import { drawing, type GameEvent, type SideName } from '../../env/index.ts';
import { pointAt, usePointedLine } from '../table/pointed.ts';
import { recentEvents, type Scene } from '../table/scene.ts';
import { hexesOf } from '../words/events.ts';
import { placeOf, pointOf } from './geometry.ts';

interface Props {
  scene: Scene;
  bottom: SideName;
}

/** Events that move nothing and draw no arrow, so that the board would not show whom they are about. */
const UNSEEN: GameEvent['type'][] = ['number', 'rule', 'roll', 'flags', 'response', 'loss'];

/** Marks the hexes of the log's line that is pointed at and where its pieces now stand, or else those of the last event. */
function Told({ scene: { view, events }, bottom }: Props) {
  const line = usePointedLine();
  useEffect(() => pointAt(), [events.length]);
  const last = events.at(-1);
  const hexes = line?.hexes ?? (last && UNSEEN.includes(last.type) ? hexesOf(last) : []);
  const moved = [...view.units, ...view.leaders].filter(
    ({ id, hex }) => line?.pieces.includes(id) && !hexes.includes(hex),
  );
  const outline = (hex: string, kind?: string) => (
    <path key={hex} class={kind} data-told={hex} d={drawing.hexPath(3)} transform={placeOf(bottom, hex)} />
  );
  return (
    <g class="told">
      {[...new Set(hexes)].map((hex) => outline(hex))}
      {[...new Set(moved.map(({ hex }) => hex))].map((hex) => outline(hex, 'now'))}
    </g>
  );
}

/** Where pieces have come from in this turn, and whom the log tells of. */
export function Trails({ scene, bottom }: Props) {
  return (
    <>
      <Told scene={scene} bottom={bottom} />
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
    </>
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
      {last?.type === 'number' && last.hex && (
        <text class="thrown" y={-24} transform={placeOf(bottom, last.hex)}>
          d{last.sides}: {last.value}
        </text>
      )}
      {change && last && 'hex' in last && last.hex && (
        <g key={scene.events.length} transform={placeOf(bottom, last.hex)}>
          <text class="change">{change}</text>
        </g>
      )}
    </g>
  );
}
