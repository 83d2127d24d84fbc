// The screen that playing and replaying share.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import type { SideName } from '../../env/index.ts';
import { Board } from '../board/board.tsx';
import { Outlines, Targets } from '../board/targets.tsx';
import { PlanMarks } from '../plan/marks.tsx';
import type { PlanStep } from '../plan/plan.ts';
import { otherSide } from '../words/names.ts';
import { Army } from './army.tsx';
import { Hand } from './card.tsx';
import { Tray } from './dice.tsx';
import { Inspector } from './inspector.tsx';
import { Log } from './log.tsx';
import type { Offer, Option } from './options.ts';
import { Primer } from './primer.tsx';
import { Reference } from './reference.tsx';
import type { Scene } from './scene.ts';
import { Window } from './window.tsx';

interface Props {
  scene: Scene;
  bottom: SideName;
  offer: Offer;
  /** Who plays each side. */
  playerOf(side: SideName): string | undefined;
  /** The hexes to mark while a card is pointed at. */
  reachOf?(card: Option): string[] | undefined;
  /** Drawn over the pieces. */
  plan?: PlanStep[];
  /** What the keys do. */
  keys: string;
  /** For the top bar, for laying over the board, and for the panel beside it. */
  tools: ComponentChildren;
  overlay?: ComponentChildren;
  children: ComponentChildren;
}

/** Where the player should be looking: at the plan, or the choices, or the piece that acts. */
function hexesOfNote({ view, events }: Scene, { options }: Offer, plan: PlanStep[]): string[] {
  const last = events.at(-1);
  const acting = last && 'piece' in last && [...view.units, ...view.leaders].find(({ id }) => id === last.piece);
  const lists = [
    plan.flatMap(({ hex }) => hex ?? []),
    view.decision?.piece && options.length > 0
      ? [view.decision.piece, ...options.flatMap(({ hex, verb }) => (hex && verb !== 'select' ? hex : []))]
      : [],
    options.flatMap(({ hex }) => hex ?? []),
    acting ? [acting.hex] : [],
  ];
  return lists.find((hexes) => hexes.length > 0) ?? [];
}

export function Table({ scene, bottom, offer, playerOf, reachOf, plan = [], keys, tools, overlay, children }: Props) {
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
          <Primer />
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
          <Window bottom={bottom} hexes={hexesOfNote(scene, offer, plan)}>
            <Board
              scene={scene}
              bottom={bottom}
              isLull={offer.options.some(({ verb }) => verb === 'select' || verb === 'attack')}
              under={<Outlines view={view} bottom={bottom} offer={offer} preview={card && reachOf?.(card)} />}
            >
              <PlanMarks steps={plan} bottom={bottom} />
              <Targets view={view} bottom={bottom} offer={offer} onInspect={inspect} />
            </Board>
          </Window>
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
