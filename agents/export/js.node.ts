import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { InputError } from '../../env/errors.ts';
import { ENVIRONMENT_VERSION } from '../../env/version.ts';
import type { Architecture, Model } from '../../models/model.ts';
import { makeModelFile } from '../../models/model-file.ts';
import { DEFAULT_TEMPERATURE, type NetworkOptions } from '../network.ts';

const EXPORT_FORMAT = 1;
/** The first line of every export, by which an earlier one is told from a file that must not be replaced. */
export const EXPORT_HEADING = '// An opponent for Commands & Colors: Ancients, exported by acies.';

/** An export holds no code of the user's, so it takes only models that need none. */
export function checkExportable({ tfjs, features }: Architecture): void {
  if (tfjs) throw new InputError('A tfjs model cannot be exported as js. Write the network on the public operations.');
  if (features) throw new InputError(`A model with the features "${features.name}" cannot be exported as js.`);
}

/** The source of one ES module with no imports, whose default export plays by the model. */
export async function exportJs(model: Model, options: NetworkOptions = {}): Promise<string> {
  const { name = 'opponent', temperature = DEFAULT_TEMPERATURE } = options;
  checkExportable(model.architecture);
  const root = dirname(createRequire(import.meta.url).resolve('acies/package.json'));
  const runtime = await readFile(join(root, 'dist', 'opponent-runtime.js'), 'utf8');
  const info = { format: EXPORT_FORMAT, environment: ENVIRONMENT_VERSION, name, temperature };
  return `${EXPORT_HEADING}
// opponent.act(view) gives a legal action for a view from game.view(side) or game.look(side).
export const info = ${JSON.stringify(info).replaceAll('<', '\\u003c')};
${runtime}
export const createOpponent = runtime.opponentMaker('${Buffer.from(makeModelFile(model)).toString('base64')}', info);
export default createOpponent();
`;
}
