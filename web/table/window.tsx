import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { drawing, type SideName } from '../../env/index.ts';
import { pointOf } from '../board/geometry.ts';

interface Props {
  bottom: SideName;
  /** What to keep in sight. */
  hexes: string[];
  children: ComponentChildren;
}

/** How near to the window's edge a hex's centre may be, in pixels. */
const MARGIN = 40;

/** The scroll along one axis that shows the places: unchanged if it does, and with the first if there is no room for all. */
function scrollFor(places: number[], scroll: number, size: number): number {
  const [least, most] = [Math.min(...places) - MARGIN, Math.max(...places) + MARGIN];
  if (least >= scroll && most <= scroll + size) return scroll;
  if (most - least <= size) return (least + most - size) / 2;
  return places.length > 1 ? scrollFor([places[0]], scroll, size) : places[0] - size / 2;
}

/** On a narrow screen the board is larger than its window, which follows the action. Elsewhere it does nothing. */
export function Window({ bottom, hexes, children }: Props) {
  const element = useRef<HTMLDivElement>(null);
  const [isWhole, setWhole] = useState(false);
  useLayoutEffect(() => {
    const frame = element.current;
    if (!frame || !matchMedia('(max-width: 620px)').matches) return;
    const scale = frame.scrollWidth / drawing.BOARD_WIDTH;
    const points = (hexes.length > 0 ? hexes : ['C7', 'G7']).map((hex) => pointOf(bottom, hex));
    const along = (axis: number) => points.map((point) => scale * point[axis]);
    if (hexes.length > 0 || frame.scrollLeft === 0)
      frame.scrollTo(
        scrollFor(along(0), frame.scrollLeft, frame.clientWidth),
        scrollFor(along(1), frame.scrollTop, frame.clientHeight),
      );
  }, [hexes.join(), bottom, isWhole]);
  return (
    <>
      <div ref={element} class={isWhole ? 'window whole' : 'window'}>
        {children}
      </div>
      <button type="button" class="zoom" onClick={() => setWhole(!isWhole)}>
        {isWhole ? 'Zoom in' : 'Whole board'}
      </button>
    </>
  );
}
