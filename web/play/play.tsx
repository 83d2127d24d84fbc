import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { resultText, rollText } from '../../env/event-text.ts';
import { forecast, type GameRecord } from '../../env/index.ts';
import { counted } from '../../env/text.ts';
import { saveRecord } from '../files.ts';
import { keepPace, recallPace, type SavedGame } from '../storage.ts';
import { CardFace } from '../table/card.tsx';
import { Dice } from '../table/dice.tsx';
import { useKeys } from '../table/keys.ts';
import type { Offer } from '../table/options.ts';
import { Table } from '../table/table.tsx';
import { botOf } from '../thinker/start.ts';
import { disarmingMoves } from '../words/meanings.ts';
import { otherSide, percent } from '../words/names.ts';
import { opponentName, verdictOf } from '../words/players.ts';
import { Asking } from './asking.tsx';
import { useFocusOnChoices } from './focus.ts';
import { Match } from './match.ts';

const PACES = { Slow: 1.7, Normal: 1, Fast: 0.4, Instant: 0 };
export const KEYS =
  'Tab goes through the choices, the arrow keys walk the board, and Enter picks. D finishes a step or declines, U or Escape takes back, and H gives a hint.';

interface Props {
  saved: SavedGame;
  /** The user's own, if that is the opponent. */
  model?: Uint8Array;
  onSave(game: SavedGame): void;
  onReview(record: GameRecord): void;
}

function offerOf(match: Match): Offer {
  if (match.status !== 'asking') return { options: [] };
  const { look, options, hinted } = match;
  const others = match.reselections.filter(
    ({ hex }) => hex !== match.scene.view.decision?.piece && !options.some((option) => option.hex === hex),
  );
  const disarming = disarmingMoves(look);
  return {
    options: [...options, ...others],
    choose: (option) => match.choose(option),
    singledOut: hinted,
    badgeOf(option) {
      if (option.verb === 'attack') return percent(forecast(look, option.hex as string).roll.hit);
      if (disarming.includes(option.action)) return 'No attack';
      if (!option.card) return undefined;
      return option.action === hinted ? 'Hint' : match.reachOf(option)?.length === 0 ? 'Orders nobody' : undefined;
    },
  };
}

/** The enemy's card, or the dice, held up while they are news. */
function Spotlight({ match }: { match: Match }) {
  const { view, events } = match.scene;
  const last = match.status === 'showing' ? events.at(-1) : undefined;
  if (last?.type === 'card' && last.side !== match.side)
    return (
      <div class={`spotlight card ${last.side}`}>
        <CardFace card={last.card} />
        {/left|right/.test(last.card) && (
          <small>
            <i>As the enemy sees it.</i>
          </small>
        )}
      </div>
    );
  if (last?.type !== 'roll') return null;
  return (
    <div class="spotlight tray" key={events.length}>
      <Dice faces={last.faces} />
      <span>{rollText(view.scenario, last)}</span>
    </div>
  );
}

export function Play({ saved, model, onSave, onReview }: Props) {
  const [, redraw] = useState({});
  const pace = useRef(
    recallPace() ?? (matchMedia('(prefers-reduced-motion: reduce)').matches ? PACES.Instant : PACES.Normal),
  );
  const { side, opponent } = saved;
  const [match] = useState(() => {
    const host = { changed: () => redraw({}), save: onSave, pace: () => pace.current };
    return new Match(saved, botOf(saved, model), host);
  });
  useLayoutEffect(() => {
    match.begin();
    return () => match.close();
  }, [match]);
  const offer = useMemo(() => offerOf(match), [match.scene, match.status, match.hint]);
  const finish = offer.options.find(({ text }) => text === 'done' || text === 'decline');
  useKeys({
    h: () => match.askHint(),
    u: () => match.undo(),
    escape: () => match.undo(),
    d: () => finish && match.choose(finish),
  });
  useFocusOnChoices(match.status === 'asking' ? match.scene : match.status === 'over');

  const { scenario, result, active, banners } = match.scene.view;
  const enemy = scenario[otherSide(side)].name;
  const verdict = verdictOf(result, side);
  const tools = (
    <>
      <label>
        <span>Pace</span>{' '}
        <select
          value={pace.current}
          onChange={({ currentTarget }) => {
            pace.current = Number(currentTarget.value);
            keepPace(pace.current);
          }}
        >
          {Object.entries(PACES).map(([name, factor]) => (
            <option key={name} value={factor}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <button type="button" onClick={() => saveRecord(match.record)}>
        Save record
      </button>
    </>
  );
  return (
    <Table
      scene={match.scene}
      bottom={side}
      offer={offer}
      playerOf={(each) => (each === side ? 'You' : opponentName(opponent))}
      reachOf={(card) => match.reachOf(card)}
      plan={match.status === 'asking' ? match.hint?.steps : undefined}
      keys={KEYS}
      tools={tools}
      overlay={match.status === 'over' ? <div class="spotlight verdict">{verdict}</div> : <Spotlight match={match} />}
    >
      {match.failure ? (
        <p role="alert">The game has stopped: {match.failure} Reload the page to go on from here.</p>
      ) : match.status === 'asking' ? (
        <Asking match={match} />
      ) : match.status === 'over' && result ? (
        <>
          <h2 aria-live="polite">{resultText(scenario, result)}</h2>
          <p>
            You took {counted(banners[side], 'banner')}, and {enemy} took {banners[otherSide(side)]}.
          </p>
          <div class="buttons">
            <button type="button" class="choice" onClick={() => onReview(match.record)}>
              Review the battle
            </button>
          </div>
          <p class="quiet">Consul grades each turn, shows better plans, and tells skill from luck.</p>
        </>
      ) : (
        <>
          <h2>{active === side ? 'Your turn' : `${enemy}’s turn`}</h2>
          <p class="waiting">
            {match.status === 'responding'
              ? `${enemy} decides how to meet the attack`
              : match.status === 'thinking'
                ? `${enemy} is thinking`
                : 'Watch the field'}
          </p>
        </>
      )}
    </Table>
  );
}
