// Fits a report into the turn.

import { hexNamed } from '../../env/battle/profile.ts';
import { cardNamed } from '../../env/board/cards.ts';
import { FACE_NAMES } from '../../env/board/faces.ts';
import { NONE, opponent } from '../../env/board/side.ts';
import { InputError } from '../../env/errors.ts';
import { legalChoice } from '../../env/game/legal.ts';
import { COMMANDS } from '../../env/play/commands.ts';
import { codeDice, type WantedRoll } from '../../env/play/dice.ts';
import { mayHold } from '../../env/play/tells.ts';
import { describeChoice, PLAY_CARD } from '../../env/state/actions.ts';
import { STEP } from '../../env/state/step.ts';
import { counted } from '../../env/text.ts';
import { fold } from '../../scenarios/words.ts';
import type { Report, ReportOf } from '../protocol/messages.ts';
import { optionsOf, type Script, withChoice } from '../turn/script.ts';
import { Stop } from '../turn/stop.ts';
import { takeDeed, takeOrder } from './deeds.ts';
import { takeEntry } from './entries.ts';
import { takeNextLeg } from './legs.ts';
import { isSelection, reportOf } from './offers.ts';
import { silentStops } from './silence.ts';

export function rollName({ count, sides }: WantedRoll): string {
  return sides ? `a d${sides}` : counted(count, 'battle die', 'battle dice');
}

function takeDice({ script, roll }: Stop, { faces }: ReportOf<'dice'>): Script | undefined {
  if (!roll) return undefined;
  const { sides, count, purpose } = roll;
  const roller = `The ${purpose} roll is of ${rollName(roll)}`;
  if (faces.length !== count) throw new InputError(`${roller}, and the report has ${faces.length}.`);
  const wrong = faces.find((face) => (typeof face === 'number' ? face > (sides ?? 0) : sides));
  if (wrong !== undefined)
    throw new InputError(
      `${roller}, and cannot show ${wrong}. It shows ${sides ? `1 to ${sides}` : FACE_NAMES.join(', ')}.`,
    );
  return { ...script, dice: [...script.dice, ...codeDice(faces)] };
}

function takeDraw({ script, state, need }: Stop, { card }: ReportOf<'draw'>): Script | undefined {
  if (need !== 'draw') return undefined;
  if (state.inPile(cardNamed(card)) === 0) throw new InputError(`No ${card} can be left in the draw pile.`);
  return { ...script, draws: [...script.draws, cardNamed(card)] };
}

function withCommander(script: Script, commander: string): Script {
  const named = { ...script, commander: hexNamed(commander) };
  const { state } = new Stop(script);
  const isLeadership = state.actingCard !== NONE && COMMANDS[state.actingCard].style === 'leadership';
  if (!isLeadership) throw new InputError('Only a Leadership card has a commander.');
  if ([...silentStops(new Stop(named))].some(({ need }) => need === 'misfit'))
    throw new InputError(`The card can name no leader or unit on ${commander}.`);
  return named;
}

function takeCard({ script, state, need }: Stop, { card, commander }: ReportOf<'card'>): Script | undefined {
  const isDue = state.step === STEP.card || (state.step === STEP.respond && card === 'first-strike');
  if (need !== 'player' || !isDue) return undefined;
  if (!mayHold(state, opponent(script.bot), cardNamed(card)))
    throw new InputError(
      `The player cannot hold ${card}: every copy is accounted for, or it was kept out of the deal.`,
    );
  const choice = PLAY_CARD + cardNamed(card);
  if (!state.isOffered(choice)) throw new InputError(`A rule of this battle bars ${card} now.`);
  const played = withChoice(script, choice);
  return commander ? withCommander(played, commander) : played;
}

function takeChoice(stop: Stop, text: string): Script | undefined {
  const { script, state, need } = stop;
  if (need !== 'player') return undefined;
  const choice = optionsOf(state).find((option) => fold(describeChoice(state, option)) === fold(text));
  if (choice === undefined || isSelection(state, choice)) return undefined;
  const report = reportOf(state, choice);
  if (report.type === 'card') return takeCard(stop, report);
  const { journey } = script;
  const isOfPath = state.step === STEP.via && journey?.after === script.choices.length;
  return { ...withChoice(script, choice), ...(isOfPath && { journey: { ...journey, after: journey.after + 1 } }) };
}

export const canEnd = ({ need, state }: Stop) => need === 'player' && state.step === STEP.endTurn;

function takeAt(
  stop: Stop,
  report: Exclude<Report, { type: 'move' | 'attack' | 'order' | 'enter' }>,
): Script | undefined {
  switch (report.type) {
    case 'dice':
      return takeDice(stop, report);
    case 'draw':
      return takeDraw(stop, report);
    case 'card':
      return takeCard(stop, report);
    case 'choice':
      return takeChoice(stop, report.choice);
    case 'rally':
      return takeChoice(stop, `rally ${report.hex}`);
    case 'end':
      return canEnd(stop) ? { ...stop.script, isEnded: true } : undefined;
    case 'act':
      return stop.need === 'bot' ? withChoice(stop.script, legalChoice(stop.state, report.action)) : undefined;
  }
}

/** The script with the report in it. Undefined if it is out of turn; an `InputError` tells any other fault. */
export function takeReport(stop: Stop, report: Report): Script | undefined {
  if (report.type === 'order') return stop.need === 'player' ? takeOrder(stop, report) : undefined;
  if (report.type === 'enter') return takeEntry(stop, report);
  const goneOn = report.type === 'move' && takeNextLeg(stop, report);
  if (goneOn) return goneOn;
  if (report.type === 'move' || report.type === 'attack')
    return stop.need === 'player' ? takeDeed(stop, report) : undefined;
  for (const later of silentStops(stop, report)) {
    const script = takeAt(later, report);
    if (script) return script;
  }
  return undefined;
}
