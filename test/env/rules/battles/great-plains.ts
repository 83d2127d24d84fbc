import { loadScenario } from '../../../../scenarios/index.ts';
import { holding, type RuleCase, type Sheet } from '../sheet.ts';
import {
  auxiliaDoNotShoot,
  BLOW,
  HELMETS,
  helmetCap,
  joined,
  NORTH_BLOW,
  outflanked,
  parry,
  weakReply,
} from './common.ts';

const MASINISSA = 'Masinissa #numidian';

// biome-ignore format: a table
const effects: RuleCase[] = [
  ['GP-1 eight banners do not win until a Celtiberian unit falls', { south: 'D7 HI, D5 HI', north: 'E5 MI 1, E7 HI 1 #celtiberian, H7 HI #celtiberian', fires: 1 }, [holding(7, 0), `
    orders D5 D7; D5 attacks E5 [blue green*4]; ? banners 8-0; ? result none; decline; ${BLOW} [red green*4]; ? result south`]],
  ['GP-1 Carthage can still win meanwhile', { south: 'D7 HI 1, D5 HI', north: 'E5 MI 1, E7 HI #celtiberian' }, [holding(7, 8), `
    orders D5 D7; D5 attacks E5 [blue green*4]; decline; ${BLOW} [green*5]; battle back [red green*4]; ? result north`]],
  ...['Scipio', 'Masinissa'].map((name): RuleCase => [`GP-2 ${name} is worth two of the nine banners`, { first: 'north', south: `D7 ${name}`, north: 'E7 HI', fires: 1 },
    [holding(0, 7), `${NORTH_BLOW} [helmet green*4]; ? banners 0-9; ? result north`]]),
  ['GP-5 Celtiberians must ignore a flag of fire, at any strength', { south: 'C7 LI', north: 'E7 HI 1 #celtiberian', fires: 1 }, 'C7 attacks E7 [flag green]; ? decision battles; ? E7 HI 1'],
  ['GP-5 with a leader and two friends they ignore three', { south: 'D7 HI', north: 'E7 HI+leader #celtiberian, E6 MI, E8 MI' }, `
    ${BLOW} [flag*3 green*2]; ? options ignore 0, ignore 1, ignore 2; ignore 2; ? decision battle-back`],
  ['GP-6 Roman leaders parry too', { first: 'north', south: 'D7 MI+Scipio', north: 'E7 HI' }, `${NORTH_BLOW} [sword flag green*3]; parry; ? decision retreat`],
  ['GP-8 a Roman MI beside Masinissa scores no helmets', { south: `D7 MI, D8 ${MASINISSA}`, north: 'E7 HI', fires: 1 }, `${BLOW} ${HELMETS}; ? E7 HI 3`],
  ['GP-8 he gives it no parry and no flag, but is checked and goes along', { south: `D7 MI, D7 ${MASINISSA}`, north: 'E7 HI' }, `
    ${BLOW} [green*4]; battle back [sword flag green*3] [green*2]; retreat C7; ? C7 MI+leader 3`],
  ['GP-8 he orders it with a card, but gives it no bonus attack', { south: `D7 MI, D7 ${MASINISSA}`, north: 'E7 HI 1, F7 HI' }, `
    card leadership-any-section; command D7; done; ${BLOW} [red green*3]; advance; ? decision battles`],
  ['GP-8 alone, he is no support to it', { south: `D7 MI, D6 MI, D8 ${MASINISSA}`, north: 'E7 HI' }, `${BLOW} [green*4]; battle back [flag green*4]; ? decision retreat`],
  ['GP-8 Scipio is of no more use to Numidians', { south: 'D7 MI+Scipio #numidian', north: 'E7 HI' }, `${BLOW} ${HELMETS}; ? E7 HI 3`],
];

// biome-ignore format: a table
const bounds: RuleCase[] = [
  ['GP-1 a Celtiberian unit lost to a blocked retreat counts', { south: 'H7 HI', north: 'I7 HI 1 #celtiberian', fires: 0 }, [holding(7, 0), 'H7 attacks I7 [flag*2 green*3]; ? result south']],
  ['GP-2 other leaders are worth one', { first: 'north', south: 'D7 Laelius, A5 Scipio', north: 'E7 HI', fires: 0 }, [holding(0, 7), `${NORTH_BLOW} [helmet green*4]; ? banners 0-8; ? result none`]],
  ['GP-3 Move-Fire-Move still moves them', { first: 'north', north: 'F7 AX' }, 'card move-fire-move; ? options order F7, done; orders F7; F7 moves F9'],
  ['GP-8 he helps his own force', { south: `D7 MI #numidian, D8 ${MASINISSA}`, north: 'E7 HI', fires: 0 }, `${BLOW} ${HELMETS}; ? E7 HI 2`],
  ['GP-8 units of the two forces support each other', { south: 'D7 MI, D6 AX #numidian, D8 AX #numidian', north: 'E7 HI' }, `${BLOW} [green*4]; battle back [flag green*4]; ignore 1`],
];

export const greatPlains: Sheet = {
  battle: await loadScenario('great-plains'),
  ...joined(
    { effects, bounds },
    auxiliaDoNotShoot('GP-3'),
    weakReply('GP-4', 'AX', 3),
    parry('GP-6'),
    helmetCap('GP-7'),
    outflanked('GP-9'),
  ),
};
