import { colourOf, drawing, type LeaderJson, type SideName, type UnitJson, type ViewJson } from '../../env/index.ts';
import { Art, ClassSign } from './art.tsx';
import { UnitFigure } from './figures.tsx';
import { pointOf } from './geometry.ts';

/** A block points at the enemy, so the sides differ in shape as well as in colour. */
const BLOCK = 'M-30-15L0-25l30 10v33q0 3-3 3h-54q-3 0-3-3z';
export const MEDAL_AT = 'translate(25 -23)';

export function UnitToken({ unit, isNear }: { unit: UnitJson; isNear: boolean }) {
  const { type, blocks, fullBlocks } = unit;
  const pitch = Math.min(11, 52 / fullBlocks);
  const turn = isNear ? undefined : 'translate(0 2) scale(1 -1)';
  return (
    <>
      <path class="shadow" d={BLOCK} transform={`translate(1.5 3) ${turn ?? ''}`} />
      <path class="block" d={BLOCK} transform={turn} />
      <g transform={isNear ? undefined : 'translate(0 -0.5)'}>
        <UnitFigure type={type} transform="translate(-11.5 -2.5) scale(0.82)" />
        <text class="type" x={16} y={-2} font-size={type.length > 2 ? 11.5 : 14}>
          {type}
        </text>
        <ClassSign colour={colourOf(type)} transform="translate(16 6) scale(1.05)" />
        {Array.from({ length: fullBlocks }, (_, block) => (
          <rect
            key={block}
            class={block < blocks ? 'pip' : 'pip lost'}
            x={(block - fullBlocks / 2) * pitch + 1}
            y={13.5}
            width={pitch - 2}
            height={5}
            rx={1}
          />
        ))}
      </g>
    </>
  );
}

export function LeaderToken({ leader }: { leader: LeaderJson }) {
  return (
    <g class="medal" transform={leader.attached ? MEDAL_AT : 'scale(1.7)'}>
      <circle class="block" r={10} />
      <Art markup={drawing.star(leader.side)} transform="scale(0.95)" />
    </g>
  );
}

function Marks({ piece }: { piece: UnitJson | LeaderJson }) {
  const marks = drawing.marksOf(piece).filter((mark) => mark !== 'tested');
  const others = marks.filter((mark) => mark !== 'pilum');
  return (
    <>
      {marks.includes('pilum') && (
        <g class="pilum" transform="translate(-29 14)">
          <circle r={6.5} />
          <path d="M-3.5 3.5l7-7m-4 0h4v4" />
        </g>
      )}
      {others.map((mark, line) => (
        <text key={mark} class="mark" y={-17 - 9 * line}>
          {mark}
        </text>
      ))}
      {piece.ordered && (
        <g
          class="order-mark"
          transform={
            'type' in piece ? 'translate(-26 -18)' : piece.attached ? 'translate(10 -28)' : 'translate(-15 -15)'
          }
        >
          <circle r={7} />
          <path d="M-3.5 0l2.5 3 4.5-6" />
        </g>
      )}
    </>
  );
}

/** Each piece keeps its element, so that a change of hex is a glide. */
export function Pieces({ view, bottom }: { view: ViewJson; bottom: SideName }) {
  return (
    <g>
      {[...view.units, ...view.leaders].map((piece) => {
        const [x, y] = pointOf(bottom, piece.hex);
        return (
          <g
            key={piece.id}
            class={`piece ${piece.side} ${piece.ordered ? 'ordered' : ''}`}
            style={{ transform: `translate(${x}px, ${y}px)` }}
          >
            {'type' in piece ? (
              <UnitToken unit={piece} isNear={piece.side === bottom} />
            ) : (
              <>
                <LeaderToken leader={piece} />
                <text class="name" y={31}>
                  {drawing.shortened(piece.name, 14)}
                </text>
              </>
            )}
            {('type' in piece || !piece.attached || piece.ordered) && <Marks piece={piece} />}
          </g>
        );
      })}
    </g>
  );
}
