import { expect, test } from 'vitest';
import { eventText } from '../../env/event-text.ts';
import { createGame, defineRule, loseBlocks, Rng, registerRule, ruleTitle } from '../../env/index.ts';
import { eventSchema } from '../../env/state/event-schemas.ts';
import { BUILT_IN_IDS, loadScenario } from '../../scenarios/index.ts';
import { linesOf } from '../../web/words/events.ts';
import { bold, playOn } from '../support/policies.ts';
import { play } from '../support/table.ts';

const said = (scenario, { text, outcome, rules }) =>
  [text, outcome && `: ${outcome}`, ...rules.map((label) => ` [${ruleTitle(scenario, label)}]`)].join('');

const tempers = { rule: 'tempers' };

// biome-ignore format: a table
test.each([
  ['a miss by a special rule', { south: 'D7 MI', north: 'E7 HI', rules: [{ rule: 'swords-miss', units: { side: 'south' } }] },
    'D7 attacks E7 [sword*2 red green]',
    ["South's medium infantry on D7 attacks north's heavy infantry on E7: 1 hit; 2 swords do nothing [Swords miss]", "North's heavy infantry on E7 loses 1 block (3 left)"]],
  ['a cap on helmets', { south: 'D7 MI+Scipio', north: 'E7 HI', rules: [{ rule: 'helmet-cap' }] },
    'D7 attacks E7 [helmet*3 green]',
    ["South's medium infantry on D7 attacks north's heavy infantry on E7: 1 hit (1 by helmet, with a leader near); 2 helmets do nothing [Helmet cap]"]],
  ['an evasion', { south: 'D7 MI', north: 'E7 LI' },
    'D7 attacks E7; north: evade [sword flag*2 red]',
    ["South's medium infantry on D7 rolls at north's light infantry on E7: no hit; 1 sword and 2 flags do nothing against an evader"]],
  ['a blocked retreat', { south: 'H7 MI', north: 'I7 HI' },
    'H7 attacks I7 [flag green*3]',
    ["North's heavy infantry on I7 must retreat 1 hex for 1 flag, and loses 1 block for want of room to retreat (3 left)"]],
  ['a crush', { south: 'G7 MI', north: 'H7 EL, I7 AX', terrain: { river: 'I8' } },
    'G7 attacks H7 [flag green*3]; trample G7 [red*2]; trample I7 [red*2]',
    ["North's auxilia on I7 loses 1 block under the blocked retreat of north's elephant on H7 (3 left)"]],
  ['a parry', { south: 'D7 MI', north: 'E7 HI+Mago', rules: [{ rule: 'parry' }] },
    'D7 attacks E7 [sword green*3]',
    ["Mago parries a sword hit on north's heavy infantry on E7 [Parry]"]],
  ['an attack that opens with a pilum', { south: 'D7 MI', north: 'E7 HI', rules: [{ rule: 'pilum', units: { type: 'MI' } }] },
    'D7 attacks E7 [green] [green*4]',
    ["South's medium infantry on D7 attacks north's heavy infantry on E7", "South's medium infantry on D7 throws the pilum at north's heavy infantry on E7: no hit [Pilum]"]],
  ['elephants that balk, and try to recover', { south: 'D3 EL, D9 EL', north: 'F3 HI, F9 HI', rules: [tempers] },
    '[3] [3]; pass; north: card order-two-units-left; pass [2] [5]',
    ["South's elephant on D3 balks at the trumpets (d6: 3) [Tempers]", "South's elephant on D3 fails to recover from balking (d6: 2) [Tempers]", "South's elephant on D9 recovers and can take orders again (d6: 5) [Tempers]", 'North plays Order Two Units Left, and orders nobody']],
  ['a collision', { south: 'D7 EL, C7 AX', north: 'F7 HI', rules: [tempers] },
    '[1] [1] [6]',
    ["South's elephant on D7 panics at the trumpets (d6: 1), and has 1 hex to run loose (d10: 1) [Tempers]", "South's elephant on D7 collides with south's auxilia on C7, disordering it, goes on through (d6: 6), and runs to B7 by C7 [Tempers]"]],
  ['a veer that goes nowhere', { south: 'D7 EL, D6 AX', north: 'F7 HI', rules: [tempers] },
    '[2] [1] [1]',
    ["South's elephant on D7 veers at the trumpets (d6: 2), heads left (d6: 1), and has 1 hex to veer but the way is blocked (d6: 1) [Tempers]"]],
  ['a kill that gives no banner', { south: 'D7 MI', north: 'E7 HI 1', rules: [{ rule: 'banner-value', id: 'expendable', pieces: { hex: 'E7' }, banners: 0 }] },
    'D7 attacks E7 [red*4]',
    ["North's heavy infantry on E7 loses 1 block, and is eliminated for no banner [Expendable]"]],
])('%s is told with its cause', (_, setUp, script, lines) => {
  const game = play(setUp, script);
  expect(turnsOf(game).flatMap((turn) => linesOf(game.scenario, turn).map((line) => said(game.scenario, line)))).toEqual(
    expect.arrayContaining(lines),
  );
});

