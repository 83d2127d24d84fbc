// The Bradley-Terry likelihood. A strength is in logits, and the anchor's is held at 0.

/** `table[i][j]` is the points that player i won from player j. */
export type Table = number[][];

const TOLERANCE = 1e-6;
const MOST_FITTING_STEPS = 200;
/** Keeps a bound within about 4,000 Elo of the rating. Further out, a chance is lost in rounding. */
const MOST_BOUNDING_STEPS = 24;
/** Beyond this many logits the curvature has changed too much for Newton's method to be trusted. */
const LONGEST_STEP = 1;

const chanceOf = (lead: number) => 1 / (1 + Math.exp(-lead));

export function dot(one: number[], other: number[]): number {
  let sum = 0;
  for (let place = 0; place < one.length; place++) sum += one[place] * other[place];
  return sum;
}

/** Inverts a positive definite matrix in place, as if it lacked the anchor's row and column, which become 0. */
function invert(matrix: number[][], anchor: number): number[][] {
  matrix[anchor].fill(0);
  for (const row of matrix) row[anchor] = 0;
  for (const [place, pivotRow] of matrix.entries()) {
    if (place === anchor) continue;
    const pivot = pivotRow[place];
    pivotRow[place] = 1;
    for (let column = 0; column < pivotRow.length; column++) pivotRow[column] /= pivot;
    for (const row of matrix) {
      if (row === pivotRow) continue;
      const factor = row[place];
      row[place] = 0;
      for (let column = 0; column < row.length; column++) row[column] -= factor * pivotRow[column];
    }
  }
  return matrix;
}

/** The log-likelihood at some strengths, with its gradient and the inverse of its curvature. */
function likelihoodAt(strengths: number[], table: Table, anchor: number) {
  const gradient = strengths.map(() => 0);
  const information = strengths.map(() => [...gradient]);
  let value = 0;
  for (let a = 0; a < strengths.length; a++) {
    for (let b = 0; b < a; b++) {
      const lead = strengths[a] - strengths[b];
      const chance = chanceOf(lead);
      const games = table[a][b] + table[b][a];
      const surprise = table[a][b] - games * chance;
      const variance = games * chance * (1 - chance);
      value += games * Math.log(chance) - table[b][a] * lead;
      gradient[a] += surprise;
      gradient[b] -= surprise;
      information[a][a] += variance;
      information[b][b] += variance;
      information[a][b] = information[b][a] = -variance;
    }
  }
  return { value, gradient, covariance: invert(information, anchor) };
}

/** Takes the steps that `stepAt` proposes until they come to nothing. */
function converge(start: number[], mostSteps: number, stepAt: (strengths: number[]) => number[]): number[] {
  let strengths = start;
  for (let count = 0, length = Infinity; length > TOLERANCE && count < mostSteps; count++) {
    const step = stepAt(strengths);
    length = Math.max(...step) - Math.min(...step);
    strengths = strengths.map((strength, player) => strength + step[player] * Math.min(1, LONGEST_STEP / length));
  }
  return strengths;
}

/**
 * Firth's correction: each pairing gains as much of a drawn game as it has leverage. That comes to one game for each
 * player but the anchor, however wide the field, and keeps an unbeaten player's strength finite.
 */
function corrected(strengths: number[], table: Table, anchor: number): Table {
  const { covariance } = likelihoodAt(strengths, table, anchor);
  return table.map((row, a) =>
    row.map((points, b) => {
      const chance = chanceOf(strengths[a] - strengths[b]);
      const variance = (points + table[b][a]) * chance * (1 - chance);
      return points + (variance * (covariance[a][a] + covariance[b][b] - 2 * covariance[a][b])) / 2;
    }),
  );
}

export interface Fit {
  strengths: number[];
  /** Of the strengths, if every game is independent. */
  covariance: number[][];
  /** The player's strength, above (1) or below (-1) its best, at which the likelihood-ratio statistic is `statistic`. */
  bound(player: number, direction: 1 | -1, statistic: number): number;
}

export function fit(played: Table, anchor: number): Fit {
  const even = played.map(() => 0);
  const strengths = converge(even, MOST_FITTING_STEPS, (trial) => {
    const { gradient, covariance } = likelihoodAt(trial, corrected(trial, played, anchor), anchor);
    return covariance.map((row) => dot(row, gradient));
  });
  const table = corrected(strengths, played, anchor);
  const best = likelihoodAt(strengths, table, anchor);

  // Each step goes to where the bound would lie if the log-likelihood were quadratic (Venzon and Moolgavkar's method).
  const bound: Fit['bound'] = (player, direction, statistic) =>
    converge(strengths, MOST_BOUNDING_STEPS, (trial) => {
      const { value, gradient, covariance } = trial === strengths ? best : likelihoodAt(trial, table, anchor);
      const uphill = covariance.map((row) => dot(row, gradient));
      const room = statistic - 2 * (best.value - value) + dot(gradient, uphill);
      const pull = direction * Math.sqrt(Math.max(room, 0) / covariance[player][player]);
      return uphill.map((step, other) => step + pull * covariance[player][other]);
    })[player];
  return { strengths, covariance: best.covariance, bound };
}
