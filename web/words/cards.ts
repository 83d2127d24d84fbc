import type { CardName } from '../../env/index.ts';

export interface CardWords {
  text: string;
  /** What it gives on the left, in the centre and on the right, for a card that goes by sections. */
  sections?: string[];
}

const order = (count: number, section: number): CardWords => ({
  text: `${count} units or leaders ${['on the left', 'in the center', 'on the right'][section]} may act.`,
  sections: [0, 1, 2].map((each) => (each === section ? String(count) : '')),
});
const inspired = (section: number): CardWords => ({
  text: 'A leader there, and 4 more hexes linked to his. Or any 1 unit.',
  sections: [0, 1, 2].map((each) => (each === section ? '★' : '')),
});

export const CARDS: Record<CardName, CardWords> = {
  'order-two-units-left': order(2, 0),
  'order-two-units-center': order(2, 1),
  'order-two-units-right': order(2, 2),
  'order-three-units-left': order(3, 0),
  'order-three-units-center': order(3, 1),
  'order-three-units-right': order(3, 2),
  'order-four-units-left': order(4, 0),
  'order-four-units-center': order(4, 1),
  'order-four-units-right': order(4, 2),
  'coordinated-attack': { text: 'One unit or leader in every section may act.', sections: ['1', '1', '1'] },
  'out-flanked': { text: 'Two units or leaders on each wing may act.', sections: ['2', '', '2'] },
  'order-light-troops': { text: 'Light units, up to your hand size. Foot may step through a friend.' },
  'order-medium-troops': { text: 'Medium units anywhere, up to your hand size.' },
  'order-heavy-troops': { text: 'Heavy units anywhere, up to your hand size.' },
  'order-mounted-troops': { text: 'Mounted units or leaders, up to your hand size.' },
  'leadership-any-section': {
    text: 'Any leader, and 3 more hexes linked to his. Or any 1 unit.',
    sections: ['★', '★', '★'],
  },
  'inspired-left-leadership': inspired(0),
  'inspired-center-leadership': inspired(1),
  'inspired-right-leadership': inspired(2),
  'clash-of-shields': { text: 'Every unit touching the enemy fights with +2 dice. None moves.' },
  'counter-attack': { text: 'Repeats the enemy’s last card, on the same part of the field.' },
  'darken-the-sky': { text: 'Every missile unit shoots twice. None moves.' },
  'double-time': { text: '4 linked foot units go 2 hexes and fight; warriors 3. No fire.' },
  'first-strike': { text: 'Keep it for defence: roll before the unit that attacks you.' },
  'i-am-spartacus': { text: 'A die per card in hand picks who acts. Each attacks with +1 die.' },
  'line-command': { text: 'A whole linked line of foot goes 1 hex at most, and may attack.' },
  'move-fire-move': { text: 'Light units, up to your hand size, move, shoot and move again.' },
  'mounted-charge': { text: 'Mounted units, up to your hand size: +1 die. Heavies go 3 hexes.' },
  rally: { text: 'A die per card in hand restores blocks by leaders. Those units act.' },
};
