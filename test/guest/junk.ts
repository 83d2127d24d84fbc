import { CARD_NAMES, FACE_NAMES, HEX_COUNT, hexName, neighbour, parseHex, type Rng } from '../../env/index.ts';

const CHOICES = ['stand', 'evade', 'decline', 'done', 'battle back', 'ignore 0', 'ignore 1', 'parry', 'release', 'x'];

/** A well-formed report about the pieces on the board. Most are impossible. */
export function anyReport(rng: Rng, hexes: string[]) {
  const from = rng.pick(hexes);
  const near = hexName(neighbour(0, parseHex(from), rng.below(6))).replace('off', from);
  const to = rng.pick([near, near, rng.pick(hexes), hexName(rng.below(HEX_COUNT))]);
  return rng.pick([
    { type: 'move', from, to },
    { type: 'move', from, to, path: [near, to], leader: rng.below(4) === 0 },
    { type: 'attack', from, to },
    { type: 'order', hex: from },
    { type: 'rally', hex: from },
    { type: 'card', card: rng.pick(CARD_NAMES) },
    { type: 'card', card: 'leadership-any-section', commander: from },
    { type: 'draw', card: rng.pick(CARD_NAMES) },
    { type: 'dice', faces: Array.from({ length: 1 + rng.below(5) }, () => rng.pick(FACE_NAMES)) },
    { type: 'dice', faces: [1 + rng.below(12)] },
    { type: 'choice', choice: rng.pick(CHOICES) },
    { type: 'act', action: rng.below(300) },
    { type: 'end' },
  ]);
}