function turnsOf(game) {
  const events = game.events();
  const starts = events.flatMap(({ type }, place) => (type === 'turn' ? place : []));
  return starts.map((start, place) => events.slice(start, starts[place + 1]));
}

test("a plug-in's dice and losses are told with its name", () => {
  registerRule(
    defineRule({
      name: 'fever',
      summary: 'The first unit may sicken.',
      parameters: {},
      apply(_, kit) {
        kit.hooks.turnStarted.push((state) => {
          if (kit.roll(state, 6, 'fever', 0, (value) => (value > 4 ? 'sick' : 'well')) > 4)
            loseBlocks(state, 0, 1, kit.label);
        });
      },
    }),
  );
  const game = play({ south: 'D7 MI', rules: [{ rule: 'fever' }] }, '[5]');
  expect(
    game
      .events()
      .slice(-2)
      .map((event) => eventText(game.scenario, event)),
  ).toEqual([
    "south's medium infantry on D7 rolls 5 on a d6 for fever: sick [Fever]",
    "south's medium infantry on D7 loses 1 block (3 left) [Fever]",
  ]);
});

/** The blocks that the rolls at each unit come to, less parries, must be the blocks that it then loses. */
function checkHits(events) {
  let owed = { piece: undefined, hits: 0 };
  for (const event of events) {
    if (event.type === 'roll' && event.purpose === 're-roll') owed.hits += event.hits;
    else if (event.type === 'roll' && (event.flags !== undefined || event.purpose === 'ruse')) {
      expect(owed.hits).toBeLessThanOrEqual(0);
      owed = { piece: event.piece, hits: event.hits };
    } else if (event.what === 'parry') owed.hits--;
    else if (event.type === 'loss' && event.cause === 'hits') {
      expect([event.piece, event.blocks]).toEqual([owed.piece, Math.min(owed.hits, event.blocks + event.left)]);
      owed.hits = 0;
    }
  }
}

test.each(BUILT_IN_IDS)('%s: every line says who and where, and every roll what came of it', async (id) => {
  const scenario = await loadScenario(id, { with: 'optional' });
  const game = playOn(createGame(scenario, { seed: 2 }), bold, new Rng(2), 40);
  const events = game.events();
  expect(events.filter((event) => !eventSchema.safeParse(event).success)).toEqual([]);
  checkHits(events);
  const isUnexplained = ({ type, piece, hits, outcome, rules, cause }) =>
    type === 'number'
      ? !outcome || !rules
      : type === 'roll'
        ? piece !== undefined && hits === undefined
        : cause === 'rule';
  expect(events.filter(isUnexplained)).toEqual([]);
  const lines = turnsOf(game).flatMap((turn) => linesOf(scenario, turn));
  const isLost = ({ text, pieces, hexes }) => pieces.length > 0 && !hexes.some((hex) => text.includes(` on ${hex}`));
  expect(lines.filter(isLost)).toEqual([]);
  // The last two are how an unknown rule's deeds and dice are told.
  expect(
    lines.filter(({ text, outcome = '' }) => /undefined|NaN|Unnamed|on \w\d+: \w+$|on a d\d/.test(text + outcome)),
  ).toEqual([]);
});
