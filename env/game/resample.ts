import { compileBattle } from '../battle/compile.ts';
import { parseSide, SIDE_NAMES } from '../board/side.ts';
import { InputError } from '../errors.ts';
import { isKnownEnvironment, migrateScenario } from '../migrations/migrate.ts';
import { imagineRest } from '../play/machine.ts';
import type { Rng } from '../random.ts';
import { ENVIRONMENT_VERSION } from '../version.ts';
import { Game } from './game.ts';
import { refuseAtRoll } from './legal.ts';
import { sealOf } from './saved.ts';
import { View } from './view.ts';
import { editedKey, type ViewJson } from './view-json.ts';

/** The quick form of a view, from either form. */
export function toView(view: View | ViewJson): View {
  if (view instanceof View) return view;
  // A view made by another copy of this library, such as the one inside an export, is read through its JSON.
  const json = typeof Object(view).toJSON === 'function' ? (view as unknown as View).toJSON() : view;
  if (!Array.isArray(json?.position) || !SIDE_NAMES.includes(json.side))
    throw new InputError('That is not a view. Get one from `game.view(side)`.');
  if (!isKnownEnvironment(json.environment))
    throw new InputError(
      `The view is of environment ${JSON.stringify(json.environment)}; this is environment ${ENVIRONMENT_VERSION}.`,
    );
  const rebuilt = new View(compileBattle(migrateScenario(json.scenario, json.environment)));
  const { state } = rebuilt;
  if (json.position.length !== state.cells.length + 1)
    throw new InputError("The view's position does not belong to its scenario.");
  rebuilt.seat = parseSide(json.side);
  const isNumbers = json.position.every(Number.isInteger);
  if (isNumbers) state.cells.set(json.position.slice(0, -1));
  if (!isNumbers || json.position.at(-1) !== sealOf(state, rebuilt.seat))
    throw new InputError("The view's position has been changed, or does not belong to its scenario and side.");
  const edited = editedKey(json, state, rebuilt.seat);
  if (edited)
    throw new InputError(
      `The view's "${edited}" has been edited, which would have no effect: a view is read from its "position". ` +
        'To ask about a position of your own, send it to a guest with "advise".',
    );
  return rebuilt;
}

/** A game that the view could be of, with a guess at the other hand and dice and draws of its own. It keeps no log. */
export function resample(view: View | ViewJson, rng: Rng): Game {
  const { state: known, seat } = toView(view);
  refuseAtRoll(known, 'its view cannot be resampled');
  const state = known.clone();
  imagineRest(state, seat, rng);
  return new Game(state);
}
