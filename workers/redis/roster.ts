// Who is there, and what each of them can do.
import * as z from 'zod';
import { digest } from '../../env/fingerprint.node.ts';
import { ENVIRONMENT_VERSION } from '../../env/version.ts';
import manifest from '../../package.json' with { type: 'json' };
import { fingerprintOfBuild } from './build.ts';
import type { Connection } from './connection.ts';
import type { OwnFile } from './own-files.ts';
import { inboxOf, PREFIX, readAs, WORKER_LIFE_MS } from './wire.ts';

const ROSTER = `${PREFIX}:workers`;
const cardKey = (id: string) => `${PREFIX}:worker:${id}`;

/** Other versions read this too, in order to refuse it with a reason. So it is JSON, and may only grow. */
const cardSchema = z.object({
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
export type Card = z.output<typeof cardSchema>;

let build: string | undefined;

/** The version names the build after a "+", so that runs of every age pass over a worker on another. */
export function versions(): Pick<Card, 'environment' | 'version'> {
  build ??= fingerprintOfBuild();
  return { environment: ENVIRONMENT_VERSION, version: `${manifest.version}+${build}` };
}

/** Workers that can do the same things share a queue, so none ever takes a job that it must put back. */
export function queueFor(files: OwnFile[]): string {
  const { environment, version } = versions();
  return `queue-${digest([environment, version, ...files.map(({ fingerprint }) => fingerprint).sort()].join())}`;
}

export function announce({ batch }: Connection, card: Card): Promise<unknown> {
  return Promise.all([
    batch.set(cardKey(card.id), JSON.stringify(card), 'PX', WORKER_LIFE_MS),
    batch.sadd(ROSTER, card.id),
    batch.pexpire(ROSTER, WORKER_LIFE_MS),
  ]);
}

export function withdraw({ batch }: Connection, id: string): Promise<unknown> {
  return Promise.all([batch.del(cardKey(id), inboxOf(id)), batch.srem(ROSTER, id)]);
}

export async function readRoster({ redis }: Connection): Promise<Card[]> {
  const ids = await redis.smembers(ROSTER);
  const cards = ids.length > 0 ? await redis.mget(ids.map(cardKey)) : [];
  const gone = ids.filter((_, place) => cards[place] === null);
  if (gone.length > 0) await redis.srem(ROSTER, gone);
  return cards.flatMap((card) => readAs(cardSchema, () => JSON.parse(card ?? '')) ?? []);
}

/** Why a worker cannot take work that needs these files, if it cannot. */
export function refusalOf({ name, environment, version, files }: Card, needs: OwnFile[]): string | undefined {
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
