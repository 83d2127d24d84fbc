// What every export says about itself, so that a program with none of this library can use it and check it.
import { HEXES, hexName } from '../../env/board/hex.ts';
import { CANDIDATE_LAYOUT } from '../../env/encodings/candidates.ts';
import { CHANNELS, SCALARS } from '../../env/encodings/planes-layout.ts';
import { TACTICS_LAYOUT } from '../../env/encodings/tactics.ts';
import { InputError } from '../../env/errors.ts';
import { createGame } from '../../env/game/game.ts';
import type { View } from '../../env/game/view.ts';
import { Rng } from '../../env/random.ts';
import { ACTION_COUNT, actionName, PLAY_CARD } from '../../env/state/actions.ts';
import { ENVIRONMENT_VERSION } from '../../env/version.ts';
import { inputPorts, OUTPUT_PORTS } from '../../models/export/lowering.ts';
import { type Encoding, inputWriter, targetFor } from '../../models/inputs.ts';
import type { Architecture, Model } from '../../models/model.ts';
import manifest from '../../package.json' with { type: 'json' };
import { builtIn } from '../../scenarios/built-in.ts';
import { DEFAULT_TEMPERATURE, networkAgent } from '../network.ts';

const EXPORT_FORMAT = 1;
const ACTION_NAMES = Array.from({ length: ACTION_COUNT }, (_, action) => actionName(action));

/** The name of each column of the inputs. */
const COLUMNS: Record<Encoding, object> = {
  tactics: { context: Object.keys(TACTICS_LAYOUT.context), rows: Object.keys(TACTICS_LAYOUT.row) },
  candidates: { context: Object.keys(CANDIDATE_LAYOUT.context), rows: Object.keys(CANDIDATE_LAYOUT.row) },
  planes: {
    context: [{ forEachOf: HEXES.map(hexName), columns: CHANNELS }, ...SCALARS],
    rows: [`action / ${ACTION_COUNT}`, 'hex', 'leader', ...ACTION_NAMES.slice(PLAY_CARD)],
  },
};

/** An export holds no network or features in the user's own code, so it takes only models that need none. */
export function checkExportable({ tfjs, features }: Architecture): void {
  if (tfjs) throw new InputError('A tfjs model cannot be exported. Write the network on the public operations.');
  if (features) throw new InputError(`A model with the features "${features.name}" cannot be exported.`);
}

export interface DescriptionOptions {
  name?: string;
  /** What the logits are meant to be divided by. */
  temperature?: number;
}

export function describeModel({ architecture }: Model, options: DescriptionOptions) {
  checkExportable(architecture);
  const { name = 'opponent', temperature = DEFAULT_TEMPERATURE } = options;
  const { encoding = 'candidates' } = architecture;
  return {
    format: EXPORT_FORMAT,
    environment: ENVIRONMENT_VERSION,
    version: manifest.version,
    name,
    temperature,
    encoding,
    inputs: inputPorts(architecture),
    outputs: OUTPUT_PORTS,
    columns: COLUMNS[encoding],
    actions: ACTION_NAMES,
  };
}

const SAMPLED_DECISIONS = ['card', 'order', 'move', 'target'];

/** The first decision of each of a few kinds in a random game, for the two sides in turn. */
function samplePositions(): View[] {
  const rng = new Rng(1);
  const game = createGame(builtIn('akragas'), { seed: 1, log: false });
  return SAMPLED_DECISIONS.map((kind, place) => {
    while (game.view().decision?.name !== kind || game.state.chooser !== place % 2)
      game.step(rng.pick(game.legalActions()));
    return game.look();
  });
}

/** Views, each with what `judge` says of it. */
export function viewVectors(model: Model) {
  const agent = networkAgent(model);
  return samplePositions().map((view) => ({ view, ...agent.judge(view) }));
}

/** The description of a graph, with test vectors in which every tensor is flat. */
export function describeGraph(model: Model, options: DescriptionOptions) {
  const description = describeModel(model, options);
  const { architecture } = model;
  const [write, target] = [inputWriter(architecture.encoding), targetFor(architecture)];
  const testVectors = viewVectors(model).map(({ view, actions, logits, value }) => {
    const rows = target.rows.subarray(0, write(view, target) * architecture.rowSize);
    return {
      actions,
      inputs: { context: [...target.context], rows: [...rows], owners: actions.map(() => 0) },
      outputs: { logits, value: [value] },
    };
  });
  return { ...description, testVectors };
}
