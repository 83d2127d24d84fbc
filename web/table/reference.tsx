// What a player may want to look up during a battle.

import { cardTitle, drawing, explainRules, type ViewJson } from '../../env/index.ts';
import { counted, titled } from '../../env/text.ts';
import { Art, Icon } from '../board/art.tsx';
import { TERRAIN_TEXT } from '../words/terrain.ts';
import { Dialog } from './dialog.tsx';
import { Dice } from './dice.tsx';
import { RuleList } from './rule-list.tsx';

function Contents({ view, keys }: { view: ViewJson; keys: string }) {
  const { scenario, discards } = view;
  const rules = explainRules(scenario);
  return (
    <>
      <p>{scenario.notes}</p>
      <h3>Reading the board</h3>
      <p>
        A block points at the enemy, and its bars are the blocks that the unit has left. <Dice faces={['green']} /> is
        light, <Dice faces={['blue']} /> medium and <Dice faces={['red']} /> heavy. A star is a leader, a tick marks an
        ordered piece, and a small arrow a pilum still to throw. A pennant marks an objective. Dotted trails show the
        last moves.
      </p>
      {[...new Set(drawing.terrainByHex(scenario).values())].map((name) => (
        <p key={name} class="legend">
          <Icon reach={43}>
            <g class="land">
              <g class={name}>
                <Art markup={drawing.terrainTile(name)} />
              </g>
            </g>
          </Icon>
          <span>
            <b>{titled(name)}.</b> {TERRAIN_TEXT[name]}
          </span>
        </p>
      ))}
      <h3>Keys</h3>
      <p>{keys}</p>
      <h3>Cards</h3>
      <p>
        {counted(view.drawPile, 'card')} to draw. Discarded:{' '}
        {[...new Set(discards)]
          .map((card) => `${cardTitle(card)} ×${discards.filter((each) => each === card).length}`)
          .join(', ') || 'none'}
        .
      </p>
      <h3>{rules.length > 0 ? 'Special rules' : 'No special rules'}</h3>
      <RuleList scenario={scenario} />
    </>
  );
}

export function Reference({ view, keys }: { view: ViewJson; keys: string }) {
  return (
    <Dialog name="Rules" title={view.scenario.name}>
      <Contents view={view} keys={keys} />
    </Dialog>
  );
}
