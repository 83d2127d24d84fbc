// The cases of rules that several battles have, each under its own number.
import type { RuleCase } from '../sheet.ts';

interface Cases {
  effects: RuleCase[];
  bounds: RuleCase[];
}

export const BLOW = 'D7 attacks E7';
export const NORTH_BLOW = 'E7 attacks D7';

export function joined(...groups: Partial<Cases>[]): Cases {
  return {
    effects: groups.flatMap((group) => group.effects ?? []),
    bounds: groups.flatMap((group) => group.bounds ?? []),
  };
}

// biome-ignore format: a table
export function outflanked(number: string): Cases {
  const reply = (dice: number) => `E6 attacks E7 [green*5]; battle back [green*${dice}]`;
  return {
    effects: [
      [`${number} enemies on E6 and E8 leave a unit on E7 two dice, and no helmets`, { south: 'E6 HI, E8 HI', north: 'E7 HI+leader', fires: 1 },
        'E6 attacks E7 [green*5]; battle back [helmet helmet]; ? E6 HI 4'],
      [`${number} so do enemies on D6 and F7`, { south: 'D6 HI, F7 HI', north: 'E7 HI' }, 'D6 attacks E7 [green*5]; battle back [green*2]'],
      [`${number} a third enemy on G8 closes the ring without touching the unit`, { south: 'E6 HI, D7 HI, G8 HI', north: 'E7 HI' }, reply(2)],
      [`${number} friends in the ring do not open it`, { south: 'E6 HI, E8 HI', north: 'E7 HI, F6 HI, F7 HI' }, reply(2)],
      [`${number} two dice become one`, { south: 'E6 HI, E8 HI', north: 'E7 LI' }, 'E6 attacks E7 [red*5]; battle back [green]'],
      [`${number} the dice are halved after terrain`, { south: 'E6 HI, E8 HI', north: 'E7 HI', terrain: { forest: 'E7' } }, 'E6 attacks E7 [green*2]; battle back [green]'],
      [`${number} it binds the other side too`, { first: 'north', north: 'E6 HI, E8 HI', south: 'E7 HI' }, reply(2)],
    ],
    bounds: [
      [`${number} enemies on D6 and D7 are not enough`, { south: 'D6 HI, D7 HI', north: 'E7 HI', fires: 0 }, `${BLOW} [green*5]; battle back [green*5]`],
      [`${number} nor are those on E6 and D7`, { south: 'E6 HI, D7 HI', north: 'E7 HI', fires: 0 }, reply(5)],
      [`${number} a lone leader closes no ring`, { south: 'E6 HI, E8 leader', north: 'E7 HI' }, reply(5)],
      [`${number} a unit at the edge is never outflanked`, { south: 'I5 HI, I7 HI', north: 'I6 HI', terrain: {} }, 'I5 attacks I6 [green*5]; battle back [green*5]'],
      [`${number} a First Strike keeps its dice`, { south: 'E6 HI, E8 HI', north: 'E7 HI', fires: 0 }, 'E6 attacks E7; north: card first-strike [green*5] [green*5]'],
    ],
  };
}

// biome-ignore format: a table
export function parry(number: string): Cases {
  const led = { south: 'D7 HI', north: 'E7 MI+leader' };
  const blow = `${BLOW} [sword sword flag green green]`;
  return {
    effects: [
      [`${number} a leader may cancel a sword, and then obeys the flag`, { ...led, fires: 1 }, `${blow}; ? options parry, decline; north: parry [green*2]; retreat F7; ? F7 MI+leader 3`],
      [`${number} with no flag the parry is free, and a cancelled hit brings no check`, led, `${BLOW} [sword green*4]; ? E7 MI+leader 4; ? decision battle-back`],
      [`${number} it cancels a sword beyond the unit's own immunity`, { ...led, north: 'E7 HCH+leader' }, `${BLOW} [sword sword green*3]; ? E7 HCH+leader 2`],
      [`${number} support still ignores a flag after a parry`, { ...led, north: 'E7 MI+leader, F6 MI, E8 MI' },
        `${BLOW} [sword flag flag green green]; parry; ? options ignore 0, ignore 1`],
      [`${number} an elephant's first throw is parried, and that die is not rolled again`, { ...led, south: 'D7 EL' },
        `${BLOW} [sword sword green green]; parry [blue] [green*2]; ? E7 MI+leader 2`],
    ],
    bounds: [
      [`${number} he may take both swords and stand instead`, { ...led, fires: 0 }, `${blow}; decline [green*2]; ignore 1; ? E7 MI+leader 2`],
      [`${number} an elephant gains nothing`, { ...led, north: 'E7 EL+leader', fires: 0 }, `${blow}; ? decision rampage`],
    ],
  };
}

