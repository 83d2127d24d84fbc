// What a roll is for, and what came of it.
import { compileBattle } from '../battle/compile.ts';
import { hexNamed } from '../battle/profile.ts';
import { HEADINGS } from '../rules/elephants/clock.ts';
import type { Scenario } from '../scenario.ts';
import type { EventOf, Miss } from '../state/events.ts';
import { counted, listed, spaced, titled } from '../text.ts';
import { type Clause, pieceName, profileOf } from './names.ts';

const MISS_CAUSES: Record<Miss['cause'], string> = {
  evasion: ' against an evader',
  light: ' from light troops',
  hide: " against an elephant's hide",
  armour: ' against armour',
  ground: ' against a camp or rampart',
  shy: ', as the horses shy',
  collision: ' in a collision',
  rule: '',
};

/** One phrase for each cause. */
function missTexts(misses: Miss[]): string[] {
  return [...new Set(misses.map(({ cause }) => cause))].map((cause) => {
    const own = misses.filter((miss) => miss.cause === cause);
    const dice = own.map(({ face, count }) => counted(count, cause === 'shy' ? `${face} face` : face));
    return `${listed(dice)} ${own.length === 1 && own[0].count === 1 ? 'does' : 'do'} nothing${MISS_CAUSES[cause]}`;
  });
}

function helmetsText(scenario: Scenario, { helmets, by }: EventOf<'roll'>): string {
  if (helmets === undefined || by === undefined) return '';
  return ` (${helmets} by helmet${profileOf(scenario, by).helmetsAlwaysHit ? '' : ', with a leader near'})`;
}

function outcomeOf(scenario: Scenario, roll: EventOf<'roll'>): string | undefined {
  const { piece, hits, flags = 0, again = 0, misses = [] } = roll;
  if (hits === undefined || piece === undefined) return undefined;
  if (profileOf(scenario, piece).type === 'leader') return hits > 0 ? 'he falls' : 'he survives';
  const hit = roll.isChained ? 'further hit' : 'hit';
  const scored = [
    hits > 0 ? `${counted(hits, hit)}${helmetsText(scenario, roll)}` : again === 0 && `no ${hit}`,
    flags > 0 && counted(flags, 'flag'),
    again > 0 && `${counted(again, 'die', 'dice')} to roll again`,
  ];
  const disorder = roll.isDisordered && roll.purpose !== 're-roll' ? ['rolled in disorder'] : [];
  return [scored.filter(Boolean).join(', '), ...missTexts(misses), ...disorder].join('; ');
}

export function rollClause(scenario: Scenario, roll: EventOf<'roll'>): Clause {
  const { purpose, piece, hex, by, from } = roll;
  const outcome = outcomeOf(scenario, roll);
  if (piece === undefined)
    return {
      phrase: `${scenario[roll.side ?? scenario.first].name} rolls for ${purpose === 'rally' ? 'the rally' : spaced(purpose)}`,
    };
  const target = pieceName(scenario, piece, hex);
  if (by === undefined) {
    const phrase = { 'casualty-check': 'take a casualty check', marsh: 'wade through marsh', ruse: 'are surprised' }[
      purpose
    ];
    return phrase ? { piece, hex, phrase, outcome } : { phrase: `${titled(purpose)} against ${target}`, outcome };
  }
  const isOnWall = from !== undefined && compileBattle(scenario).terrain[hexNamed(from)].isWall;
  const phrases: Record<string, string> = {
    fire: `shoot at ${target}`,
    'battle-back': `battle back at ${target}`,
    'first-strike': `strike first${isOnWall ? ', from the wall,' : ''} at ${target}`,
    throw: `throw the pilum at ${target}`,
    're-roll': `roll ${roll.isChained ? 'each sword that hit ' : ''}again at ${target}`,
    escape: `try to stop ${pieceName(scenario, piece)} from slipping through`,
    rampage: `trample ${target} before retreating`,
  };
  return { piece: by, hex: from, phrase: phrases[purpose] ?? `roll at ${target}`, outcome };
}

/** By the purpose of a built-in rule's die, and its outcome. */
const TESTS: Record<string, string> = {
  'trumpets none': 'hold steady at the trumpets',
  'trumpets panic': 'panic at the trumpets',
  'trumpets veer': 'veer at the trumpets',
  'trumpets balk': 'balk at the trumpets',
  'wounded none': 'pass the test for wounds',
  'wounded panicked': 'are wounded and still panicked',
  'wounded rampaging': 'are wounded and still rampaging',
  'wounded panic': 'panic from the wounds',
  'wounded rampage': 'rampage from the wounds',
  'recovery steady': 'recover and can take orders again',
  'recovery balked': 'fail to recover from balking',
  'recovery veering': 'fail to recover from veering',
  'collision fight': 'stop to fight',
  'collision through': 'go on through',
  'spike killed': "die by the driver's spike",
  'spike survives': "survive the driver's spike",
};
const OBSTACLES: Record<string, string> = {
  blocked: ' but the way is blocked',
  fight: ' and an enemy unit in the way',
};

function testPhrase(purpose: string, outcome: string): string | undefined {
  const [, journey, what] = /^(run|veer)-(direction|length)$/.exec(purpose) ?? [];
  if (what === 'direction') return HEADINGS[outcome] && `head ${HEADINGS[outcome]}`;
  const [, hexes, obstacle = ''] = /^(\d+) ?(.*)$/.exec(outcome) ?? [];
  if (what && hexes)
    return `have ${counted(Number(hexes), 'hex', 'hexes')} to ${journey === 'run' ? 'run loose' : journey}${OBSTACLES[obstacle] ?? ''}`;
  return TESTS[`${purpose} ${outcome}`];
}

export function numberClause({ purpose, piece, hex, sides, value, outcome }: EventOf<'number'>): Clause {
  const told = outcome && testPhrase(purpose, outcome);
  const roll = `${value} on a d${sides} for ${spaced(purpose)}${outcome ? `: ${outcome}` : ''}`;
  // A plug-in may roll for no piece.
  if (piece < 0) return { phrase: `The die shows ${roll}` };
  return { piece, hex, phrase: told ? `${told} (d${sides}: ${value})` : `roll ${roll}` };
}
