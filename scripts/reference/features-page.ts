import { CANDIDATE_LAYOUT, TACTICS_LAYOUT } from '../../env/index.ts';
import { code, table } from './markdown.ts';

/** The columns from `first` on. A feature that both sides have is given once, with both its places. */
function columnTable(meanings: Record<string, string>, first = 0): string {
  const names = Object.keys(meanings);
  const rows = names.slice(first).flatMap((name) => {
    const [own, enemy] = ['own', 'enemy'].map((side) => name.replace(/^(own|enemy)/, side));
    const alike = own !== enemy && meanings[own] === meanings[enemy] ? [own, enemy] : [name];
    if (name !== alike[0]) return [];
    return [[alike.map((each) => names.indexOf(each)).join(', '), alike.map(code).join(', '), meanings[name]]];
  });
  return table(['Index', 'Name', 'Meaning'], rows);
}

/** The reference page, from the two observations' own layouts. */
export function makeFeaturesPage(): string {
  return `<!-- Generated from the observations' layouts by \`npm run reference\`. -->
# The features of candidates and tactics

These two [observations](observations.md) describe a decision as one \`context\` vector and one line of \`rows\` for each legal action.
\`CANDIDATE_LAYOUT\` and \`TACTICS_LAYOUT\` hold the tables below. \`writeCandidates\` and \`tacticsWriter\` encode one view into your own arrays.

Each feature is a 32-bit float from -4 to 4, scaled to be about 1 when it matters, and 0 when it does not apply. In the tables:

- **Own** is the side whose view it is.
- **It**, in a row, is the piece that the action orders, moves or fights with, in the hex where it would then stand.
- **Harm** is the mean of two figures for a roll: the share of the target's blocks that it takes, and its chance of eliminating the target.
- **Gain** is the harm done, less the harm expected from the battle back.

## candidates

- \`fights\` to \`targetCornered\` use the engine's exact odds. The defender is taken to evade when standing would cost it more.
- The \`threat\`, \`chance\` and \`ready\` features go by distance alone, and ignore paths, sight lines and terrain.
- A card's row sums over the best units that it could order. Links between them are estimated.
- An exit counts as an objective one hex beyond the edge. A card that calls an ambush \`releases\`, and each way onto the board counts as \`choosingMover\`.

### Context

${columnTable(CANDIDATE_LAYOUT.context)}

### Rows

${columnTable(CANDIDATE_LAYOUT.row)}

## tactics

\`tactics\` has all the features of \`candidates\`, followed by these estimates. Its numbers are frozen, because [\`general\`](agents.md#the-shipped-networks) reads them.

- Odds allow for leaders, support, room to retreat and terrain. A flag that \`ignore-flags\` refuses only in close combat is counted as refused against fire too.
- An enemy reaches a hex if an empty hex next to it lies within its move. A unit's own moves are traced with terrain, but without special rules.
- A **danger** is an enemy's gain. As one figure it is the worst, plus half of the second worst, plus a quarter of those from further off and from fire.
- A unit's **best move** has the most gain less half of danger, with a little for friends and for nearing the enemy.

### Further context

${columnTable(TACTICS_LAYOUT.context, CANDIDATE_LAYOUT.contextSize)}

### Further rows

${columnTable(TACTICS_LAYOUT.row, CANDIDATE_LAYOUT.rowSize)}
`;
}
