import { type Case, table } from '../../support/table.ts';

const each = (names: string, make: (name: string) => Case) => names.split(' ').map(make);
const IMPASSABLE = 'fortified-wall river seacoast lake steep-hill';

// biome-ignore format: a table
table([
  ...each('forest broken marsh ford bridge wall', (name) =>
  [`${name} caps close combat at two dice, out of it and into it`, { south: 'D7 HI', north: 'E7 HI', terrain: { [name]: 'D7' } }, `
    D7 attacks E7 [green*2]; battle back [green*2]`]),
  ...each('marsh ford bridge', (name) =>
  [`${name} caps fire out of it at one die, and not fire into it`, { south: 'C7 LB', north: 'E7 LB', terrain: { [name]: 'C7' } }, `
    C7 attacks E7 [red]; pass; E7 attacks C7 [red red]`]),
  ['forest caps fire into it, and not out of it', { south: 'C7 LB', north: 'E7 LB', terrain: { forest: 'E7' } }, `
    C7 attacks E7 [red]; pass; E7 attacks C7 [red red]`],
  ...each('hill broken wall', (name) =>
  [`${name} does nothing to fire`, { south: 'C7 LB', north: 'E7 LB', terrain: { [name]: 'E7' } }, `
    C7 attacks E7 [red red]; pass; E7 attacks C7 [red red]`]),
  ['between hills foot roll three dice and mounted two', { south: 'D7 HI', north: 'E7 HC', terrain: { hill: 'D7 E7' } }, `
    D7 attacks E7 [green*3]; battle back [green*2]`],
  ['the lowest cap holds', { south: 'D7 HI', north: 'E7 HI', terrain: { hill: 'D7', ford: 'E7' } }, `
    D7 attacks E7 [green*2]`],
  ['caps hold against an evader and a lone leader', { south: 'D7 HI, D8 HI', north: 'E7 LI, E9 leader', terrain: { forest: 'E7 E9' } }, `
    orders D7 D8; D7 attacks E7; evade [red*2]; evade G7; D8 attacks E9 [red*2]`],
  ['an elephant is capped like anyone', { south: 'D7 EL', north: 'E7 HI', terrain: { hill: 'E7' } }, `
    D7 attacks E7 [green*2]`],

  ...each(IMPASSABLE, (name) =>
  [`${name} is closed to retreats and to leaders who evade`, { south: 'D7 MI', north: 'E7 MI+leader 1', terrain: { [name]: 'F6 F7' } }, `
    D7 attacks E7 [flag flag red red]; ignore 1 [red]; ? E7 empty; ? banners 2-0`]),
  ...each('broken marsh wall', (name) =>
  [`a war machine cannot evade or retreat into ${name}`, { south: 'D7 MI', north: 'E7 WM', terrain: { [name]: 'F6 F7' } }, `
    D7 attacks E7; ? options stand; stand [flag green*3]; ? E7 WM 1`]),
  ...each('forest broken ford', (name) =>
  [`${name} does not stop a retreat or an evasion`, { south: 'D7 MI, D8 MI', north: 'E7 HC, E8 LI', terrain: { [name]: 'F6 F7 F8' } }, `
    orders D7 D8; D7 attacks E7 [flag green*3]; retreat G6; decline; D8 attacks E8; evade [red*4]; ? options evade G7, evade G8, evade G9`]),

  ...[['forest', 'LI LB AX WA', 'MI HI LC MC EL'], ['broken', 'LI MI HI WA', 'LC HC HCH CAM EL'], ['ford', 'LI HI WA LC EL', ''], ['hill', 'HI HC', '']].flatMap(([name, may, mayNot]) =>
  each(`${may} ${mayNot}`.trim(), (type) =>
  [`${type} ${may.includes(type) ? 'may' : 'may not'} attack on entering ${name}`, { south: `C7 ${type}`, north: 'E7 MI', terrain: { [name]: 'D7' } }, `
    C7 moves D7; battles; ? ${may.includes(type) ? 'can' : 'cannot'} select D7`])),
  ['light cavalry may not fire on entering a forest, and light foot may', { south: 'B7 LC, B6 LI', north: 'E7 MI', terrain: { forest: 'C6 C7' } }, `
    orders B6 B7; B7 moves C7; B6 moves C6; battles; ? options select C6, done`],
  ['a unit that began in a forest attacks and advances', { south: 'D7 HC', north: 'E7 MI 1', terrain: { forest: 'D7' } }, `
    D7 attacks E7 [blue red]; advance; ? decision extra-hex`],
  ['a unit that entered a forest does not advance out of it', { south: 'C7 WA', north: 'E7 MI 1', terrain: { forest: 'D7' } }, `
    C7 moves D7; D7 attacks E7 [blue red]; ? decision battles`],
  ['nor after a bonus attack from a forest', { south: 'D7 WA', north: 'E7 MI 1, F7 MI 1', terrain: { forest: 'E7' } }, `
    D7 attacks E7 [blue red]; advance; attack F7; stand [blue red]; ? decision battles`],
  ...each('forest broken', (name) =>
  [`cavalry that advances into ${name} has no extra hex and no bonus attack`, { south: 'D7 HC', north: 'E7 MI 1, F7 MI', terrain: { [name]: 'E7' } }, `
    D7 attacks E7 [blue red]; advance; ? decision battles`]),
  ...each('forest broken', (name) =>
  [`an extra hex into ${name} costs the bonus attack`, { south: 'D7 HC', north: 'E7 MI 1, F7 MI', terrain: { [name]: 'E8' } }, `
    D7 attacks E7 [blue red*3]; advance; move E8; ? decision battles`]),
  ['cavalry that advances into a ford has its bonus attack but no extra hex', { south: 'D7 HC', north: 'E7 MI 1, F7 MI', terrain: { ford: 'E7' } }, `
    D7 attacks E7 [blue red]; advance; ? options attack F7, decline`],
  ['led foot keeps its bonus attack in broken ground', { south: 'D7 HI+leader', north: 'E7 MI 1, F7 MI', terrain: { broken: 'E7' } }, `
    D7 attacks E7 [blue red]; advance; ? options attack F7, decline`],

  ['a unit that enters marsh loses a block on its own colour, and may still attack', { south: 'C7 MI', north: 'E7 MI 1', terrain: { marsh: 'D7' } }, `
    C7 moves D7 [blue]; ? D7 MI 3; D7 attacks E7 [blue red]; ? decision battles`],
  ['an attached leader does not roll for marsh, but is checked for its loss', { south: 'C7 MI+leader, C5 MI+leader', terrain: { marsh: 'D7 D5' } }, `
    orders C5 C7; C5 moves D5 [helmet]; ? D5 MI+leader 4; C7 moves D7 [blue] [helmet helmet]; ? D7 MI 3; ? banners 0-1`],
  ['marsh can take a last block, and the leader then evades', { south: 'C7 MI+leader 1', terrain: { marsh: 'D7' } }, `
    C7 moves D7 [blue] [red]; ? banners 0-1; ? can evade C7, evade A7; ? cannot leave`],
  ['a leader by himself drowns on a helmet', { south: 'C7 leader', terrain: { marsh: 'D7' } }, `
    C7 moves D7 [helmet]; ? D7 empty; ? banners 0-1`],
  ['a leader who drowns on his way to a unit does not pin it', { south: 'C7 leader, D7 MI', terrain: { marsh: 'D7' } }, `
    orders C7 D7; C7 moves D7 [helmet]; D7 moves E7`],
  ['unmoved cavalry advances out of marsh with no extra hex', { south: 'D7 HC', north: 'E7 MI 1, F7 MI', terrain: { marsh: 'D7' } }, `
    D7 attacks E7 [blue red]; advance; ? options attack F7, decline`],
  ['an advance into marsh is rolled for, with a check of its own, and cannot go on', { south: 'D7 HI+leader', north: 'E7 MI 1, F7 MI 1', terrain: { marsh: 'E7' } }, `
    D7 attacks E7; north: card first-strike [red green] [red red] [blue red]
    advance [red] [red red]; ? E7 HI+leader 2; attack F7; stand [blue red]; ? decision battles`],
  ['an evader rolls for marsh', { south: 'D7 MI', north: 'E7 LI', terrain: { marsh: 'F6' } }, `
    D7 attacks E7; evade [red*4]; evade G6 [green]; ? G6 LI 3`],
  ['marsh and shortfall in one retreat are one loss, checked at its end', { south: 'G7 MI', north: 'H7 LI+leader', terrain: { marsh: 'I7' } }, `
    G7 attacks H7 [flag red*3]; ignore 0; retreat I7 [green] [red red]; ? I7 LI+leader 2`],
  ['a unit that marsh destroys goes no further', { south: 'D7 MI', north: 'E7 LI+leader 1', terrain: { marsh: 'F6 G6' } }, `
    D7 attacks E7 [flag red*3]; ignore 0; retreat G6 [green] [red]; ? F6 leader; ? banners 1-0`],
  ['an evading leader rolls for each marsh hex', { south: 'D7 MI', north: 'E7 leader', terrain: { marsh: 'F6 G6' } }, `
    D7 attacks E7 [red*4]; evade H5 [red] [helmet]; ? banners 1-0`],

  ['a bridge steadies foot but stops no sword', { south: 'D7 MI', north: 'E7 MI', terrain: { bridge: 'E7' } }, `
    D7 attacks E7 [sword flag]; ? E7 MI 3; ? options ignore 0, ignore 1`],
  ['a unit that has just come onto a bridge may advance off it', { south: 'C7 MI', north: 'E7 MI 1', terrain: { bridge: 'D7' } }, `
    C7 moves D7; D7 attacks E7 [blue red]; advance`],
  ...each('bridge camp wall', (name) =>
  [`${name} steadies foot under fire`, { south: 'C7 LB', north: 'E7 MI', terrain: { [name]: 'E7' } }, `
    C7 attacks E7 [flag red]; ? options ignore 0, ignore 1`]),
  ...[{ bridge: 'E7' }, { camp: 'E7' }, { rampart: 'E7 SW SE' }].map((terrain): Case =>
  [`${Object.keys(terrain)} does not protect mounted units`, { south: 'D7 BCH 2', north: 'E7 HC', terrain }, `
    D7 attacks E7 [sword flag]; ? E7 HC 2; ? decision retreat`]),
  ['a camp protects foot from behind, and costs it a die to battle back', { south: 'F7 MI', north: 'E7 MI', terrain: { camp: 'E7' } }, `
    F7 attacks E7 [sword sword flag red]; ? E7 MI 3; ignore 1; battle back [red*3]`],
  ['a camp costs mounted units a die too', { south: 'D7 HC', north: 'E7 MI', terrain: { camp: 'D7' } }, `
    D7 attacks E7 [red*3]`],
  ['a camp does not protect an attacker from the battle back', { south: 'D7 MI', north: 'E7 MI', terrain: { camp: 'D7' } }, `
    D7 attacks E7 [red*3]; battle back [sword flag red red]; ? D7 MI 3; ? decision retreat`],
  ['nor a rampart from a First Strike', { south: 'D7 MI', north: 'E7 MI', terrain: { rampart: 'D7 NW NE' } }, `
    D7 attacks E7; north: card first-strike [sword flag red red]; ? D7 MI 3; ? decision retreat`],
  ['a camp leaves one die to fire, and none after a move', { south: 'C7 LB, B6 LB', north: 'E7 MI', terrain: { camp: 'C7 C6' } }, `
    orders C7 B6; B6 moves C6; battles; ? options select C7, done; C7 attacks E7 [red]`],
  ['a card’s die makes that shot possible again', { south: 'B7 LB', north: 'E7 MI', terrain: { camp: 'C7' } }, `
    card i-am-spartacus [green flag*4]; order B7; B7 moves C7; C7 attacks E7 [red]`],
  ['a rampart protects whichever side holds it', { first: 'north', south: 'E7 MI', north: 'D7 MI', terrain: { rampart: 'E7 SW SE' } }, `
    D7 attacks E7 [sword flag red red]; ? E7 MI 4; ? options ignore 0, ignore 1`],
  ...[['C7', 'SE E', true], ['C7', 'SW W', true], ['C7', 'E W', false], ['D8', 'E NE', true], ['D8', 'SW W', false], ['B7', 'SE E', true], ['B7', 'SW W', false], ['E5', 'W NW', true], ['E5', 'SW NW', false]].map(([from, sides, steadies]): Case =>
  [`a rampart facing ${sides} ${steadies ? 'steadies' : 'does not steady'} against fire from ${from}`, { south: `${from} LB`, north: 'E7 MI', terrain: { rampart: `E7 ${sides}` } }, `
    ${from} attacks E7 [flag red]; ? decision ${steadies ? 'flags' : 'retreat'}`]),

  ['a defender on a wall strikes first with no card, stops a sword and a flag, and does not battle back', { south: 'D7 HI', north: 'E7 MI', terrain: { wall: 'E7' } }, `
    D7 attacks E7 [red green] [sword flag]; ? D7 HI 3, E7 MI 4; ignore 1; ? decision battles`],
  ['a wall’s first strike can drive the attacker off', { south: 'D7 HI', north: 'E7 MI', terrain: { wall: 'E7' } }, `
    D7 attacks E7 [flag green]; south: retreat C7; ? decision battles`],
  ['an evader does not strike first from a wall', { south: 'D7 HI', north: 'E7 LI', terrain: { wall: 'E7' } }, `
    D7 attacks E7; evade [red red]; ? decision evade`],
  ['there is no first strike along a wall', { south: 'E6 HI', north: 'E7 MI', terrain: { wall: 'E6 E7' } }, `
    E6 attacks E7 [sword sword]; ? E7 MI 3; battle back [sword green]; ? E6 HI 3`],
  ['foot may attack on climbing a wall, but not advance off it', { south: 'C7 MI', north: 'E7 MI 1', terrain: { wall: 'D7' } }, `
    C7 moves D7; D7 attacks E7 [blue red]; ? decision battles`],
  ['foot that has come down from a wall does not advance', { south: 'C7 MI', north: 'E7 MI 1', terrain: { wall: 'C7' } }, `
    C7 moves D7; D7 attacks E7 [blue red*3]; ? decision battles`],
  ['nor after advancing off one', { south: 'D7 WA', north: 'E7 MI 1, F7 MI 1', terrain: { wall: 'D7' } }, `
    D7 attacks E7 [blue red]; advance; attack F7; stand [blue red*3]; ? decision battles`],
  ['a mounted unit attacks a wall only if it began beside it, and never advances onto it', { south: 'C6 HC, D7 HC', north: 'E7 MI 1', terrain: { wall: 'E7' } }, `
    orders C6 D7; C6 moves D6; D7 moves E8; battles; ? options select E8, done
    E8 attacks E7 [green green] [blue red]; ? E7 empty; ? decision battles`],
  ['a siege makes a fortified wall scalable', { south: 'C7 MI', terrain: { 'fortified-wall': 'D7' }, rules: [{ rule: 'siege' }] }, `
    C7 moves D7; ? D7 MI`],
]);
