// Which workers are there, and what each of them can do.
import * as z from 'zod';
import { digest } from '../../env/fingerprint.node.ts';
import { ENVIRONMENT_VERSION } from '../../env/version.ts';
import manifest from '../../package.json' with { type: 'json' };
import { fingerprintOfBuild } from './build.ts';
import type { Connection } from './connection.ts';
import type { OwnFile } from './own-files.ts';
import { inboxOf, PREFIX, readAs, WORKER_LIFE_MS } from './wire.ts';

const REGISTRY = `${PREFIX}:workers`;
const infoKey = (id: string) => `${PREFIX}:worker:${id}`;

/** Other versions read this too, in order to refuse it with a reason. So it is JSON, and may only grow. */
const workerInfoSchema = z.object({
  id: z.string(),
  /** For messages: host and process. */
  name: z.string(),
  environment: z.number(),
  version: z.string(),
  queue: z.string(),
  threads: z.int().positive(),
  files: z.array(z.object({ name: z.string(), fingerprint: z.string() })),
  /** The tasks that it is working on. */
  busy: z.array(z.string()),
});
export type WorkerInfo = z.output<typeof workerInfoSchema>;

let build: string | undefined;

/** The version names the build after a "+", so that runs of every age pass over a worker on another. */
export function versions(): Pick<WorkerInfo, 'environment' | 'version'> {
  build ??= fingerprintOfBuild();
  return { environment: ENVIRONMENT_VERSION, version: `${manifest.version}+${build}` };
}

/** Workers that can do the same things share a queue, so none ever takes a job that it must put back. */
export function queueFor(files: OwnFile[]): string {
  const { environment, version } = versions();
  return `queue-${digest([environment, version, ...files.map(({ fingerprint }) => fingerprint).sort()].join())}`;
}

export function announce({ batch }: Connection, info: WorkerInfo): Promise<unknown> {
  return Promise.all([
    batch.set(infoKey(info.id), JSON.stringify(info), 'PX', WORKER_LIFE_MS),
    batch.sadd(REGISTRY, info.id),
    batch.pexpire(REGISTRY, WORKER_LIFE_MS),
  ]);
}

export function withdraw({ batch }: Connection, id: string): Promise<unknown> {
  return Promise.all([batch.del(infoKey(id), inboxOf(id)), batch.srem(REGISTRY, id)]);
}

export async function listWorkers({ redis }: Connection): Promise<WorkerInfo[]> {
  const ids = await redis.smembers(REGISTRY);
  const infos = ids.length > 0 ? await redis.mget(ids.map(infoKey)) : [];
  const gone = ids.filter((_, place) => infos[place] === null);
  if (gone.length > 0) await redis.srem(REGISTRY, gone);
  return infos.flatMap((info) => readAs(workerInfoSchema, () => JSON.parse(info ?? '')) ?? []);
}

/** Why a worker cannot take work that needs these files, if it cannot. */
export function refusalOf({ name, environment, version, files }: WorkerInfo, needs: OwnFile[]): string | undefined {
  const refused = (reason: string) => `The worker ${name} is refused: ${reason}.`;
  const ours = versions();
  if (environment !== ours.environment)
    return refused(`it has environment ${environment}, and the run has environment ${ours.environment}`);
  if (version !== ours.version) {
    const kind = version.split('+')[0] === manifest.version ? 'another build, ' : '';
    return refused(`it has ${kind}acies ${version}, and the run has ${ours.version}`);
  }
  const lacking = needs.filter((need) => !files.some(({ fingerprint }) => fingerprint === need.fingerprint));
  if (lacking.length === 0) return undefined;
  const differing = lacking.find((need) => files.some((file) => file.name === need.name));
  if (differing) return refused(`its ${differing.name} differs from the run's`);
  return refused(`it was not started with ${lacking.map((need) => `--plugin ${need.name}`).join(' ')}`);
}
