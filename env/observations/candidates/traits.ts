// The row features of a piece that never change.
import { threatsOf } from '../../analysis/threats.ts';
import { perBattle } from '../../battle/per-battle.ts';
import type { Piece } from '../../battle/profile.ts';
import { Line, ROW } from './layout.ts';

/** They lie together in a row, from `dice` to `worth`. */
const TRAITS = ROW.worth - ROW.dice + 1;

/** Where a row would begin, if the piece's traits in the table were part of one. */
const rowAt = (piece: Piece) => piece * TRAITS - ROW.dice;

export const traitsOf = perBattle((battle) => {
  const line = new Line(battle.profiles.length * TRAITS);
  for (const [piece, profile] of battle.profiles.entries()) {
    line.at = rowAt(piece);
    line.set(ROW.worth, profile.banners - 1 + +(profile.mustFall !== undefined));
    if (battle.isLeader(piece)) continue;
    line.set(ROW.dice, profile.closeDice / 4);
    line.set(ROW.speed, profile.move / 3);
    line.set(ROW.range, profile.range / 3);
    line.set(ROW.armour, (Math.min(2, profile.swordsIgnored) + profile.flagsIgnored + profile.flagsRefused) / 2);
    line.set(ROW.evasive, threatsOf(battle).evasive[piece]);
  }
  return line.data;
});

/** With no loop, in which V8 would check both arrays again for each number. */
export function copyTraits({ data, at }: Line, traits: Float32Array, piece: Piece): void {
  const from = rowAt(piece);
  data[at + ROW.dice] = traits[from + ROW.dice];
  data[at + ROW.speed] = traits[from + ROW.speed];
  data[at + ROW.range] = traits[from + ROW.range];
  data[at + ROW.armour] = traits[from + ROW.armour];
  data[at + ROW.evasive] = traits[from + ROW.evasive];
  data[at + ROW.worth] = traits[from + ROW.worth];
}
