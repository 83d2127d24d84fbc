import { useMemo } from 'preact/hooks';
import { drawing, type Scenario, type SideName, type ViewJson } from '../../env/index.ts';
import { Art } from './art.tsx';
import { HEX_NAMES, placeOf } from './geometry.ts';

const { BOARD_WIDTH, BOARD_HEIGHT } = drawing;

const tuft = (x: number, y: number) => `M${x} ${y}l-3-5M${x + 2} ${y}v-7M${x + 4} ${y}l3-5`;
/** Most hexes fall past the end, and stay bare. */
const GRASS = [tuft(-18, 12), tuft(12, -4) + tuft(-6, 22), '', '', tuft(10, 18), '', tuft(-20, -6) + tuft(4, 8)];

/** A piece hides the terrain's sign, so the name is given too. The names too long to fit are of impassable ground. */
const labelOf = (hex: string, terrain = '') => (terrain.length > 7 ? hex : `${hex} ${terrain}`);

function land(scenario: Scenario, bottom: SideName) {
  const terrain = drawing.terrainByHex(scenario);
  return (
    <g class="land">
      <rect class="mat" x={-7} y={-7} width={BOARD_WIDTH + 14} height={BOARD_HEIGHT + 28} rx={10} />
      {HEX_NAMES.map((hex, place) => (
        <g key={hex} class={terrain.get(hex) ?? 'clear'} transform={placeOf(bottom, hex)}>
          <Art markup={drawing.terrainTile(terrain.get(hex) ?? 'clear')} />
          {terrain.has(hex) ? (
            <path class="contour" d={drawing.hexPath(3.5)} />
          ) : (
            <path class="grass" d={GRASS[(place * place + 3 * place) % 11]} />
          )}
          <Art
            markup={drawing.rampartBanks(scenario, hex).join('')}
            transform={bottom === 'north' ? 'rotate(180)' : undefined}
          />
          <text y={-27.5}>{labelOf(hex, terrain.get(hex))}</text>
        </g>
      ))}
      <path class="section-lines" d={drawing.SECTION_LINES} />
      {['Left', 'Center', 'Right'].map((name, place) => (
        <text key={name} class="section-name" x={(BOARD_WIDTH * [4.5, 13, 21.5][place]) / 26} y={BOARD_HEIGHT + 15}>
          {name}
        </text>
      ))}
    </g>
  );
}

/** The hexes with their terrain and names, the sections, and what special rules mark out. */
export function Ground({ view, bottom }: { view: ViewJson; bottom: SideName }) {
  const zones = new Set(drawing.zonesOf(view).flatMap(({ hexes }) => hexes));
  return (
    <g>
      {useMemo(() => land(view.scenario, bottom), [view.scenario, bottom])}
      {[...zones].map((hex) => (
        <Art key={hex} markup={drawing.drawZone()} transform={placeOf(bottom, hex)} />
      ))}
      {view.objectives.map((objective) => (
        <Art
          key={objective.hex + objective.side}
          markup={drawing.drawObjective(objective)}
          transform={placeOf(bottom, objective.hex)}
        />
      ))}
    </g>
  );
}
