// The games that this browser holds.
import { useLayoutEffect, useState } from 'preact/hooks';
import type { GameRecord } from '../../env/index.ts';
import { saveRecord } from '../files.ts';
import { gameAddress } from '../play/stored-game.tsx';
import { discardGame, type ListedGame, storedGames, watchStorage } from '../storage.ts';
import { opponentName, recordOf, verdictOf } from '../words/players.ts';

function summaryOf({ record: { scenario, result }, side, opponent, turn }: ListedGame): string {
  const state = result ? verdictOf(result, side) : turn && `Turn ${turn}`;
  return [`${scenario[side]?.name} against ${opponentName(opponent)}`, state].filter(Boolean).join(' · ');
}

export function Games({ onReview }: { onReview(record: GameRecord): void }) {
  const [games, setGames] = useState(storedGames);
  const [doomed, setDoomed] = useState<string>();
  const refresh = () => setGames(storedGames());
  useLayoutEffect(() => watchStorage(refresh), []);
  if (games.length === 0) return null;

  function discard(game: ListedGame) {
    discardGame(game);
    refresh();
  }
  return (
    <ul class="games" aria-label="Your games">
      {games.map((game) => (
        <li key={game.id} class="panel">
          {game.record.result ? (
            <button type="button" onClick={() => onReview(recordOf(game))}>
              Review {game.record.scenario.name}
            </button>
          ) : (
            <a class="button choice" href={gameAddress(game.id)}>
              Resume {game.record.scenario.name}
            </a>
          )}
          <p class="quiet">{doomed === game.id ? 'Discard this game for good?' : summaryOf(game)}</p>
          {doomed === game.id ? (
            <p key="sure">
              <button type="button" class="minor" onClick={() => discard(game)}>
                Yes, discard
              </button>
              <button type="button" class="minor" onClick={() => setDoomed(undefined)}>
                Keep
              </button>
            </p>
          ) : (
            <p key="usual">
              <button type="button" class="minor" onClick={() => saveRecord(recordOf(game))}>
                Save record
              </button>
              <button type="button" class="minor" onClick={() => setDoomed(game.id)}>
                Discard
              </button>
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}
