// The screen that playing and replaying share.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { SideName } from '../../env/index.ts';
import { Board } from '../board/board.tsx';
import { Outlines, Targets } from '../board/targets.tsx';
import { otherSide } from '../words/names.ts';
import { Army } from './army.tsx';
import { Hand } from './card.tsx';
import { Tray } from './dice.tsx';
import { Inspector } from './inspector.tsx';
import { Log } from './log.tsx';
import type { Offer, Option } from './options.ts';
import { Reference } from './reference.tsx';
import type { Scene } from './scene.ts';

interface Props {
  scene: Scene;
  bottom: SideName;
  offer: Offer;
  /** Who plays each side. */
  playerOf(side: SideName): string | undefined;
  /** The hexes to mark while a card is pointed at. */
  reachOf?(card: Option): string[] | undefined;
  /** What the keys do. */
  keys: string;
  /** For the top bar, for laying over the board, and for the panel beside it. */
  tools: ComponentChildren;
  overlay?: ComponentChildren;
  children: ComponentChildren;
}

export function Table({ scene, bottom, offer, playerOf, reachOf, keys, tools, overlay, children }: Props) {
  const { view } = scene;
  const [inspected, inspect] = useState<string>();
  const [pointed, point] = useState<Option>();
  const card = pointed && offer.options.find(({ text }) => text === pointed.text);
  return (
    <div class="table">
      <header>
        <a class="brand" href="#start">
          acies
        </a>
        <h1>{view.scenario.name}</h1>
        <span class="turn">Turn {view.turn}</span>
        <nav>
          <Reference view={view} keys={keys} />
          {tools}
          <a class="button" href="#start">
            New battle
          </a>
        </nav>
      </header>
      <main>
        <Army scene={scene} side={otherSide(bottom)} player={playerOf(otherSide(bottom))} />
        <div class="field">
          <Board
            scene={scene}
            bottom={bottom}
            isLull={offer.options.some(({ verb }) => verb === 'select' || verb === 'attack')}
            under={<Outlines view={view} bottom={bottom} offer={offer} preview={card && reachOf?.(card)} />}
          >
            <Targets view={view} bottom={bottom} offer={offer} onInspect={inspect} />
          </Board>
          {overlay}
        </div>
        <Army scene={scene} side={bottom} player={playerOf(bottom)} />
      </main>
      <Hand view={view} offer={offer} onPoint={point} />
      <section class="prompt panel">{children}</section>
      <aside>
        <Tray scene={scene} />
        <Inspector view={view} hex={inspected} isNear={(side) => side === bottom} />
        <Log scene={scene} />
      </aside>
    </div>
  );
}
