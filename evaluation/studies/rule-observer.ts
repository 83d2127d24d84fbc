import type { SideName } from '../../env/board/side.ts';
import { SIDE_NAMES } from '../../env/board/side.ts';
import { DECLINE, DONE, SPECIAL } from '../../env/state/actions.ts';
import type { State } from '../../env/state/state.ts';
import type { Observer } from './study.ts';

export interface RuleCounts {
  fired: number;
  offered: number;
  taken: number;
}

export interface RuleNotes {
  /** Every entry in force. */
  rules: ({ label: string; rule: string; ref: string[] } & RuleCounts)[];
  /** Units eliminated, leaders apart. */
  deaths: { hex: string; side: SideName }[];
}

/** Counts what each special rule does in one game, and notes where units die. */
export function ruleObserver(): Observer<RuleNotes> {
  const counts = new Map<string, RuleCounts>();
  const deaths: RuleNotes['deaths'] = [];
  // By special action. One stays on offer through several decisions, so it counts once a turn.
  const lastTurn = { offered: [] as number[], taken: [] as number[] };

  function countsOf(label: string): RuleCounts {
    if (!counts.has(label)) counts.set(label, { fired: 0, offered: 0, taken: 0 });
    return counts.get(label) as RuleCounts;
  }

  function countSpecial(state: State, choice: number, what: keyof typeof lastTurn): void {
    const special = choice - SPECIAL;
    if (special < 0 || lastTurn[what][special] === state.turn) return;
    lastTurn[what][special] = state.turn;
    countsOf(state.battle.specialActions[special].rule)[what]++;
  }

  return {
    onEvent(event, state) {
      // An entry can have several watchers, and one event is one firing.
      const fired = event.type === 'rule' ? [event.rule] : [];
      for (const { rule, test } of state.battle.watchers)
        if (!fired.includes(rule) && test(event, state)) fired.push(rule);
      for (const label of fired) countsOf(label).fired++;
      if (event.type === 'eliminated' && !state.battle.isLeader(event.piece))
        deaths.push({ hex: event.hex, side: SIDE_NAMES[state.sideOf(event.piece)] });
    },
    onChoice(state, choice) {
      for (let index = 0; index < state.optionCount; index++) countSpecial(state, state.option(index), 'offered');
      countSpecial(state, choice, 'taken');
      const { rule } = state.battle.steps[state.step];
      // How an offer is carried out, once it is taken, is no further offer.
      const mayRefuse = state.isOffered(DECLINE) || state.isOffered(DONE);
      if (rule === undefined || !mayRefuse || state.battle.specialActions.some((action) => action.rule === rule))
        return;
      countsOf(rule).offered++;
      if (choice !== DECLINE && choice !== DONE) countsOf(rule).taken++;
    },
    notes: ({ battle }) => ({
      rules: [...battle.rules].map(([label, { rule, ref = [] }]) => ({ label, rule, ref, ...countsOf(label) })),
      deaths,
    }),
  };
}
