import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Lapse, TurnReview } from '../../agents/index.ts';
import { resultText } from '../../env/event-text.ts';
import { type GameRecord, replay, type SideName } from '../../env/index.ts';
import { saveRecord } from '../files.ts';
import { sketchOf } from '../plan/sketch.ts';
import { useKeys } from '../table/keys.ts';
import { type Offer, type Option, optionsOf } from '../table/options.ts';
import { Table } from '../table/table.tsx';
import { otherSide, percent } from '../words/names.ts';
import { playerName } from '../words/players.ts';
import { frameAt, framesOf } from './frames.ts';
import { Graph } from './graph.tsx';
import { Preferences, shareOf } from './preferences.tsx';
import { Comparison, Graded, type LineName, Summary, Turns } from './review.tsx';
import { useStudy } from './study.ts';

const KEYS =
  'The left and right arrows step through the decisions, Page Up and Page Down through the turns, and Home and End go to either end. P plays and pauses. After a review, N goes to the next place where there was better.';
const FRAME_MS = 700;
/** Smaller shares are left off the board. */
const LEAST_SHOWN = 0.02;

interface Props {
  record: GameRecord;
  side: SideName;
  /** The review begins at once. */
  isReviewed: boolean;
  model?: Uint8Array;
}

function linesOf(record: GameRecord, { step, better, played }: Lapse) {
  const look = replay(record, { steps: step }).look();
  const sketch = (line: Lapse['better']) =>
    sketchOf(
      look,
      line.map(({ action }) => action),
    );
  return { better: sketch(better), played: sketch(played) };
}

/** The costliest lapse of the side whose turn it is, or else the turn's start. */
const stepOfNote = ({ lapses, side, step }: TurnReview) =>
  lapses.filter((lapse) => lapse.side === side).sort((one, other) => other.loss - one.loss)[0]?.step ?? step;

export function Replay({ record, side, isReviewed, model }: Props) {
  const frames = useMemo(() => framesOf(record), [record]);
  const [wantsReview, setWantsReview] = useState(isReviewed);
  const { opinions, review, progress, failure } = useStudy(record, wantsReview, model);
  const [place, setPlace] = useState(0);
  const [bottom, setBottom] = useState(side);
  const [isPlaying, setPlaying] = useState(false);
  const [isSummed, setSummed] = useState(true);
  const [drawn, setDrawn] = useState<LineName>('better');
  const last = frames.length - 1;
  const { game, played } = frames[place];
  const { scenario } = record;

  const placeOf = (step: number) => frameAt(frames, step);
  const lapses = review?.turns.flatMap((turn) => turn.lapses) ?? [];
  const lapse = isSummed ? undefined : lapses.find(({ step }) => placeOf(step) === place);
  const nextLapse = lapses.find(({ step }) => placeOf(step) > place || (isSummed && placeOf(step) === place));
  const lines = useMemo(() => lapse && linesOf(record, lapse), [lapse]);
  const graded = review?.turns.find(({ turn }) => turn === game.turn);

  function go(to: number) {
    setPlace(Math.max(0, Math.min(last, to)));
    setSummed(!review);
    setDrawn('better');
  }
  const goToNextLapse = () => nextLapse && go(placeOf(nextLapse.step));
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
    n: goToNextLapse,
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
  const marks = (review?.turns ?? [])
    .filter(({ grade }) => grade === 'mistake' || grade === 'blunder')
    .map((turn) => ({ place: placeOf(stepOfNote(turn)), grade: turn.grade }));
  const view = game.view(game.toAct ?? bottom);
  const options = optionsOf(view);
  const badgeOf = (option: Option) => {
    const share = shareOf(option, opinions[place]);
    return [option.action === played && '✓', share >= LEAST_SHOWN && percent(share)].filter(Boolean).join(' ');
  };
  const plan = lines?.[drawn];
  // A plan has the board to itself.
  const offer: Offer = plan
    ? { options: options.filter(({ card }) => card), singledOut: plan[0]?.action }
    : { options, badgeOf, singledOut: played };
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
      offer={offer}
      plan={plan}
      playerOf={(each) => playerName(record, each)}
      keys={KEYS}
      tools={tools}
    >
      <h2>{game.result ? resultText(scenario, game.result) : `${scenario[view.side].name} decides`}</h2>
      {failure && <p role="alert">{failure}</p>}
      <Graph
        scenario={scenario}
        bottom={bottom}
        chances={chances}
        marks={marks}
        last={last}
        place={place}
        onPlace={go}
      />
      <p class="quiet position" role="status">
        Position {place + 1} of {frames.length}
        {chances.length > 0 && ` · ${scenario[bottom].name} to win: ${percent(chances[place])}`}
      </p>
      <div class="buttons steps">
        {moves.map(({ sign, name, to }) => (
          <button key={name} type="button" aria-label={name} title={name} onClick={() => go(to)}>
            {sign}
          </button>
        ))}
        <button type="button" onClick={() => setPlaying(!isPlaying)}>
          {isPlaying ? 'Pause' : 'Play'}
        </button>
      </div>
      {!wantsReview && (
        <button type="button" class="choice" onClick={() => setWantsReview(true)}>
          Review the battle
        </button>
      )}
      {wantsReview && !review && !failure && (
        <label class="quiet">
          Consul is going through the game <progress value={progress} />
        </label>
      )}
      {review && (
        <>
          <Turns
            scenario={scenario}
            turns={review.turns}
            current={isSummed ? undefined : graded}
            onTurn={(turn) => go(placeOf(stepOfNote(turn)))}
          />
          <div class="buttons steps">
            <button type="button" class="minor" aria-pressed={isSummed} onClick={() => setSummed(!isSummed)}>
              Skill and luck
            </button>
            <button type="button" class="minor choice" disabled={!nextLapse} onClick={goToNextLapse}>
              Next better plan
            </button>
          </div>
        </>
      )}
      {review && isSummed ? (
        <Summary scenario={scenario} review={review} bottom={bottom} />
      ) : (
        <>
          {graded && (
            <Graded scenario={scenario} turn={graded} shown={lapse} onLapse={({ step }) => go(placeOf(step))} />
          )}
          {lines ? (
            <Comparison lines={lines} drawn={drawn} onDraw={setDrawn} />
          ) : (
            <Preferences options={options} opinion={opinions[place]} played={played} />
          )}
        </>
      )}
    </Table>
  );
}
