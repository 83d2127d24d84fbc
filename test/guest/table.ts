// A small battle with a bot that does as the test wishes.
import { expect } from 'vitest';
import { answerSchema, createGuest, refusalSchema } from '../../guest/index.ts';

/** Each unit is a type, a hex and perhaps a leader, as in "HI C7 Scipio". The bot is North. */
export function battle(south: string[], north: string[], more = {}) {
  const unit = (text) => (([type, hex, leader]) => ({ type, hex, ...(leader && { leader }) }))(text.split(' '));
  const army = (name, units) => ({ name, hand: 2, banners: 9, units: units.map(unit) });
  return { name: 'Drill', first: 'south', south: army('Rome', south), north: army('Gaul', north), ...more };
}

/** The bot takes each of `wishes` when it can. */
export async function table(
  scenario,
  { wishes = [], hand = ['rally', 'counter-attack'], position = {}, ...more } = {},
) {
  const act = (view) => {
    const texts = view.legalActions().map((action) => view.describe(action));
    return wishes.find((wish) => texts.includes(wish)) ?? texts[0];
  };
  const guest = createGuest({ agent: { name: 'wishful', act } });
  const opened = await guest.send({ type: 'open', scenario, bot: 'north', position: { hand, ...position }, ...more });
  /** Sends reports that must be accepted, and gives the last answer. */
  async function say(...reports) {
    let answer = opened;
    for (const report of reports) {
      answer = await guest.send(report);
      expect(answer.reason).toBeUndefined();
    }
    return answerSchema.parse(answer);
  }
  const reasonFor = async (report) => refusalSchema.parse(await guest.send(report)).reason;
  return { guest, opened, say, reasonFor };
}

export const card = (name, more = {}) => ({ type: 'card', card: name, ...more });
export const move = (from, to, more = {}) => ({ type: 'move', from, to, ...more });
export const attack = (from, to) => ({ type: 'attack', from, to });
export const dice = (...faces) => ({ type: 'dice', faces });
export const choice = (text) => ({ type: 'choice', choice: text });
export const END = { type: 'end' };
