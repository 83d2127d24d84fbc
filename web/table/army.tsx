import type { EventOf } from '../../env/event-text.ts';
import { cardTitle, type SideName } from '../../env/index.ts';
import { counted } from '../../env/text.ts';
import { Icon } from '../board/art.tsx';
import { CARDS } from '../words/cards.ts';
import { counterLines } from '../words/rules.ts';
import type { Scene } from './scene.ts';

const MOST_DRAWN = 12;

/** One side's name, banners, last card and what its special rules are counting. */
export function Army({ scene: { view, events }, side, player }: { scene: Scene; side: SideName; player?: string }) {
  const { name, banners: target } = view.scenario[side];
  const won = view.banners[side];
  const played = events.findLast((event): event is EventOf<'card'> => event.type === 'card' && event.side === side);
  const { size, known } = view.opponentHand;
  const waiting = view.waiting.filter((piece) => piece.side === side);
  return (
    <section class={`army ${side} ${view.active === side && !view.result ? 'active' : ''}`}>
      <h2>{name}</h2>
      {player && <span class="player">{player}</span>}
      <span class="banners" role="img" aria-label={`${won} of ${target} banners`}>
        {Array.from({ length: target > MOST_DRAWN ? 0 : target }, (_, place) => (
          <Icon key={place} reach={10}>
            <path class={place < won ? 'won' : ''} d="M-6-8H6V8L0 4-6 8z" />
          </Icon>
        ))}
        <b>
          {won} / {target}
        </b>
      </span>
      <span class="notes">
        {counterLines(view, side).map((line) => (
          <span key={line}>{line}</span>
        ))}
        {waiting.length > 0 && <span>Off the field: {waiting.map(({ name, type }) => name ?? type).join(', ')}</span>}
        {side !== view.side && (
          <span>
            {counted(size, 'card')}
            {known.length > 0 && `, with ${known.map(cardTitle).join(', ')}`}
          </span>
        )}
        {played && (
          <span class="played" title={CARDS[played.actsAs ?? played.card].text}>
            {!(view.active === side && view.card) && 'Last: '}
            {cardTitle(played.card)}
            {played.actsAs && ` as ${cardTitle(played.actsAs)}`}
          </span>
        )}
      </span>
    </section>
  );
}
