import { expect } from 'vitest';
import { type Case, table } from '../../support/table.ts';

const SACRED_BAND = ['helmets-hit', 'ignore-flags'].map((rule) => ({ rule, units: { tag: 'sacred' } }));
const JULIAN_LEGIONS = [
  { rule: 'ranged-fire', units: { tag: 'legion' } },
  { rule: 'movement', pieces: { tag: 'legion' }, hexes: 2, attackAfter: 1 },
];

// biome-ignore format: a table
table([
  ['only ordered units act, each once, with every move before any attack', { south: 'C6 MI, D7 MI, D6 MI', north: 'E7 MI' }, `
    orders C6 D7; ? options select C6, select D7, done; C6 moves C5; ? options select D7, done
    battles; ? options select D7, done; D7 attacks E7 [red*4]; decline; ? options done`],
  ['a unit that picks up a lone leader ends his order', { south: 'C7 MI, D7 leader' }, `
    orders C7 D7; C7 moves D7; ? D7 MI+leader; ? options done`],
  ['a leader detaches first, and his unit still moves', { south: 'C7 MI+leader' }, `
    orders C7 leader@C7; leader@C7 moves C4; C7 moves D7; ? C4 leader, D7 MI`],
  ['a leader does not order the unit that he joins', { south: 'B7 leader, D7 MI', north: 'E7 MI' }, `
    B7 moves D7; battles; ? options done`],
  ['a unit pinned by a leader fires as unmoved', { south: 'B7 leader, C7 LB', north: 'E7 MI' }, `
    orders B7 C7; B7 moves C7; C7 attacks E7 [red red]`],
  ['and may advance', { south: 'B7 leader, D7 MI', north: 'E7 MI 1' }, `
    orders B7 D7; B7 moves D7; D7 attacks E7 [blue red*3]; advance; ? E7 MI+leader`],
  ['an adjacent lone leader is a close target, and does not prevent fire', { south: 'C7 LB', north: 'C8 leader, E7 MI+leader' }, `
    orders C7; battles; select C7; ? options attack C8, attack E7`],
  ['fire draws no reply and wins no ground', { south: 'C7 LC', north: 'E7 LI 1' }, `
    C7 attacks E7 [green green]; ? banners 1-0; ? decision battles`],

  ...[['D7 MI+leader', 2], ['D7 MI, C7 leader', 2], ['D7 MI, C7 HI+leader', 2], ['D7 MI, C7 EL+leader', 2], ['D7 MI+leader, C7 leader', 2], ['D7 MI, B7 leader', 4], ['D7 EL+leader', 4], ['D7 EL, C7 leader', 4]].map(([south, left]): Case =>
  [`two helmets from ${south} leave ${left} blocks`, { south, north: 'E7 MI, E8 leader' }, `
    D7 attacks E7 [helmet helmet red red]; ? E7 MI ${left}`]),
  ['helmets hit in a battle back, and not against an evader', { south: 'D7 MI+leader, D6 MI', north: 'E7 LI, E6 LI, F6 leader' }, `
    orders D6 D7; D6 attacks E6 [red*4]; battle back [helmet sword]; ? D6 MI 3; D7 attacks E7; evade [helmet sword flag red]; ? E7 LI 4`],
  ...[['E7 MI, E6 MI', 0], ['E7 MI, E6 MI+leader', 0], ['E7 MI, E6 MI, F7 leader', 1], ['E7 MI, E6 EL, E8 EL', 1], ['E7 MI, E6 MI, E8 MI, F7 MI', 1], ['E7 WA+leader, E6 MI, E8 MI', 3], ['E7 WA 3', 0], ['E7 BCH 2', 0]].map(([north, most]): Case =>
  [`${north} may ignore ${most}`, { south: 'D7 HI', north }, `
    D7 attacks E7 [flag*4 helmet]; ${most ? `? can ignore 0, ignore ${most}; ? cannot ignore ${most + 1}` : '? decision retreat'}`]),
  ['no more flags are ignored than were rolled', { south: 'D7 MI', north: 'E7 WA+leader' }, `
    D7 attacks E7 [flag red*3]; ? options ignore 0, ignore 1`],
  ['a defender that retreated does not battle back, though still adjacent', { south: 'E8 MI', north: 'E7 MI' }, `
    E8 attacks E7 [flag red*3]; retreat F7; south: decline; ? decision battles`],
  ['a battle back drives the attacker toward its own baseline, and nobody advances', { south: 'F7 LC', north: 'E7 MI' }, `
    F7 attacks E7 [red red]; battle back [flag red*3]; south: retreat B7; ? E7 MI; ? decision battles`],
  ['a weakened unit rolls all its dice, but warriors and barbarian chariots lose one', { south: 'D7 HI 1, D6 BCH 2', north: 'E7 WA 3' }, `
    orders D6 D7; D7 attacks E7 [red*5]; battle back [green*3]; D6 attacks E7 [red*2]`],
  ['a unit that retreated acts as usual in its own turn', { south: 'C7 LB', north: 'E7 AX' }, `
    C7 attacks E7 [flag red]; retreat F7; pass; F7 moves E7; E7 attacks C7 [red]`],
  ['a led unit cannot retreat into a lone leader’s hex', { south: 'D7 MI', north: 'E7 MI+leader, F7 leader' }, `
    D7 attacks E7 [flag red*3]; ignore 0; ? options retreat F6`],
  ['a unit whose leader has just fallen can', { south: 'D7 MI', north: 'E7 MI+leader, F7 leader' }, `
    D7 attacks E7 [flag blue red red] [helmet helmet]; ? options retreat F6, retreat F7`],
  ['a unit destroyed by a short retreat gives a banner and its hex', { south: 'H7 MI', north: 'I7 LC' }, `
    H7 attacks I7 [flag red*3]; ? banners 1-0; advance; ? I7 MI`],
  ['an evader’s leader is checked, and evades alone if it falls', { south: 'D7 MI', north: 'E7 LI+leader 1' }, `
    D7 attacks E7; evade [green red*3] [red]; north: evade F7; ? F7 leader; ? decision battles`],
  ['the leader of a war machine that evades stays where it went', { south: 'D7 MI', north: 'E7 WM+leader' }, `
    D7 attacks E7; evade [green*4]; evade G7; ? G7 leader`],

  ['declining the advance forfeits the bonus attack', { south: 'D7 MC', north: 'E7 MI 1, E8 MI' }, `
    D7 attacks E7 [blue red red]; decline; ? options done`],
  ['a bonus attack may be evaded', { south: 'D7 WA', north: 'E7 MI 1, F7 LI' }, `
    D7 attacks E7 [blue red*3]; advance; attack F7; north: evade [red*4]; evade H7; ? decision battles`],
  ['it may go against a lone leader, and cavalry that picks one up on its extra hex gains his helmets', { south: 'D7 MC, E8 leader', north: 'E7 MI 1, F8 MI, F7 leader' }, `
    D7 attacks E7 [blue red red]; advance; move E8; ? options attack F7, attack F8, decline; attack F8; stand [helmet red red]; ? F8 MI 3`],
  ['foot whose leader fell to a First Strike has no bonus attack', { south: 'D7 MI+leader', north: 'E7 MI 1, F7 MI' }, `
    D7 attacks E7; north: card first-strike [blue red*3] [helmet helmet] [blue red*3]; advance; ? decision battles`],

  ['a leader is checked anew in each combat, the attacker’s too', { south: 'D7 MI+leader, D6 MI', north: 'E7 MI+leader' }, `
    orders D6 D7; D7 attacks E7 [blue red*3] [red red]; battle back [blue red*3] [red red]; D6 attacks E7 [blue red*3] [helmet helmet]; ? banners 1-0`],
  ['and for each shot of Darken the Sky', { south: 'C7 LB', north: 'E7 MI+leader' }, `
    card darken-the-sky; C7 attacks E7 [blue red] [red red]; attack E7 [blue red] [red red]`],
  ['a leader evades through a lone enemy leader with no roll, and joins a friend', { south: 'D7 MI, F7 leader', north: 'E7 leader, G7 MI', terrain: { lake: 'F6' } }, `
    D7 attacks E7 [red*4]; ? cannot evade F7; evade G7; ? G7 MI+leader`],
  ['an ordered unit that an evading leader joins may still attack', { south: 'E7 MI+leader 1, D7 MI', north: 'E8 MI' }, `
    orders E7 D7; E7 attacks E8 [red*4]; battle back [blue red*3] [red]; south: evade D7; D7 attacks E8 [helmet red*3]; ? E8 MI 3`],
  ['weakened warriors roll three dice at an escape', { south: 'D7 MI, F7 WA 3', north: 'E7 leader', terrain: { lake: 'F6' } }, `
    D7 attacks E7 [red*4]; evade G7 [red*3]`],
  ['a leader with no path is eliminated', { south: 'C7 LB', north: 'E7 leader', terrain: { lake: 'F6 F7' } }, `
    C7 attacks E7 [red red]; ? banners 1-0`],
  ['an elephant rolls one die at a lone leader, and no sword again', { south: 'D7 EL', north: 'E7 leader' }, `
    D7 attacks E7 [sword]; ? decision leader-evade`],

  ['an elephant’s swords are not rolled again at an evader', { south: 'D7 EL', north: 'E7 LI' }, `
    D7 attacks E7; evade [sword sword]; ? E7 LI 4`],
  ['flags from its second rolls count, in a battle back too', { south: 'D7 MI', north: 'E7 EL' }, `
    D7 attacks E7 [green*4]; battle back [sword flag green green] [flag]; ? D7 MI 3; ? options retreat B6, retreat B7, retreat B8`],
  ['an elephant has no flag from a leader or from support', { south: 'D7 MI', north: 'E7 EL+leader, E6 MI, E8 MI' }, `
    D7 attacks E7 [flag green*3]; ? decision rampage`],
  ['against horses it ignores a red and may ignore a flag, and then does not rampage', { south: 'D7 HCH', north: 'E7 EL' }, `
    D7 attacks E7 [red red flag green]; ? E7 EL 1; ? options ignore 0, ignore 1; ignore 1; ? decision battle-back`],
  ['an eliminated elephant does not rampage', { south: 'D7 MI', north: 'E7 EL' }, `
    D7 attacks E7 [red red flag flag]; ? decision advance`],
  ['a camel ignores a blue from horses while evading too', { south: 'D7 HC', north: 'E7 CAM' }, `
    D7 attacks E7; evade [blue blue red red]; ? E7 CAM 2`],
  ['but none of their fire, and no flag', { south: 'C7 LC', north: 'E7 CAM' }, `
    C7 attacks E7 [blue flag]; ? E7 CAM 2; ? decision retreat`],
  ['horses flee a camel’s battle back a hex further, for the flags that they accept', { south: 'F7 HC+leader', north: 'G7 CAM' }, `
    F7 attacks G7 [green*4]; battle back [flag flag]; south: ignore 1; ? options retreat C6, retreat C7, retreat C8, retreat C9`],
  ['camels do not flee an elephant further', { south: 'D7 EL', north: 'E7 CAM' }, `
    D7 attacks E7 [flag red red]; ? options retreat H5, retreat H6, retreat H7, retreat H8`],
  ['a rampage rolls two dice at every neighbour, whatever the ground, and checks leaders', { south: 'D7 MI+leader', north: 'E7 EL, E6 leader, E8 leader, D6 HI', terrain: { camp: 'D6' } }, `
    D7 attacks E7 [flag green*3]; ? options trample D7, trample E6, trample E8, trample D6
    trample D7 [blue blue] [red red]; trample D6 [red sword]; trample E6 [helmet red]; trample E8 [red red]; north: evade H8
    ? D7 MI+leader 2, D6 HI 3, E6 empty; ? banners 1-0; ? decision retreat`],
  ['a rampage can clear the elephant’s way', { south: 'C7 LB', north: 'E7 EL, F6 LI 1, F7 MI' }, `
    C7 attacks E7 [flag green]; trample F6 [green red]; trample F7 [red red]; ? options retreat F6`],
  ['a trampled attacker does not advance', { south: 'D7 MI 1', north: 'E7 EL' }, `
    D7 attacks E7 [flag green*3]; trample D7 [blue red]; retreat F7; ? banners 0-1; ? decision battles`],
  ['an elephant blocked by ground alone rampages and loses blocks', { south: 'H7 MI', north: 'I7 EL' }, `
    H7 attacks I7 [flag green*3]; trample H7 [red red]; ? I7 EL 1; ? decision battle-back`],
  ['it crushes from where it stopped, for the hexes still owed, even with a lake beside', { south: 'C7 LB', north: 'E7 EL, G7 HI', terrain: { lake: 'F6 G8' } }, `
    C7 attacks E7 [flag flag]; retreat F7; ? F7 EL 2, G7 HI 3`],
  ['it crushes a lone enemy leader with no roll, and does not enter his hex', { south: 'C7 LB, G7 leader', north: 'E7 EL', terrain: { lake: 'F6 G8' } }, `
    C7 attacks E7 [flag flag]; retreat F7; ? F7 EL 2, G7 empty; ? banners 0-1`],
  ['a led elephant does not crush a friendly leader in its way', { south: 'C7 LB', north: 'E7 EL+leader, G7 leader', terrain: { lake: 'F6 G8' } }, `
    C7 attacks E7 [flag flag]; retreat F7 [red red]; ? F7 EL+leader 1, G7 leader`],
  ['crushed units’ leaders are checked afterwards, in the order that the roller picks', { south: 'C7 LB', north: 'E7 EL, F6 MI+leader, F7 MI+leader 1' }, `
    C7 attacks E7 [flag green]; trample F6 [red red]; trample F7 [red red]; ? F6 MI+leader 3, F7 leader
    ? options check F6, check F7; south: check F7 [helmet]; check F6 [red red]; ? banners 2-0`],

  ['the game ends at the last banner, before the leader’s check', { south: 'D7 MI', north: 'E7 MI+leader 1', banners: { south: 1 } }, `
    D7 attacks E7 [blue red*3]; ? result south; ? banners 1-0; ? options`],
  ['a battle back can win on the other side’s turn', { south: 'D7 MI 1', north: 'E7 MI', banners: { north: 1 } }, [`
    D7 attacks E7 [red*4]; battle back [blue red*3]; ? result north`, (game) => expect([game.reward('south'), game.reward('north')]).toEqual([-1, 1])]],
  ['a side with no units has lost, though it has a leader', { south: 'D7 MI', north: 'E7 MI 1, I7 leader', reserves: false }, `
    D7 attacks E7 [blue red*3]; ? result south`],
  ['a crush that takes a side’s last unit as it gains its last banner is a draw', { south: 'F6 LI 1', north: 'E7 EL, F7 LI 1', banners: { south: 1 }, reserves: false }, `
    F6 attacks E7 [flag green]; trample F6 [red red]; trample F7 [red red]; ? result draw`],
  ['a side also loses if its last unit was a war machine that evaded', { south: 'D7 MI', north: 'E7 WM', reserves: false }, `
    D7 attacks E7; evade [green*4]; evade G7; ? result south; ? banners 0-0`],

  ['a Sacred Band hits with helmets and ignores a flag down to its last block', { south: 'D7 HI 1 #sacred', north: 'E7 MI', rules: SACRED_BAND }, `
    D7 attacks E7 [helmet red*4]; ? E7 MI 3; battle back [flag flag green green]; ? options ignore 0, ignore 1`],
  ['Julian legions fire a die after one hex, and go two only without attacking', { south: 'B7 HI #legion, B5 MI #legion', north: 'E7 MI, E5 MI', rules: JULIAN_LEGIONS }, `
    orders B5 B7; B7 moves C7; B5 moves D5; battles; ? options select C7, done; C7 attacks E7 [red]`],
]);
