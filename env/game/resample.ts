import { compileBattle } from '../battle/compile.ts';
import { parseSide, SIDE_NAMES } from '../board/side.ts';
import { InputError } from '../errors.ts';
import { imagineRest } from '../play/machine.ts';
import type { Rng } from '../random.ts';
import { ENVIRONMENT_VERSION } from '../version.ts';
import { Game } from './game.ts';
import { View } from './view.ts';
import type { ViewJson } from './view-json.ts';

/** The quick form of a view, from either form. */
export function toView(view: View | ViewJson): View {
  if (view instanceof View) return view;
  // A view made by another copy of this library, such as the one inside an export, is read through its JSON.
  const json = (view as unknown as Partial<View> | undefined)?.toJSON?.() ?? view;
  if (!Array.isArray(json?.position) || !SIDE_NAMES.includes(json.side))
    throw new InputError('That is not a view. Get one from `game.view(side)`.');
  if (json.environment !== ENVIRONMENT_VERSION)
    throw new InputError(`The view is of environment ${json.environment}; this is environment ${ENVIRONMENT_VERSION}.`);
  const rebuilt = new View(compileBattle(json.scenario));
  if (json.position.length !== rebuilt.state.cells.length)
    throw new InputError("The view's position does not belong to its scenario.");
  rebuilt.seat = parseSide(json.side);
  rebuilt.state.cells.set(json.position);
  return rebuilt;
}

/** A game that the view could be of, with a guess at the other hand and dice and draws of its own. It keeps no log. */
export function resample(view: View | ViewJson, rng: Rng): Game {
  const { state: known, seat } = toView(view);
  const state = known.clone();
  imagineRest(state, seat, rng);
  return new Game(state);
}
