import { countActions, type ScriptedAgent } from './player.ts';

/** Every legal action is as likely as any other. */
export const random: ScriptedAgent = {
  name: 'random',
  version: 1,
  act: (view, rng) => view.action(rng.below(countActions('random', view))),
};