// biome-ignore format: a table
export function doubleParry(number: string): RuleCase {
  return [`${number} Hannibal cancels a sword and ignores the flag too`, { south: 'D7 HI', north: 'E7 MI+Hannibal', fires: 1 },
    `${BLOW} [sword sword flag green green] [green*2]; ignore 1; ? E7 MI+Hannibal 3`];
}

export const HELMETS = '[helmet*3 red]';

// biome-ignore format: a table
export function helmetCap(number: string): Cases {
  return {
    effects: [
      [`${number} three helmets and a colour are two hits`, { south: 'D7 MI+leader', north: 'E7 HI', fires: 1 }, `${BLOW} ${HELMETS}; ? E7 HI 2`],
      [`${number} for either side, and a second leader adds nothing`, { first: 'north', south: 'D7 HI', north: 'E7 MI+leader, E8 leader' }, `${NORTH_BLOW} ${HELMETS}; ? D7 HI 2`],
    ],
    bounds: [
      [`${number} with no leader they are one hit`, { south: 'D7 MI', north: 'E7 HI', fires: 0 }, `${BLOW} ${HELMETS}; ? E7 HI 3`],
      [`${number} two helmets in a casualty check still kill`, { south: 'D7 MI+leader', north: 'E7 HI+leader', fires: 0 }, `${BLOW} [red green*3] [helmet*2]; ? E7 HI 3`],
      [`${number} it has no bearing on a roll at a lone leader`, { south: 'D7 MI+leader', north: 'E7 leader', fires: 0 }, `${BLOW} ${HELMETS}; ? E7 empty`],
    ],
  };
}

// biome-ignore format: a table
export function swordsInReply(number: string, type: string): Cases {
  const position = { south: 'D7 HI', north: `E7 ${type}` };
  return {
    effects: [[`${number} ${type} hit on swords when they battle back`, { ...position, fires: 1 }, `${BLOW} [red*5]; battle back [sword sword]; ? D7 HI 2`]],
    bounds: [
      [`${number} not when ${type} attack`, { ...position, first: 'north', fires: 0 }, `${NORTH_BLOW} [sword sword]; ? D7 HI 4`],
      [`${number} nor when ${type} strike first`, position, `${BLOW}; north: card first-strike [sword sword] [red*5]; ? D7 HI 4`],
      [`${number} and an elephant ignores the swords of ${type}`, { ...position, south: 'D7 EL' }, `${BLOW} [red*2]; battle back [sword sword]; ? D7 EL 2`],
    ],
  };
}

/** A northern unit whose battle back is a die short. */
// biome-ignore format: a table
export function weakReply(number: string, unit: string, dice: number): Cases {
  const position = { south: 'D7 HI', north: `E7 ${unit}` };
  return {
    effects: [[`${number} ${unit} battle back with ${dice - 1} dice`, { ...position, fires: 1 }, `${BLOW} [red*5]; battle back [green*${dice - 1}]`]],
    bounds: [
      [`${number} they attack with ${dice}`, { ...position, first: 'north', fires: 0 }, `${NORTH_BLOW} [green*${dice}]`],
      [`${number} and strike first with ${dice}`, position, `${BLOW}; north: card first-strike [green*${dice}] [red*5]`],
    ],
  };
}

// biome-ignore format: a table
export function auxiliaDoNotShoot(number: string): Cases {
  const position = { first: 'north' as const, south: 'D7 AX', north: 'F7 AX' };
  return {
    effects: [
      [`${number} northern auxilia have no shot`, position, 'orders F7; battles; ? options done'],
      [`${number} they are no missile units, so Darken the Sky falls back`, position, 'card darken-the-sky; ? can order I13; order F7'],
    ],
    bounds: [
      [`${number} Rome's auxilia shoot`, { ...position, first: 'south', fires: 0 }, 'D7 attacks F7 [green red]; ? F7 AX 3'],
    ],
  };
}
