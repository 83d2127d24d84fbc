// What the Python client may ask for, under the names that its users typed.
import * as z from 'zod';
import { InputError } from '../../env/errors.ts';
import { MAX_TURNS } from '../../evaluation/limits.ts';

const MOST_GAMES = 16_384;

const names = z.union(
  [z.string().transform((name) => [name]), z.array(z.string())],
  'expected a name or a list of them',
);
const side = z.enum(['south', 'north']);
const SEED_ERROR = 'expected a whole number from 0 to 2**53 - 1';
const seed = z.int(SEED_ERROR).min(0, SEED_ERROR);
const slot = z.int();

export const openSchema = z.object({
  scenario: names,
  with_rules: names,
  without_rules: names,
  plugins: names,
  num_envs: z.int().min(1).max(MOST_GAMES),
  encoding: z.string(),
  opponent: z.string().nullable(),
  side: z.enum([...side.options, 'alternate']).nullable(),
  max_turns: z.int().min(1).max(MAX_TURNS).nullable(),
  hide_forced_moves: z.boolean(),
  autoreset: z.enum(['same-step', 'next-step', 'disabled']),
  seed,
});
export type OpenRequest = z.output<typeof openSchema>;

export const callSchema = z.discriminatedUnion('call', [
  z.object({
    call: z.literal('reset'),
    seed: z.union([seed, z.array(seed.nullable())], `${SEED_ERROR}, or a list with one for each game`).nullable(),
    only: z.array(z.boolean()).nullable(),
  }),
  z.object({ call: z.enum(['observe', 'view', 'text', 'svg']), slot, side: side.nullable() }),
  z.object({ call: z.enum(['legal', 'seed']), slot }),
]);
export type Call = z.output<typeof callSchema>;

export function parseRequest<Request>(schema: z.ZodType<Request>, request: unknown): Request {
  const parsed = schema.safeParse(request);
  if (parsed.success) return parsed.data;
  throw new InputError(parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}.`).join('\n'));
}
