import * as z from 'zod';
import type { SideName } from '../board/side.ts';
import { InputError } from '../errors.ts';
import type { Agent } from '../game/view.ts';
import type { Encoder } from '../observations/observation.ts';
import type { Scenario } from '../scenario.ts';
import { LAST_TURN } from '../state/turn-state.ts';

/** The game has no turn limit, so it is cut off when a turn after this many would begin. */
export const DEFAULT_MAX_TURNS = 200;

export const MOST_OPPONENTS = 1024;

/** One battle, several to take in turn, or a function that gives the battle for a game's seed. */
export type Battles = Scenario | readonly Scenario[] | ((seed: number) => Scenario);

const AUTORESET_MODES = ['same-step', 'next-step', 'disabled'] as const;
export type AutoresetMode = (typeof AUTORESET_MODES)[number];

export interface EnvOptions<Batch> {
  /** An observation or its name; `planes` by default. */
  encoding?: Encoder<Batch> | string;
  /**
   * Plays one side inside `step`, and must answer at once, with no promise. Each game draws one from a list. Without
   * any, the caller plays both sides.
   */
  opponent?: Agent | readonly Agent[];
  /** The caller's side against an opponent. By default it changes from game to game. */
  side?: SideName | 'alternate';
  seed?: number;
  maxTurns?: number;
  /** Truncates a game after this many of the caller's actions. */
  maxSteps?: number;
  /**
   * Puts a decision that has one option, if another hand might have had more: every choice of card, and every response
   * for which public knowledge allows First Strike. Whose decision it is then says nothing of a hand.
   */
  hideForcedMoves?: boolean;
}

export interface VectorEnvOptions<Batch> extends EnvOptions<Batch> {
  /** How many games run at once. */
  count: number;
  /** `same-step` by default. */
  autoreset?: AutoresetMode;
  /** For an environment that is one part of a larger one: the number there of its first slot, from which seeds come. */
  firstSlot?: number;
}

const hasFunction = (key: string) => (value: unknown) => typeof Reflect.get(Object(value), key) === 'function';

const agent = z.custom(hasFunction('act'));

const schema = z
  .strictObject({
    count: z.int().min(1).max(65_536),
    encoding: z
      .union(
        [z.string(), z.custom(hasFunction('encode'))],
        'expected an observation, such as `planes` from acies/env, or its name',
      )
      .optional(),
    opponent: z
      .union(
        [agent, z.array(agent).min(1).max(MOST_OPPONENTS)],
        'expected an agent, such as `aggressor` from acies/agents, or a list of them',
      )
      .optional(),
    side: z.enum(['south', 'north', 'alternate']).optional(),
    seed: z.int().optional(),
    maxTurns: z
      .int()
      .min(1)
      .max(LAST_TURN - 1)
      .optional(),
    maxSteps: z.int().min(1).optional(),
    firstSlot: z.int().min(0).optional(),
    hideForcedMoves: z.boolean().optional(),
    autoreset: z.enum(AUTORESET_MODES).optional(),
  })
  .refine(({ side, opponent }) => !side || opponent, {
    path: ['side'],
    error: 'a side is only taken against an opponent',
  });

export function checkOptions(battles: Battles, options: unknown): void {
  if (Array.isArray(battles) && battles.length === 0) throw new InputError('An environment needs at least one battle.');
  const checked = schema.safeParse(options);
  if (!checked.success) throw new InputError(`The environment's options are wrong.\n${z.prettifyError(checked.error)}`);
}
