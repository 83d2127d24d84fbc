import { aggressor } from './aggressor.ts';
import type { ScriptedAgent } from './player.ts';
import { random } from './random.ts';

export type { ScriptedAgent };
export { aggressor, random };

/** By name. */
export const SCRIPTED: Record<string, ScriptedAgent> = { random, aggressor };
