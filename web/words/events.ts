// The lines of the log.
import { eventText, shortName } from '../../env/event-text.ts';
import type { FaceName, GameEvent, Scenario } from '../../env/index.ts';
import { capitalised } from '../../env/text.ts';

interface Line {
  text: string;
  faces?: FaceName[];
  /** It changes the course of the battle. */
  isWeighty?: boolean;
}

const WEIGHTY = ['card', 'eliminated', 'banners', 'end'];

/** The log has no board, so it names only the hexes that an event gives. */
function hexIn(event: GameEvent, piece: number): string | undefined {
  if (event.type === 'attack' && piece === event.target) return event.to;
  return 'from' in event ? event.from : 'hex' in event ? event.hex : undefined;
}

/** A turn is a heading and no line, the enemy's draws are left out, and orders that follow each other share a line. */
export function linesOf(scenario: Scenario, events: GameEvent[]): Line[] {
  const lines: Line[] = [];
  events.forEach((event, place) => {
    const before = events[place - 1];
    if (event.type === 'order') {
      const ordered = `${shortName(scenario, event.piece)} ${event.hex}`;
      if (before?.type === 'order') lines[lines.length - 1].text += `, ${ordered}`;
      else lines.push({ text: `Ordered: ${ordered}` });
    } else if (event.type !== 'turn' && (event.type !== 'draw' || event.card)) {
      const text = capitalised(eventText(scenario, event, (piece) => hexIn(event, piece)));
      const isBlocked =
        event.type === 'loss' &&
        (before?.type === 'flags' || before?.type === 'travel') &&
        before.piece === event.piece;
      lines.push({
        text: isBlocked ? `${text}, with no room to retreat` : text,
        faces: event.type === 'roll' ? event.faces : undefined,
        isWeighty: WEIGHTY.includes(event.type),
      });
    }
  });
  return lines;
}
