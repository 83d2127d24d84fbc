// A state as bytes: a header, any scripted dice, then the cells, all as 16-bit numbers.
import { compileBattle } from '../battle/compile.ts';
import { perBattle } from '../battle/per-battle.ts';
import type { Side } from '../board/side.ts';
import { InputError } from '../errors.ts';
import { environmentOf, isKnownEnvironment, scenariosOfSave } from '../migrations/migrate.ts';
import { deriveSeed } from '../random.ts';
import type { Scenario } from '../scenario.ts';
import { cellCount, State } from '../state/state.ts';
import { ENVIRONMENT_VERSION } from '../version.ts';

const SAVE_FORMAT = 1;
const [FORMAT, ENVIRONMENT, CHECKSUM, BATTLE, ASK_ALWAYS, DICE, HEADER] = [0, 1, 2, 3, 4, 5, 6];

/** The same for scenarios that set out the same pieces and cards under the same rules. */
const fingerprint = perBattle((battle) => {
  const outline = [
    battle.profiles.map(({ type, startHex }) => type + startHex),
    battle.terrain.map(({ name }) => name),
    battle.armies.map(({ hand }) => hand),
    battle.deck,
    [...battle.rules.values()].map(({ rule }) => rule),
  ];
  return deriveSeed(0, outline.join()) & 0x7fff;
});

function checksum(words: Int16Array, from = CHECKSUM + 1, seed = 0): number {
  let sum = seed;
  for (let at = from; at < words.length; at++) sum = (Math.imul(sum, 31) + words[at]) | 0;
  return (sum << 16) >> 16;
}

/** Ends the position in a view's JSON, so that one which was edited, or is another battle's or side's, is noticed. */
export function sealOf({ battle, cells }: State, side: Side): number {
  return checksum(cells, 0, 2 * fingerprint(battle) + side);
}

export function saveState(state: State): Uint8Array {
  const { scriptedDice, cells } = state;
  const words = new Int16Array(HEADER + scriptedDice.length + cells.length);
  words.set([
    SAVE_FORMAT,
    environmentOf(state.battle.scenario),
    0,
    fingerprint(state.battle),
    Number(state.askAlways),
    scriptedDice.length,
  ]);
  words.set(scriptedDice, HEADER);
  words.set(cells, HEADER + scriptedDice.length);
  words[CHECKSUM] = checksum(words);
  return new Uint8Array(words.buffer);
}

export function loadState(scenario: Scenario, bytes: Uint8Array): State {
  compileBattle(scenario);
  if (!(bytes instanceof Uint8Array)) throw new InputError('A saved game is the Uint8Array that `game.save()` gives.');
  const words = new Int16Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 1);
  if (bytes.length % 2 !== 0 || words.length < HEADER || words[CHECKSUM] !== checksum(words) || words[FORMAT] < 1)
    throw new InputError('These bytes are not a saved game, or they are damaged.');
  if (words[FORMAT] !== SAVE_FORMAT || !isKnownEnvironment(words[ENVIRONMENT])) {
    throw new InputError(
      `The game was saved in format ${words[FORMAT]} of environment ${words[ENVIRONMENT]}; ` +
        `this is format ${SAVE_FORMAT} of environment ${ENVIRONMENT_VERSION}.`,
    );
  }
  const cells = words.subarray(HEADER + words[DICE]);
  const battle = scenariosOfSave(scenario, words[ENVIRONMENT])
    .map(compileBattle)
    .find((each) => words[BATTLE] === fingerprint(each) && cells.length === cellCount(each));
  if (!battle) throw new InputError(`The saved game is not one of ${scenario.name} with these rules.`);
  const state = new State(battle);
  state.cells.set(cells);
  state.askAlways = words[ASK_ALWAYS] === 1;
  if (words[DICE] > 0) state.scriptedDice = Array.from(words.subarray(HEADER, HEADER + words[DICE]));
  return state;
}
