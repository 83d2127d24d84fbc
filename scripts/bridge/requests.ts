// What the Python client may ask for, under the names that its users typed. The client numbers the objects that it
// holds here: `id` is the one that is asked, and `into` the one to be made.
import * as z from 'zod';
import { InputError } from '../../env/errors.ts';
import { MOST_OPPONENTS } from '../../env/gym/options.ts';
import { MAX_TURNS } from '../../evaluation/limits.ts';

const MOST_GAMES = 16_384;

const names = z.union(
  [z.string().transform((name) => [name]), z.array(z.string())],
  'expected a name or a list of them',
);
const side = z.enum(['south', 'north']);
const SEED_ERROR = 'expected a whole number from 0 up';
const seed = z.int(SEED_ERROR).min(0, SEED_ERROR);
const action = z.union([z.number(), z.string()], 'expected a number or its text');
const dice = z.array(z.union([z.string(), z.number()]));
const [id, into, slot] = [z.int(), z.int(), z.int()];
/** Where relative paths start. */
const folder = z.string();

const battle = { folder, with_rules: names, without_rules: names, plugins: names };
const encoded = { encoding: z.string(), features: z.string().nullable() };
const call = <Name extends string, Shape extends z.ZodRawShape>(name: Name, shape: Shape) =>
  z.object({ call: z.literal(name), ...shape });

const moves = [
  call('step', { action }),
  call('step_until_roll', { action }),
  call('take_outcome', { dice }),
  call('roll_dice', {}),
  call('fork', { seed }),
] as const;
export const moveSchema = z.discriminatedUnion('call', moves);
export type Move = z.output<typeof moveSchema>;

export const requestSchema = z.discriminatedUnion('call', [
  call('open', {
    into,
    scenario: names,
    ...battle,
    num_envs: z.int().min(1).max(MOST_GAMES),
    ...encoded,
    opponent: names.pipe(z.array(z.string()).min(1, 'the list is empty').max(MOST_OPPONENTS)).nullable(),
    side: z.enum([...side.options, 'alternate']).nullable(),
    max_turns: z.int().min(1).max(MAX_TURNS).nullable(),
    max_episode_steps: z.int().min(1).nullable(),
    hide_forced_moves: z.boolean(),
    autoreset: z.enum(['same-step', 'next-step', 'disabled']),
    seed,
    worker: z.int().min(0),
    workers: z.int().min(1),
  }),
  call('reset', {
    id,
    seed: z.union([seed, z.array(seed.nullable())], `${SEED_ERROR}, or a list with one for each game`).nullable(),
    only: z.array(z.boolean()).nullable(),
  }),
  call('check', { id, actions: z.array(z.number()) }),
  call('current', { id }),
  call('restore', { id, saved: z.string() }),
  call('put', { id, saves: z.array(z.string()), games: z.array(z.int().nullable()), is_trial: z.boolean() }),
  call('resample', { id, seed }),
  call('seed', { id, slot }),
  call('game', { id, slot, into }),

  call('new_game', { into, scenario: z.string(), ...battle, seed, dice, ask_always: z.boolean() }),
  call('restore_game', { into, saved: z.string() }),
  call('replay', { into, folder, record: z.unknown(), steps: z.int().min(0).nullable() }),
  call('move', { id, move: moveSchema, into: into.optional() }),
  call('guess', { id, into, side: side.nullable(), seed }),
  call('outcomes', { id }),
  call('record', { id }),
  call('history', { id, side: side.nullable() }),

  call('copy', { id, into }),
  call('save', { id }),
  call('ask', { id, folder, agent: z.string(), seed: seed.nullable() }),
  call('legal', { id, slot }),
  call('observe', { id, slot, side: side.nullable(), encoding: z.string().optional() }),
  call('look', { id, slot, side: side.nullable(), form: z.enum(['view', 'text', 'svg', 'pixels']) }),

  call('plugins', { folder, plugins: names }),
  call('layout', { folder, ...encoded }),
  call('records', { folder, records: z.array(z.unknown()).min(1, 'the list is empty'), ...encoded }),
  call('load_model', { folder, model: z.string() }),
  call('new_model', {
    folder,
    encoding: z.string().nullable(),
    features: z.string().nullable(),
    network: z.string().nullable(),
    width: z.int(),
    depth: z.int(),
    critic: z.int(),
    seed,
  }),
  call('save_model', {
    folder,
    file: z.string(),
    architecture: z.looseObject({}),
    weights: z.string(),
    notes: z.record(z.string(), z.string()),
  }),
]);
export type Request = z.output<typeof requestSchema>;
export type RequestTo<Name extends Request['call']> = Extract<Request, { call: Name }>;

export function parseRequest(request: unknown): Request {
  const parsed = requestSchema.safeParse(request);
  if (parsed.success) return parsed.data;
  const nameOf = (path: PropertyKey[]) => path.filter((key) => key !== 'move').join('.');
  throw new InputError(parsed.error.issues.map(({ path, message }) => `${nameOf(path)}: ${message}.`).join('\n'));
}
