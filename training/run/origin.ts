// Settings name files, and a file can change. These fingerprints say what a run was really given.
import { InputError } from '../../env/errors.ts';
import { digest, moduleFingerprint } from '../../env/fingerprint.node.ts';
import type { Model } from '../../models/model.ts';
import { mapOwnFiles, mapWeights } from '../../workers/rewrite.ts';
import type { Battles } from '../learner.ts';
import type { Settings } from '../settings.ts';
import type { Checkpoint, Origin } from './checkpoint-content.ts';

const weightsDigest = ({ buffer, byteOffset, byteLength }: Float32Array) =>
  digest(new Uint8Array(buffer, byteOffset, byteLength));

async function moduleFingerprints(battles: Battles): Promise<Origin['modules']> {
  const modules: Origin['modules'] = {};
  const files: string[] = [];
  mapOwnFiles(battles, (file) => files[files.push(file) - 1]);
  for (const file of files) modules[file] = await moduleFingerprint(file);
  return modules;
}

export async function originOf({ from }: Settings, battles: Battles, { weights }: Model): Promise<Origin> {
  return { modules: await moduleFingerprints(battles), from: from && weightsDigest(weights), lengthenedAt: [] };
}

/** Throws if a module has changed. One that has no fingerprint yet is taken as it is now. */
export async function checkModules({ battles, origin }: Checkpoint): Promise<void> {
  for (const [file, fingerprint] of Object.entries(await moduleFingerprints(battles))) {
    origin.modules[file] ??= fingerprint;
    if (origin.modules[file] !== fingerprint)
      throw new InputError(
        `${file}, or a file that it imports, has changed since the run began. Put it back, or start a new run with --from.`,
      );
  }
}

/** By setting, a fingerprint of what it named. Two runs with equal settings are alike only if these are equal too. */
export function contentsOf({ battles, origin, learner }: Checkpoint): Record<string, string> {
  const { set, code, ...loaded } = mapWeights(
    mapOwnFiles(battles, (file) => origin.modules[file] ?? file),
    weightsDigest,
  );
  const network = learner.model.architecture.graph ?? code?.network;
  const contents = { ...loaded, ...code, network, scenario: set.scenarios, plugin: set.plugins, from: origin.from };
  // A model or a folder counts by what it holds, wherever it lies.
  const withoutPlaces = (key: string, value: unknown) =>
    key === 'folder' ? undefined : Object(value).model ? { ...Object(value), file: undefined } : value;
  const given = Object.entries(contents).filter(([, part]) => part !== undefined);
  return Object.fromEntries(given.map(([name, part]) => [name, digest(JSON.stringify([part], withoutPlaces))]));
}
