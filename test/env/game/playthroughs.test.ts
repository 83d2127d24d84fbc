// Whole games as text. After a deliberate change of the rules, run `npm run golden` and read the difference.
import { expect, test } from 'vitest';
import { createGame, type Game, type GameEvent, Rng, type Scenario } from '../../../env/index.ts';
import { loadScenario } from '../../../scenarios/index.ts';
import { bold, playOn } from '../../support/policies.ts';
import { makeScenario } from '../../support/set-up.ts';

const EVERY_GROUND = makeScenario({
  south: 'C3 LBC, C4 CCM+leader, C5 WA, C6 EL, C7 AX+leader, C8 HCH, C9 LS, C10 CAT, B7 WM',
  north: 'G3 CAM, G4 BCH, G5 LB, G6 MI+leader, G7 HI, G8 EL, G9 WA+leader, G10 LC, H6 leader',
  terrain: {
    hill: 'E3 E4',
    forest: 'D9',
    broken: 'F4',
    marsh: 'D5 F8',
    ford: 'E6',
    bridge: 'E7',
    river: 'E8',
    camp: 'F6',
    wall: 'E10 E11',
    rampart: 'D7 NW NE',
  },
  banners: { south: 7, north: 7 },
  reserves: false,
  randomHands: true,
});

/** Orders, responses and the like repeat the action, and get no line. */
function tell(event: GameEvent, name: (piece: number) => string): string | undefined {
  switch (event.type) {
    case 'turn':
      return `\nTurn ${event.turn}, ${event.side}`;
    case 'draw':
      return `    ${event.side} draws ${event.card}`;
    case 'card':
      return event.actsAs && `    as ${event.actsAs}`;
    case 'travel':
      return `    ${name(event.piece)}, ${event.how}: ${[event.from, ...event.path].join(' ')}`;
    case 'roll':
      return `    ${event.purpose}${event.piece === undefined ? '' : ` at ${name(event.piece)}`}: ${event.faces.join(' ')}`;
    case 'loss':
      return `    ${name(event.piece)} on ${event.hex} loses ${event.blocks}`;
    case 'eliminated':
    case 'left':
      return `    ${name(event.piece)} on ${event.hex}: ${event.type}`;
    case 'shuffle':
      return '    shuffle';
    case 'end':
      return `\nResult: ${event.result}`;
  }
}

function armies(game: Game): string {
  const { units, leaders, banners } = game.view('south');
  const pieces = [...units, ...leaders.map((leader) => ({ ...leader, type: 'leader', blocks: '' }))];
  const army = (side: string) =>
    pieces.flatMap((piece) => (piece.side === side ? `${piece.hex} ${piece.type} ${piece.blocks}`.trim() : []));
  return Object.entries(banners)
    .map(([side, count]) => `${side}, ${count} banners: ${army(side).join(', ')}`)
    .join('\n');
}

function playthrough(scenario: Scenario, seed: number): string {
  const lines: string[] = [];
  const game = createGame(scenario, {
    seed,
    onEvent(event, state) {
      const line = tell(event, (piece) => `${state.sideOf(piece) ? 'north' : 'south'} ${state.profile(piece).type}`);
      if (line) lines.push(line);
    },
  });
  const opening = armies(game);
  playOn(game, bold, new Rng(seed), 200, (action) => {
    const choice = `${game.describe(action)} (${game.legalActions().length})`;
    lines.push(
      lines.at(-1).startsWith(`  ${game.toAct}:`) ? `${lines.pop()}, ${choice}` : `  ${game.toAct}: ${choice}`,
    );
  });
  return [`Seed ${seed}. The number after an action is how many were legal.`, opening, ...lines, armies(game), ''].join(
    '\n',
  );
}

test.each(['akragas', 'zama', 'every-ground'])('%s plays as it always has', async (id) => {
  const scenario = id === 'every-ground' ? EVERY_GROUND : await loadScenario(id);
  await expect(playthrough(scenario, 1)).toMatchFileSnapshot(`golden/${id}.txt`);
});
