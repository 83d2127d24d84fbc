import { rollText } from '../../env/event-text.ts';
import type { FaceName } from '../../env/index.ts';
import { ClassSign, Icon } from '../board/art.tsx';
import { recentEvents, type Scene } from './scene.ts';

const COLOURS = ['green', 'blue', 'red'];
export const SIGNS: Record<string, string> = {
  helmet: 'M-6 8V0a6 6 0 0 1 12 0v8L2 6V2.5l2.5-1v-1.5H1v5h-2v-5h-3.5v1.5l2.5 1V6zM-1.5-6.5L-3-10h6L1.5-6.5z',
  flag: 'M-6.5-9h1.8v18h-1.8zM-4-8H8L4.5-4 8 0H-4z',
  sword: 'M8.5-8.5L7.5-4-1 4l2 2-1.3 1.3L-3.4 4.8-7 8.5-8.5 7l3.7-3.6L-7.3.3-6-1l2 2 8-8.5z',
};

export function Dice({ faces }: { faces: FaceName[] }) {
  return (
    <span class="dice" role="img" aria-label={faces.join(', ') || 'no dice'}>
      {faces.map((face, place) => (
        <span key={place} class={`die ${face}`} title={face} style={{ '--place': place }}>
          <Icon reach={12}>
            {face in SIGNS ? (
              <path d={SIGNS[face]} />
            ) : (
              <ClassSign colour={COLOURS.indexOf(face)} transform="scale(1.7)" />
            )}
          </Icon>
        </span>
      ))}
    </span>
  );
}

/** The last roll of the turn, until another attack is declared. */
export function Tray({ scene }: { scene: Scene }) {
  const roll = recentEvents(scene.events).findLast(({ type }) => type === 'roll' || type === 'attack');
  if (roll?.type !== 'roll') return null;
  return (
    <div class="tray" key={scene.events.lastIndexOf(roll)}>
      <Dice faces={roll.faces} />
      <span>{rollText(scene.view.scenario, roll)}</span>
    </div>
  );
}
