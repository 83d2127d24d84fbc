// A pictogram for each type of unit, facing right in a box of about 36 by 34 round the origin.
import type { UnitType } from '../../env/index.ts';

/** Paths that are filled, drawn in thick lines, drawn in thin lines, and filled with a rim that sets them off. */
interface Figure {
  solid: string;
  limbs?: string;
  arms?: string;
  shield?: string;
}

const disc = (x: number, y: number, across: number, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0`;

const MAN = `${disc(-1, -11, 3)}M-4.5-7.5h6.5l-.5 7 2.5 7h-9.5l1.5-7z`;
const LEGS = 'M-3 5l-4 10.5h1.5M1 5l3 4.5v6h1.5';
const foot = (limbs: string, arms: string, shield?: string, solid = ''): Figure => ({
  solid: MAN + solid,
  limbs: LEGS + limbs,
  arms,
  shield,
});

const HORSE =
  'M-11 0C-8-2 2-1 5-2L9-9l1-3 2 3 5 5-1 2-4-1.5L10 3l4 3-.5 5H12V7.5L7 7l-1 9H4l-.5-8-8.5-.5-3 3.5 1 5h-2l-1.5-5 .5-3-3 3-2 5-2-1 3-6 1.5-6C-15 3-15 6-18 6c2-3 2-7 7-6z';
const CAMEL =
  'M-13 1c1-5 4-4 6-6h9c2 3 4 4 6 3 2-2 1-8 3-10l6 1v2.5l-3.5.5C13.5-2 13 4 6 5l-1 11H3L2 6h-9l-2 4 .5 6h-2l-1.5-6V5l-2 3z';
const RIDER = `${disc(-2, -14, 2.6)}M-4.5-11h5v11h-5z`;
const mounted = (beast: string, arms: string, shield?: string): Figure => ({
  solid: beast + RIDER,
  limbs: 'M-2-9l5 1.5',
  arms,
  shield,
});
const BARDING = 'M-12-1H8l2 8h-22z';
const LANCE = 'M-16-5l33-11';

const TEAM = 'M0 0h8l3-6 1-2.5 1.5 2.5 4.5 4-1 1.5-3.5-1L12.5 4l3 3v5H14V8l-3.5-1-1 9H8V7H3l-2 4 1 5H.5L-1 11V3z';
const chariot = (shield: string): Figure => ({
  solid: `${TEAM}${disc(-11, -12.5, 2.6)}M-13.5-9.5h5V0h-5z`,
  limbs: 'M-10-7l4 1.5',
  arms: `M-6-5.5L12-3M-6 5h6${disc(-11, 10.5, 5)}M-16 10.5h10M-11 5.5v10`,
  shield,
});

const FIGURES: Record<UnitType, Figure> = {
  LI: foot('M-3-6l-5-1v-5', 'M-16-11l29-6', disc(5, -2, 4)),
  LB: foot('M0-5.5h11M-3-6l-5 .5', 'M6-16q12 10.5 0 21.5L-4-5.5zM11-5.5h6'),
  LS: foot('M-3-7l-4-5M1-6l8-2', 'M-7-12q-9-9-9 3M-7-12l-8 3', undefined, disc(-15.5, -8, 2)),
  AX: foot('M-3-6l-3 4h-4', 'M-10 16v-29', disc(4.5, 0, 4.5, 8), 'M-10-18l2 6h-4z'),
  MI: foot('M-3-6l-5 1-2-3', 'M-10-7l-1-10M-13-9l5-1', disc(4, -1, 7)),
  WA: foot('M-3-7l-3-5', 'M-5-11l-12-5M-6-15l-2 5', 'M5-10l4.5 4v11L5 9 .5 5V-6z'),
  HI: foot('M-3-6l-4 3', 'M-16-2l30-5', 'M1-9h9v20H1z', 'M-7-12c0-7 8-7 10-3-4-2-8 0-10 3zM13-9l6 1-5 3z'),
  WM: {
    solid: 'M-13 13h22v3h-22z',
    limbs: 'M-15 3L11-6M-2-1v14M-2 5l-7 8M-2 5l7 8',
    arms: 'M0-15Q15-8 8 7L-9 1zM11-6l6-2',
  },
  LC: mounted(HORSE, 'M-14-12l24-5'),
  LBC: mounted(HORSE, 'M2-17q7 7 1 13z'),
  BCH: chariot('M-17 0h11v5h-11z'),
  MC: mounted(HORSE, LANCE, disc(-3, -4, 4)),
  CAM: mounted(CAMEL, 'M-9-17v14'),
  CCM: mounted(CAMEL, 'M-9-17v14', BARDING),
  HC: mounted(HORSE, LANCE, disc(-3, -2, 4.5, 7)),
  CAT: mounted(HORSE, LANCE, BARDING),
  HCH: chariot('M-17-2l12-3V5h-12z'),
  EL: {
    solid:
      'M-16 0c0-8 9-9 17-7 4-4 11-2 12 5 1 6 0 11 4 12l-.5 2.5C10 12 10 6 9 3L6 5v11H1V9h-9l-1 7h-5V8c-2-2-2-5-2-8zM-12-8v-8h2.5v2h2v-2H-5v2h2v-2h2.5v8z',
    arms: 'M11 2q5 2 7-3',
    shield: 'M5-6c-7-2-7 8-2 9 3-1 3-6 2-9z',
  },
};

export function UnitFigure({ type, transform }: { type: UnitType; transform?: string }) {
  const { solid, limbs, arms, shield } = FIGURES[type];
  return (
    <g class="figure" transform={transform}>
      {solid.split(/(?=M)/).map((d) => (
        <path key={d} d={d} />
      ))}
      <path class="limbs" d={limbs} />
      <path class="arms" d={arms} />
      <path class="shield" d={shield} />
    </g>
  );
}
