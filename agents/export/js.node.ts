import { PROTOCOL_VERSION } from '../../guest/index.ts';
import type { Model } from '../../models/model.ts';
import { makeModelFile } from '../../models/model-file.ts';
import { loadPlugins } from '../../scenarios/plugins.ts';
import { checkStrength, type Strength } from '../search/index.ts';
import { strengthFor } from '../search/opponent.ts';
import { describeModel, viewVectors } from './description.ts';
import { EXPORT_HEADING } from './heading.ts';
import { protocolTypes } from './protocol-types.ts';

export interface JsOptions extends Omit<Strength, 'maxMs'> {
  name?: string;
  /** Files of rules, which the export takes in with all that they import. */
  plugins?: string[];
}

/** As source that is safe inside a `<script>` too. */
const literal = (value: unknown) => JSON.stringify(value).replaceAll('<', '\\u003c');

async function runtimeWith(plugins: string[]): Promise<string> {
  if (plugins.length === 0) return (await import('../../dist/opponent-runtime.text.js')).default;
  const files = await loadPlugins(plugins);
  const { bundlePlugins } = await import('./bundle.node.ts');
  const { default: runtime } = await import('../../dist/opponent-runtime-plugins.text.js');
  return `${runtime}\n${await bundlePlugins(files)}`;
}

/** The source of one ES module with no imports, whose default export plays by the model at the given strength. */
export async function exportJs(model: Model, options: JsOptions = {}): Promise<string> {
  const { plugins = [], level, search, simulations, ms, temperature } = options;
  const strength = strengthFor(model, { level, search, simulations, ms, temperature });
  checkStrength(strength);
  // The description may need an observation from a plug-in.
  const runtime = await runtimeWith(plugins);
  const info = {
    ...describeModel(model, options),
    protocol: PROTOCOL_VERSION,
    strength,
    ...(model.architecture.value && { network: 'value' }),
  };
  return `${EXPORT_HEADING}
// opponent.act(view) gives a legal action for a view from game.view(side) or game.look(side).
export const info = ${literal(info)};
export const testVectors = ${literal(viewVectors(model))};
${runtime}
export const { BUILT_IN_IDS, createGame, loadScenario, parseScenario } = runtime;
export const { createGuest, createOpponent } = runtime.withModel('${Buffer.from(makeModelFile(model)).toString('base64')}', info);
export default createOpponent();
`;
}

/** The type declarations of that module, which have no imports either. */
export async function exportJsTypes(): Promise<string> {
  const declared = (await import('./opponent.d.mts?text')).default;
  return `${EXPORT_HEADING}\n${declared.replace(/^import .*$/m, '').trim()}\n\n${protocolTypes()}`;
}
