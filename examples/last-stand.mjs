// A plug-in: a rule of your own, with a decision and a counter. Load it with `--plugin examples/last-stand.mjs`.
// It is handed the library, so it imports nothing and works from any folder.
export default ({ defineRule, selector, whole, SIDE_NAMES }) =>
  defineRule({
    name: 'last-stand',
    summary:
      'A few times a game, a unit that is attacked in close combat may brace: for that turn, rolls against it lose dice.',
    fires: 'A unit braces.',
    parameters: {
      units: selector('Who may brace.', { type: 'foot' }),
      uses: whole('How many times a game, for each side.', 1, 9, 2),
      dice: whole('How many dice a roll loses. It keeps at least one.', 1, 4, 2),
    },
    describe: ({ units, uses, dice }, words) => [
      `${words.units(units)} may brace when attacked in close combat, ${words.count(uses, 'time')} a game for each side.`,
      `For that turn, rolls at the unit lose ${words.count(dice, 'die')}, but keep at least one.`,
    ],
    apply({ units, uses, dice: lost }, kit) {
      const mayBrace = kit.units(units);
      // Whatever changes in play lives in counters and marks, so that games can be cloned, saved and observed.
      const left = SIDE_NAMES.map((_, side) => kit.counter('uses', side, uses, uses));
      const braced = kit.mark('braced');

      const question = kit.question(
        'brace',
        (state) => (state.isOnBoard(state.piece) ? state.sideOf(state.piece) : undefined),
        (state, isYes, unit) => {
          if (!isYes) return;
          const counter = left[state.sideOf(unit)];
          state.setCounter(counter, state.counter(counter) - 1);
          state.mark(unit, braced);
          kit.fired(state, 'brace', unit);
        },
      );

      kit.hooks.closeCombatDeclared.push((state, _attacker, defender) => {
        const hasUse = state.counter(left[state.sideOf(defender)]) > 0;
        if (mayBrace[defender] && hasUse && !state.isMarked(defender, braced)) state.push(question, defender);
      });
      kit.hooks.finalDice.push((state, _roller, target, _kind, dice) =>
        state.isMarked(target, braced) && dice > 1 ? Math.max(1, dice - lost) : dice,
      );
      kit.hooks.turnEnded.push((state) => {
        for (let piece = 0; piece < mayBrace.length; piece++) state.unmark(piece, braced);
      });
    },
  });
