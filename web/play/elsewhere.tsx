import { replay } from '../../env/index.ts';
import type { SavedGame } from '../storage.ts';
import { Table } from '../table/table.tsx';
import { opponentName } from '../words/players.ts';
import { KEYS } from './play.tsx';

/** A game that another tab is playing, as it stands now. */
export function Elsewhere({ saved: { record, side, opponent }, onPlay }: { saved: SavedGame; onPlay(): void }) {
  const game = replay(record);
  return (
    <Table
      scene={{ view: game.view(side), events: game.history(side) }}
      bottom={side}
      offer={{ options: [] }}
      playerOf={(each) => (each === side ? 'You' : opponentName(opponent))}
      keys={KEYS}
      tools={null}
    >
      <h2 aria-live="polite">Open in another tab</h2>
      <p>This battle has gone on in another tab, and the board shows where it stands now.</p>
      <div class="buttons">
        <button type="button" class="choice" onClick={onPlay}>
          Play here
        </button>
      </div>
    </Table>
  );
}
