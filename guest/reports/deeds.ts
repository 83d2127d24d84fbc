// Reports of what one of the player's pieces does, which may also show that it was ordered.

import { hexNamed, type Piece, placeNamed } from '../../env/battle/profile.ts';
import { CARD_NAMES } from '../../env/board/cards.ts';
import { hexName } from '../../env/board/hex.ts';
import { NONE } from '../../env/board/side.ts';
import { InputError } from '../../env/errors.ts';
import type { ReportOf } from '../protocol/messages.ts';
import { type Script, withChoice, withOrder } from '../turn/script.ts';
import { Stop } from '../turn/stop.ts';
import { isHeldUp, whyNoAttack, whyNoMove } from './causes.ts';
import { takeLeg, withJourney } from './legs.ts';
import { type Offer, offersAt } from './offers.ts';
import { followMove, waypoints } from './path.ts';
import { silentStops } from './silence.ts';

type Deed = ReportOf<'move' | 'attack'>;

function playersPiece({ state, script }: Stop, name: string, isLeader = false): Piece {
  const piece = isLeader ? state.leaderAt(hexNamed(name)) : state.pieceAt(hexNamed(name));
  if (piece === NONE) throw new InputError(`There is no ${isLeader ? 'leader' : 'piece'} on ${name}.`);
  if (state.sideOf(piece) === script.bot) throw new InputError(`The piece on ${name} is the bot's.`);
  return piece;
}

/** The stop as it is, and as it would be if the player's card had ordered the piece too. */
export function* withAndWithoutOrder(stop: Stop, piece: Piece): Generator<Stop> {
  const { state, script } = stop;
  yield stop;
  if (state.active !== script.bot && state.playedCard !== NONE && !script.ordered.includes(piece))
    yield new Stop(withOrder(script, piece));
}

function cannotOrder({ state, script }: Stop, piece: Piece): string {
  const where = (each: Piece) => (state.isOnBoard(each) ? hexName(state.hexOf(each)) : 'a piece now gone');
  const others = script.ordered.length > 0 ? ` as well as ${script.ordered.map(where).join(', ')}` : '';
  return `The card ${CARD_NAMES[state.playedCard]} cannot order ${where(piece)}${others}.`;
}

/** Why the piece cannot do the deed, if that can be told. `reachable` is what it could do instead. */
function whyRefused(stop: Stop, piece: Piece, deed: Deed, reachable: string[]): string | undefined {
  const { state, script } = stop;
  const isOwnTurn = state.active !== script.bot && state.playedCard !== NONE;
  const ordered = isOwnTurn && !state.isOrdered(piece) ? new Stop(withOrder(script, piece)) : stop;
  if (reachable.length === 0 && (!isOwnTurn || isHeldUp(stop, deed))) return undefined;
  if (ordered.need === 'misfit') return cannotOrder(stop, piece);
  const verb = deed.type === 'move' ? 'move to' : 'attack';
  const cause = (deed.type === 'move' ? whyNoMove : whyNoAttack)(ordered.state, piece, placeNamed(deed.to));
  const instead = reachable.length > 0 ? ` It can ${verb} ${reachable.join(', ')}.` : '';
  return `The piece on ${deed.from} cannot ${verb} ${deed.to}: ${cause}.${instead}`;
}

function takeMove(offer: Offer, move: ReportOf<'move'>): Script {
  const script = followMove(offer, move);
  const mayGoOn = waypoints(offer.stop.state, [placeNamed(move.to)]).length > 0;
  return mayGoOn ? withJourney(script, offer.stop, (move.path ?? [move.to]).map(placeNamed), false) : script;
}

export function takeDeed(stop: Stop, deed: Deed): Script | undefined {
  const piece = playersPiece(stop, deed.from, deed.type === 'move' && deed.leader);
  const reachable = new Set<string>();
  const routeChoices = new Set<Stop>();
  let volley: Offer | undefined;
  for (const start of withAndWithoutOrder(stop, piece)) {
    for (const later of silentStops(start, deed)) {
      for (const offer of offersAt(later, piece)) {
        const { report } = offer;
        if (report.type !== deed.type || offer.stop.state.piece !== piece) continue;
        if (deed.type === 'move') routeChoices.add(offer.stop);
        if (report.to !== deed.to) reachable.add(report.to);
        else if (deed.type === 'move') return takeMove(offer, deed);
        else if ('volley' in report === Boolean(deed.volley)) return withChoice(offer.stop.script, offer.choice);
        else if (deed.volley === undefined) volley ??= offer;
      }
    }
  }
  for (const start of routeChoices) {
    const script = deed.type === 'move' && takeLeg(start, [], deed);
    if (script) return script;
  }
  // Unless it is called a volley, it is one only if it can be nothing else.
  if (volley) return withChoice(volley.stop.script, volley.choice);
  const reason = whyRefused(stop, piece, deed, [...reachable]);
  if (reason) throw new InputError(reason);
  return undefined;
}

export function takeOrder(stop: Stop, order: ReportOf<'order'>): Script | undefined {
  const { state, script } = stop;
  const piece = playersPiece(stop, order.hex, order.leader);
  if (state.active === script.bot || state.playedCard === NONE) return undefined;
  for (const start of withAndWithoutOrder(stop, piece))
    for (const later of silentStops(start, order))
      if (later.need === 'player' && later.state.isOrdered(piece))
        return later.inferred?.includes(piece) ? withOrder(later.script, piece) : later.script;
  throw new InputError(cannotOrder(stop, piece));
}
