// Plays like a club player: it looks one exchange ahead, and prices everything in banners (see weights.ts).
import { spike, trampling, via } from '../common.ts';
import { firstOption, scriptedAgent } from '../player.ts';
import { card } from './cards.ts';
import { battleBack, flags, leaderEvasion, parry, response } from './defence.ts';
import {
  advance,
  attacker,
  bonusTarget,
  entrance,
  extraHex,
  freeAttacker,
  mover,
  route,
  ruse,
  target,
  volley,
} from './offence.ts';
import { commander, order, rally } from './orders.ts';

// biome-ignore format: in the order of a turn
export const tactician = scriptedAgent('tactician', 1, {
  freeAttacker, spike, card, ruse, release: firstOption,
  order, commander, rally,
  entry: entrance, mover, sweeper: mover, move: route, via,
  attacker, target, volley, throw: firstOption,
  response, parry, flags, withdrawal: route, leaderEvasion, trampling, battleBack,
  advance, extraHex, bonusTarget,
});
