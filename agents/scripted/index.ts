import { aggressor } from './aggressor.ts';
import type { ScriptedAgent } from './player.ts';
import { random } from './random.ts';
import { tactician } from './tactician/index.ts';

export type { ScriptedAgent };
export { aggressor, random, tactician };

/** By name. */
export const SCRIPTED: Record<string, ScriptedAgent> = { random, aggressor, tactician };
