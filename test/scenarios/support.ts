import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { createGame, Rng } from '../../env/index.ts';
import { newFolder } from '../support/outside.ts';

export { acies } from '../support/outside.ts';

export const SKIRMISH = `name: A skirmish
first: south
terrain: { hill: [E5, E6] }
south:
  name: Rome
  hand: 5
  banners: 3
  cards: [line-command]
  units:
    - { hex: C7, type: HI, leader: Scipio }
    - { hex: C8, type: LI, blocks: 3, tags: [velites] }
  leaders: [{ hex: B7, name: Laelius }]
north: { name: Carthage, hand: 4, banners: 3, units: [{ hex: G7, type: EL }] }
rules:
  - { rule: extra-dice, units: { tag: velites }, minBlocks: 2, optional: true }
`;

/** A folder of these files, which lasts for the test. */
export function folderOf(files) {
  const folder = newFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Random moves that prefer to attack, so that combat rules come up. */
export function playOut(scenario, seed, turns, options = {}) {
  const game = createGame(scenario, { seed, ...options });
  const rng = new Rng(seed);
  while (game.toAct && game.turn <= turns) {
    const legal = game.legalActions();
    const eager = legal.filter((action) => game.describe(action) !== 'done');
    game.step(rng.pick(eager.length > 0 ? eager : legal));
  }
  return game;
}

/** The names of the entries in force. */
export const inForce = (scenario) =>
  (scenario.rules ?? []).filter((entry) => !entry.optional).map((entry) => entry.id ?? entry.rule);
