// Which files an export is, and where they go.

import { existsSync, statSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { exportOnnx, exportTfjs } from '../agents/export/graphs.node.ts';
import { EXPORT_HEADING } from '../agents/export/heading.ts';
import { exportJs, exportJsTypes, type JsOptions } from '../agents/export/js.node.ts';
import { AGENT_NAMES, resolveAgent } from '../agents/names.node.ts';
import { InputError } from '../env/errors.ts';
import { allObservations } from '../env/observations/registry.ts';
import { WEIGHTS_FILE } from '../models/export/graph-model.ts';
import { loadModel, shippedFile } from '../models/load.node.ts';
import type { Model } from '../models/model.ts';
import { loadPlugins } from '../scenarios/plugins.ts';
import { type OwnFile, writeOwnFiles } from './own-file.ts';

export interface ExportOptions {
  format?: keyof typeof FORMATS;
  out?: string;
  temperature?: number;
  plugin?: string[];
}

interface Format {
  /** What follows `opponent` where no name is given. */
  ending: string;
  files(out: string, model: Model, options: JsOptions): OwnFile[] | Promise<OwnFile[]>;
}

const isFolder = (path: string) => /[/\\]$/.test(path) || (existsSync(path) && statSync(path).isDirectory());

const FORMATS = {
  js: {
    ending: '.mjs',
    files: async (out, model, options) => [
      { file: out, contents: await exportJs(model, options), heading: EXPORT_HEADING },
      { file: out.replace(/(?:\.(m?)js)?$/, '.d.$1ts'), contents: await exportJsTypes(), heading: EXPORT_HEADING },
    ],
  },
  onnx: {
    ending: '.onnx',
    files(out, model, options) {
      const { bytes, json } = exportOnnx(model, options);
      return [
        // The fields for the IR version and the producer.
        { file: out, contents: bytes, heading: '\x08\x07\x12\x05acies' },
        { file: `${out}.json`, contents: json, heading: '{"acies":' },
      ];
    },
  },
  tfjs: {
    ending: '-tfjs',
    files(out, model, options) {
      const { json, weights } = exportTfjs(model, options);
      const file = extname(out) === '.json' ? out : join(out, 'model.json');
      // Weights have no mark of their own, but belong to the model.json beside them.
      const hasOwner = Boolean(statSync(file, { throwIfNoEntry: false })?.size);
      return [
        { file, contents: json, heading: '{"generatedBy":"acies"' },
        { file: join(dirname(file), WEIGHTS_FILE), contents: weights, heading: hasOwner ? '' : undefined },
      ];
    },
  },
} satisfies Record<string, Format>;

async function networkNamed(typed: string) {
  if (existsSync(typed) && !AGENT_NAMES.includes(typed)) return { model: await loadModel(typed), file: typed };
  const spec = await resolveAgent(typed);
  if (spec.kind !== 'network') throw new InputError(`${typed} is not a network, so it cannot be exported.`);
  const { model, file = typed, level, search, simulations, ms, temperature } = spec;
  return { model, file, level, search, simulations, ms, temperature };
}

/** Exports the network that a name stands for: by default beside its file, or here if it is a shipped one. */
export async function writeExport(typed: string, options: ExportOptions = {}) {
  const { format = 'js', plugin: plugins } = options;
  const { model, file, ...strength } = await networkNamed(typed);
  if (format !== 'js' && (strength.level || strength.search || strength.simulations || strength.ms))
    throw new InputError(`The format ${format} holds only a network. For levels or search, use --format js.`);
  if (
    format !== 'js' &&
    plugins &&
    allObservations().some(({ name }) => name === (model.architecture.encoding ?? 'candidates'))
  )
    throw new InputError(`The format ${format} holds only a network. For the rules of plug-ins, use --format js.`);
  if (options.temperature !== undefined && (strength.temperature ?? options.temperature) !== options.temperature)
    throw new InputError(`${typed} has a temperature already, and --temperature gives another.`);
  await loadPlugins(plugins ?? []);

  const isShipped = file === shippedFile('general') || file === shippedFile('consul');
  const usualName = (isShipped ? typed.split(':')[0].trim().toLowerCase() : 'opponent') + FORMATS[format].ending;
  const { out: given } = options;
  const folder = given ?? (isShipped ? '.' : isFolder(file) ? file : dirname(file));
  const out = given !== undefined && (format === 'tfjs' || !isFolder(given)) ? given : join(folder, usualName);

  const temperature = options.temperature ?? strength.temperature;
  const name = basename(out, extname(out));
  const files = await FORMATS[format].files(out, model, { ...strength, temperature, name, plugins });
  await writeOwnFiles(files, 'export');
  const bytes = files.reduce((total, { contents }) => total + Buffer.byteLength(contents), 0);
  return { out, format, files: files.map((each) => each.file), bytes };
}
