import { useMemo } from 'preact/hooks';
import { pieceName, profileOf } from '../../env/event-text.ts';
import { drawing, type ExplainedRule, explainRules, type UnitJson, type ViewJson } from '../../env/index.ts';
import { capitalised, counted, spaced, titled } from '../../env/text.ts';
import { Icon } from '../board/art.tsx';
import { LeaderToken, UnitToken } from '../board/pieces.tsx';
import { leaderAt, unitAt } from '../words/names.ts';
import { MARK_TEXT } from '../words/rules.ts';
import { TERRAIN_TEXT } from '../words/terrain.ts';

const HELD_UNTIL = { left: ', while its unit stands here', captured: ', until an enemy unit stops here' };

/** As the battle's special rules have left them. */
function figuresOf({ scenario }: ViewJson, { id, blocks, fullBlocks }: UnitJson, rules: ExplainedRule[]): string {
  const { move, chargeMove, range, closeDice, backDice, mirroredRolls, retreat, diceFactor } = profileOf(scenario, id);
  const isByStrength = rules.some(({ terms }) => terms.some(({ name }) => name === 'perBlock'));
  const reply = backDice === closeDice ? '' : `, ${backDice} back`;
  return [
    `${blocks} of ${counted(fullBlocks, 'block')}`,
    `moves ${move}${chargeMove > move ? `, charges ${chargeMove}` : ''}`,
    isByStrength
      ? 'dice by its strength'
      : mirroredRolls
        ? 'dice as its enemy'
        : `${counted(closeDice, 'die', 'dice')}${reply}`,
    diceFactor > 1 && `each die at it counts as ${diceFactor}`,
    range > 0 && `range ${range}`,
    `retreats ${retreat}`,
  ]
    .filter(Boolean)
    .join(' · ');
}

/** All about one hex. */
export function Inspector({ view, hex, isNear }: { view: ViewJson; hex?: string; isNear(side: string): boolean }) {
  const { scenario } = view;
  const rules = useMemo(() => explainRules(scenario), [scenario]);
  if (!hex) return <div class="inspector panel quiet">Point at any hex, or tap it, to read about what is there.</div>;
  const [unit, leader] = [unitAt(view, hex), leaderAt(view, hex)];
  const piece = unit ?? leader;
  const terrain = drawing.terrainByHex(scenario).get(hex);
  const own = rules.filter(({ pieces }) => pieces.some((id) => id === unit?.id || id === leader?.id));
  const lines = [
    unit && figuresOf(view, unit, own),
    unit && leader && `Led by ${leader.name}.`,
    ...(piece ? drawing.marksOf(piece).map((mark) => MARK_TEXT[mark] ?? titled(mark)) : []),
    terrain && `${piece ? `${titled(terrain)}: ` : ''}${TERRAIN_TEXT[terrain]}`,
    ...view.objectives
      .filter((objective) => objective.hex === hex)
      .map(
        ({ side, banners, taken, lostWhen }) =>
          `${taken ? (lostWhen ? 'Held' : 'Taken') : 'Objective'}: ${counted(banners, 'banner')} for ${scenario[side].name}${lostWhen ? HELD_UNTIL[lostWhen] : ''}.`,
      ),
    ...drawing
      .zonesOf(view)
      .flatMap(({ name, hexes }) => (hexes.includes(hex) ? [`Marked by the rule “${spaced(name)}”.`] : [])),
    own.length > 0 && `Special rules: ${own.map(({ label }) => spaced(label)).join(', ')}.`,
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
      </div>
    </div>
  );
}
