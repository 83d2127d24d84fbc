import { useEffect, useMemo, useState } from 'preact/hooks';
import { resultText } from '../../env/event-text.ts';
import { type GameRecord, messageOf, type SideName } from '../../env/index.ts';
import { saveRecord } from '../files.ts';
import { useKeys } from '../table/keys.ts';
import { type Option, optionsOf } from '../table/options.ts';
import { Table } from '../table/table.tsx';
import type { Opinion } from '../thinker/opinion.ts';
import { startThinker } from '../thinker/start.ts';
import { otherSide, percent } from '../words/names.ts';
import { framesOf } from './frames.ts';
import { Graph } from './graph.tsx';

const KEYS =
  'The left and right arrows step through the decisions, Page Up and Page Down through the turns, and Home and End go to either end. P plays and pauses.';
const LISTED = 5;
const FRAME_MS = 700;
/** Smaller shares are left off the board. */
const LEAST_SHOWN = 0.02;

function useOpinions(record: GameRecord, model?: Uint8Array) {
  const [review, setReview] = useState<{ opinions: Opinion[]; failure?: string }>({ opinions: [] });
  useEffect(() => {
    const { ready, stop } = startThinker(record.scenario, model);
    ready
      .then(({ thinker }) => thinker.review(record))
      .then(
        (opinions) => setReview({ opinions }),
        (error) => setReview({ opinions: [], failure: messageOf(error) }),
      );
    return stop;
  }, [record, model]);
  return review;
}

export function Replay({ record, side, model }: { record: GameRecord; side: SideName; model?: Uint8Array }) {
  const frames = useMemo(() => framesOf(record), [record]);
  const { opinions, failure } = useOpinions(record, model);
  const [place, setPlace] = useState(0);
  const [bottom, setBottom] = useState(side);
  const [isPlaying, setPlaying] = useState(false);
  const last = frames.length - 1;
  const { game, played } = frames[place];
  const { scenario } = record;

  const go = (to: number) => setPlace(Math.max(0, Math.min(last, to)));
  const startOf = (turn: number) => frames.findLastIndex((frame) => frame.game.turn < turn) + 1;
  const moves = [
    { key: 'pageup', sign: '«', name: 'Previous turn', to: startOf(frames[Math.max(0, place - 1)].game.turn) },
    { key: 'arrowleft', sign: '‹', name: 'Previous decision', to: place - 1 },
    { key: 'arrowright', sign: '›', name: 'Next decision', to: place + 1 },
    { key: 'pagedown', sign: '»', name: 'Next turn', to: startOf(game.turn + 1) },
  ];
  useKeys({
    ...Object.fromEntries(moves.map(({ key, to }) => [key, () => go(to)])),
    home: () => go(0),
    end: () => go(last),
    p: () => setPlaying(!isPlaying),
  });
  useEffect(() => {
    if (!isPlaying) return;
    const timer = setTimeout(() => (place < last ? go(place + 1) : setPlaying(false)), FRAME_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, place]);

  const chances = useMemo(
    () =>
      frames.flatMap(({ game: each }, frame) => {
        if (opinions.length === 0) return [];
        if (!each.toAct) return [(1 + each.reward(bottom)) / 2];
        return [each.toAct === bottom ? opinions[frame].winChance : 1 - opinions[frame].winChance];
      }),
    [frames, opinions, bottom],
  );
  const view = game.view(game.toAct ?? bottom);
  const options = optionsOf(view);
  const shareOf = ({ action }: Option) =>
    opinions[place]?.preferences.find((each) => each.action === action)?.share ?? 0;
  const ranked = options.toSorted((one, other) => shareOf(other) - shareOf(one));
  const badgeOf = (option: Option) => {
    const share = shareOf(option) >= LEAST_SHOWN ? percent(shareOf(option)) : '';
    return option.action === played ? `✓ ${share}`.trim() : share;
  };
  const tools = (
    <>
      <button type="button" onClick={() => setBottom(otherSide(bottom))}>
        Turn the board
      </button>
      <button type="button" onClick={() => saveRecord(record)}>
        Save record
      </button>
    </>
  );

  return (
    <Table
      scene={{ view, events: game.events() }}
      bottom={bottom}
      offer={{ options, badgeOf, singledOut: played }}
      playerOf={(each) => (each === view.side ? 'Hand shown' : undefined)}
      keys={KEYS}
      tools={tools}
    >
      <h2>{game.result ? resultText(scenario, game.result) : `${scenario[view.side].name} decides`}</h2>
      {failure && <p role="alert">{failure}</p>}
      <Graph scenario={scenario} bottom={bottom} chances={chances} last={last} place={place} onPlace={go} />
      <p class="quiet" role="status">
        Position {place + 1} of {frames.length}
        {chances.length > 0 && ` · ${scenario[bottom].name} to win: ${percent(chances[place])}`}
      </p>
      <div class="buttons steps">
        {moves.map(({ sign, name, to }) => (
          <button key={name} type="button" aria-label={name} title={name} onClick={() => go(to)}>
            {sign}
          </button>
        ))}
        <button type="button" class="choice" onClick={() => setPlaying(!isPlaying)}>
          {isPlaying ? 'Pause' : 'Play'}
        </button>
      </div>
      <ol class="preferences" aria-label="What the network prefers">
        {ranked
          .filter(({ action }, rank) => rank < LISTED || action === played)
          .map((option) => (
            <li
              key={option.action}
              class={option.action === played ? 'played' : ''}
              style={{ '--share': shareOf(option) }}
            >
              <span>
                {option.label}
                {option.action === played && ' ✓ played'}
              </span>
              {opinions.length > 0 && percent(shareOf(option))}
            </li>
          ))}
      </ol>
    </Table>
  );
}
