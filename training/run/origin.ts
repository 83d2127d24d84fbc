// Settings name files, and a file can change. These fingerprints say what a run was really given.
import { InputError } from '../../env/errors.ts';
import { digest, moduleFingerprint } from '../../env/fingerprint.node.ts';
import type { Model } from '../../models/model.ts';
import type { Battles } from '../battles/arena.ts';
import { mapOwnFiles, mapWeights } from '../queue/rewrite.ts';
import type { Settings } from '../settings.ts';
import type { Checkpoint } from './checkpoint.ts';

/** What a run's settings and battles do not show. */
export interface Origin {
  /** The fingerprints of the user's modules, by path. */
  modules: Record<string, string>;
  /** The fingerprint of the weights that `from` named. */
  from?: string;
  /** The steps at which the run was given a new length, and so new schedules. */
  lengthenedAt: number[];
}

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
export function contentsOf({ battles, origin, learner }: Checkpoint): Partial<Record<keyof Settings, string>> {
  const { set, opponents, code } = mapWeights(
    mapOwnFiles(battles, (file) => origin.modules[file] ?? file),
    weightsDigest,
  );
  const contents = {
    scenario: set.scenarios,
    plugin: set.plugins,
    // A network's file may lie wherever the package was installed.
    opponents: opponents?.map(({ who }) => (typeof who === 'object' && 'model' in who ? [who.model, who.code] : who)),
    from: origin.from,
    network: learner.model.architecture.graph ?? code?.network,
    features: code?.features,
    lead: code?.lead,
  };
  return Object.fromEntries(Object.entries(contents).map(([name, part]) => [name, digest(JSON.stringify([part]))]));
}
