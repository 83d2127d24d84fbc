import type { CardName, UnitType, ViewJson } from '../../env/index.ts';
import { cardTitle } from '../../env/index.ts';
import { ClassSign } from '../board/art.tsx';
import { UnitFigure } from '../board/figures.tsx';
import { CARDS } from '../words/cards.ts';
import { SIGNS } from './dice.tsx';
import type { Offer, Option } from './options.ts';

/** The pictures of the cards that do not go by sections: units, signs of a class, and faces of a die. */
const PICTURES: Partial<Record<CardName, (UnitType | number | 'helmet' | 'flag' | 'sword')[]>> = {
  'order-light-troops': ['LI', 0, 'LC'],
  'order-medium-troops': ['MI', 1, 'MC'],
  'order-heavy-troops': ['HI', 2, 'HC'],
  'order-mounted-troops': ['LC', 'HCH', 'EL'],
  'clash-of-shields': ['HI', 'sword', 'HI'],
  'counter-attack': ['flag', 'sword', 'flag'],
  'darken-the-sky': ['LB', 'LB', 'LS'],
  'double-time': ['WA', 'MI', 'WA'],
  'first-strike': ['sword'],
  'i-am-spartacus': ['sword', 'WA', 'helmet'],
  'line-command': ['HI', 'HI', 'HI'],
  'move-fire-move': ['LS', 'LBC', 'LI'],
  'mounted-charge': ['HC', 'HC', 'HC'],
  rally: ['AX', 'flag', 'helmet'],
};

function Picture({ card }: { card: CardName }) {
  const parts = PICTURES[card] ?? [];
  return (
    <svg viewBox="-60 -20 120 40" aria-hidden="true">
      {CARDS[card].sections?.map((text, place) => (
        <g key={place} class={text ? 'section chosen' : 'section'} transform={`translate(${37 * (place - 1)} 0)`}>
          <rect x={-17} y={-15} width={34} height={30} rx={3} />
          <text y={7}>{text}</text>
        </g>
      ))}
      {parts.map((part, place) => {
        const at = `translate(${37 * (place - (parts.length - 1) / 2)} 0)`;
        if (typeof part === 'number') return <ClassSign key={place} colour={part} transform={`${at} scale(2)`} />;
        if (part in SIGNS) return <path key={place} class="figure" d={SIGNS[part]} transform={`${at} scale(1.5)`} />;
        return <UnitFigure key={place} type={part as UnitType} transform={`${at} scale(0.92)`} />;
      })}
    </svg>
  );
}

export function CardFace({ card }: { card: CardName }) {
  return (
    <>
      <strong>{cardTitle(card)}</strong>
      <Picture card={card} />
      <small>{CARDS[card].text}</small>
    </>
  );
}

interface HandProps {
  view: ViewJson;
  offer: Offer;
  onPoint?(option?: Option): void;
}

export function Hand({
  view: { hand: cards, side, scenario },
  offer: { options, choose, badgeOf, singledOut },
  onPoint,
}: HandProps) {
  return (
    <section class={`hand ${side} ${options.some(({ card }) => card) ? 'open' : ''}`} aria-label="Hand">
      <h3>{scenario[side].name}</h3>
      {cards.map((card, place) => {
        const option = options.find((each) => each.card === card);
        const badge = option && badgeOf?.(option);
        return (
          <button
            key={`${card} ${place - cards.indexOf(card)}`}
            type="button"
            class={`card ${option ? 'legal' : ''} ${option && option.action === singledOut ? 'singled' : ''}`}
            disabled={!option || !choose}
            data-choice={choose && option?.text}
            onClick={() => {
              onPoint?.();
              if (option) choose?.(option);
            }}
            onPointerEnter={() => onPoint?.(option)}
            onFocus={() => onPoint?.(option)}
            onPointerLeave={() => onPoint?.()}
            onBlur={() => onPoint?.()}
          >
            <CardFace card={card} />
            {badge && <span class="badge">{badge}</span>}
          </button>
        );
      })}
    </section>
  );
}
