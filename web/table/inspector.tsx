import { pieceName, shortName } from '../../env/event-text.ts';
import { leaderFigures, unitFigures } from '../../env/figure-text.ts';
import { drawing, explainRules, type ViewJson } from '../../env/index.ts';
import { capitalised, counted, spaced, titled } from '../../env/text.ts';
import { Icon } from '../board/art.tsx';
import { LeaderToken, UnitToken } from '../board/pieces.tsx';
import { leaderAt, unitAt } from '../words/names.ts';
import { MARK_TEXT } from '../words/rules.ts';
import { TERRAIN_TEXT } from '../words/terrain.ts';

const HELD_UNTIL = { left: ', while its unit stands here', captured: ', until an enemy unit stops here' };

/** All about one hex. */
export function Inspector({ view, hex, isNear }: { view: ViewJson; hex?: string; isNear(side: string): boolean }) {
  const { scenario } = view;
  if (!hex) return <div class="inspector panel quiet">Point at any hex, or tap it, to read about what is there.</div>;
  const [unit, leader] = [unitAt(view, hex), leaderAt(view, hex)];
  const piece = unit ?? leader;
  const terrain = drawing.terrainByHex(scenario).get(hex);
  const zones = drawing.zonesOf(view).flatMap(({ name, hexes }) => (hexes.includes(hex) ? name : []));
  // What is particular to the piece comes before what holds for its whole army.
  const rules = explainRules(scenario)
    .filter(({ label, pieces }) => zones.includes(label) || pieces.some((id) => id === unit?.id || id === leader?.id))
    .sort((one, other) => one.pieces.length - other.pieces.length || one.text.length - other.text.length);
  const lines = [
    ...(unit ? unitFigures(view, unit) : []),
    leader &&
      `${unit ? `Led by ${shortName(scenario, leader.id)}, who by himself` : 'He'} ${leaderFigures(view, leader.id)}.`,
    ...(piece ? drawing.marksOf(piece).map((mark) => MARK_TEXT[mark] ?? titled(mark)) : []),
    terrain && `${piece ? `${titled(terrain)}: ` : ''}${TERRAIN_TEXT[terrain]}`,
    ...view.objectives
      .filter((objective) => objective.hex === hex)
      .map(
        ({ side, banners, taken, lostWhen }) =>
          `${taken ? (lostWhen ? 'Held' : 'Taken') : 'Objective'}: ${counted(banners, 'banner')} for ${scenario[side].name}${lostWhen ? HELD_UNTIL[lostWhen] : ''}.`,
      ),
  ];
  return (
    <div class="inspector panel">
      {piece && (
        <Icon reach={34}>
          <g class={`piece ${piece.side}`}>
            {unit ? <UnitToken unit={unit} isNear={isNear(unit.side)} /> : leader && <LeaderToken leader={leader} />}
          </g>
        </Icon>
      )}
      <div>
        <h3>
          {hex} · {piece ? capitalised(pieceName(scenario, piece.id)) : terrain ? titled(terrain) : 'Open ground'}
          {piece && piece.tags.length > 0 && ` (${piece.tags.map(spaced).join(', ')})`}
        </h3>
        {lines.filter(Boolean).map((line, place) => (
          <p key={place}>{line}</p>
        ))}
        {rules.map(({ label, title, text }) => (
          <p key={label}>
            <b>{title}.</b> {text}
          </p>
        ))}
      </div>
    </div>
  );
}
