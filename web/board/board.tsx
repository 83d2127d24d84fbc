import type { ComponentChildren } from 'preact';
import { drawing, type SideName } from '../../env/index.ts';
import type { Scene } from '../table/scene.ts';
import { Blows, Trails } from './effects.tsx';
import { Ground } from './ground.tsx';
import { Pieces } from './pieces.tsx';

interface Props {
  scene: Scene;
  bottom: SideName;
  /** The last combat is over and the next is being chosen. */
  isLull?: boolean;
  /** Drawn under the pieces, and on top of them. */
  under?: ComponentChildren;
  children?: ComponentChildren;
}

export function Board({ scene, bottom, isLull, under, children }: Props) {
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no fieldset
    <svg
      class="board"
      viewBox={`-9 -9 ${drawing.BOARD_WIDTH + 18} ${drawing.BOARD_HEIGHT + 32}`}
      role="group"
      aria-label="The board"
    >
      <Ground view={scene.view} bottom={bottom} />
      {under}
      <Trails scene={scene} bottom={bottom} />
      <Pieces view={scene.view} bottom={bottom} />
      {!isLull && <Blows scene={scene} bottom={bottom} />}
      {children}
    </svg>
  );
}
