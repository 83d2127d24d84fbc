// The tables and figures of the rule `tempers`, and how a player is told them.
import * as z from 'zod';
import { flag, selector, whole } from '../../battle/parameters.ts';
import type { Sentences } from '../../battle/rule.ts';
import type { Wording } from '../../battle/wording.ts';
import { listed } from '../../text.ts';
import { HEADINGS } from './clock.ts';

/** One entry for each face of a numbered die. */
function table<Entry extends z.ZodType>(entry: Entry, fallback: z.output<Entry>[], description: string) {
  return z.array(entry).length(fallback.length).default(fallback).describe(description);
}

const hour = z.int().min(1).max(12);
const length = z.int().min(1).max(6);

export const temperParameters = {
  units: selector('The beasts.', { type: 'EL' }),
  trumpeters: selector('The units whose trumpets frighten enemy beasts.', { type: 'foot' }),
  trumpetRange: whole('How near, in hexes.', 1, 6, 2),
  trumpets: table(
    z.enum(['panic', 'veer', 'balk', 'none']),
    ['panic', 'veer', 'balk', 'none', 'none', 'none'],
    'By d6: the test at the trumpets.',
  ),
  testsAt: z
    .enum(['entry', 'stop'])
    .default('entry')
    .describe('Where a moving beast takes that test: in the first hex in range, or where its move ends.'),
  testsOnce: flag('Whether a beast takes that test only once a game.', true),
  wounded: table(
    z.enum(['panic', 'rampage', 'none']),
    ['panic', 'rampage', 'rampage', 'none', 'none', 'none'],
    'By d6: the test of a wounded beast.',
  ),
  veerHours: table(z.literal([9, 11, 1, 3]), [9, 9, 11, 1, 3, 3], 'By d6: the direction of a veer.'),
  veerLengths: table(length, [1, 1, 1, 1, 1, 2], 'By d6: its length.'),
  panicHours: table(hour, [9, 8, 7, 6, 5, 4], 'By d6: where a wounded, panicked beast runs.'),
  rampageHours: table(hour, [9, 10, 11, 12, 1, 2], 'By d6: where a wounded, rampaging beast runs.'),
  runLengths: table(length, [1, 1, 1, 1, 1, 2, 2, 2, 2, 2], 'By d10: the length of a run.'),
  recoversOn: whole('The lowest d6 on which a balked or veering beast is steady again.', 1, 7, 3),
  fightsOn: whole('The highest d6 on which a collision ends in a fight.', 0, 6, 3),
  mustReply: flag('Whether a unit that holds its hex in such a fight must battle back.', true),
  replyFlags: flag('Whether the beast obeys the flags of that reply.', false),
  unsteadySupport: flag('Whether a beast that is not steady supports its neighbours all the same.', false),
};

type Tempers = z.output<z.ZodObject<typeof temperParameters>>;

/** The numbers of a die as "2", "1 or 3" or "3–6". */
function numbersText(numbers: number[]): string {
  const [first, last] = [numbers[0], numbers[numbers.length - 1]];
  return numbers.length > 2 && last - first < numbers.length ? `${first}–${last}` : listed(numbers, 'or');
}

/** "panics on 1 and veers on 2 or 3". Entries with no words are left out. */
function tableText<Entry>(entries: Entry[], phraseOf: (entry: Entry) => string | undefined): string {
  const phrases = entries.map(phraseOf);
  const told = [...new Set(phrases)].flatMap((phrase) => {
    const numbers = phrases.flatMap((each, place) => (each === phrase ? place + 1 : []));
    return phrase === undefined
      ? []
      : numbers.length === entries.length
        ? phrase
        : `${phrase} on ${numbersText(numbers)}`;
  });
  return told.join(', ') || 'nothing ever comes of it';
}

export function describeTempers(given: Tempers, words: Wording): Sentences {
  const { trumpets, wounded, recoversOn, fightsOn } = given;
  const results = (entries: string[]) =>
    tableText(entries, (result) => (result === 'none' ? undefined : `it ${result}s`));
  const lengths = (entries: number[]) => tableText(entries, (length) => words.count(length, 'hex'));
  const headings = (hours: number[]) => tableText(hours, (hour) => HEADINGS[hour]);
  const turnsAside = words.any(
    ['balk', 'veer'].filter((each) => trumpets.some((result) => result === each)).map((each) => `${each}s`),
  );
  const runsWounded = [...trumpets, ...wounded].includes('panic');
  const mayRun = runsWounded || wounded.includes('rampage');
  const trumpeters = words.foes(given.trumpeters, given.units);
  const when = given.testsAt === 'entry' ? 'comes' : 'stands';
  const fight = `On a d6 of ${numbersText(Array.from({ length: fightsOn }, (_, place) => place + 1))} they fight, and otherwise the beast goes through.`;
  return [
    `${words.units(given.units)} have a temper, and only a steady beast takes orders${given.unsteadySupport ? '' : ' or gives support'}.`,
    `${given.testsOnce ? 'The first time that' : 'Whenever'} a steady one ${when} within ${words.count(given.trumpetRange, 'hex')} of ${trumpeters}, it rolls a d6 at the enemy's trumpets: ${results(trumpets)}.`,
    `A wounded one rolls a d6 before each of its side's cards: ${results(wounded)}.`,
    trumpets.includes('veer') &&
      `A veer keeps to one course (d6: ${headings(given.veerHours)}) for a short way (d6: ${lengths(given.veerLengths)}), and fights an enemy unit that stops it.`,
    turnsAside &&
      (recoversOn > 6
        ? `One that ${turnsAside} never recovers.`
        : `One that ${turnsAside} rolls a d6 each turn, and recovers on ${recoversOn}${recoversOn < 6 ? ' or more' : ''}.`),
    mayRun &&
      `In a panic or a rampage it runs every turn (d10: ${lengths(given.runLengths)}), straight back if it is unhurt.`,
    runsWounded && `A d6 steers a wounded one in a panic: ${headings(given.panicHours)}.`,
    wounded.includes('rampage') && `A d6 steers a rampage: ${headings(given.rampageHours)}.`,
    mayRun &&
      "A running beast disorders any unit in its way, friend or foe: through its owner's next turn that unit cannot move, and rolls a die fewer if it has two or more.",
    mayRun && fightsOn > 0 && fight,
    `A unit that holds in a fight with a loose beast ${given.mustReply ? 'must' : 'may'} battle back, and its flags ${given.replyFlags ? 'count' : 'do nothing'}.`,
  ];
}
