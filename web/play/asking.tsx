// The panel that puts a decision to the player.
import { cardTitle, explainRules, forecast } from '../../env/index.ts';
import { PlanLines } from '../plan/marks.tsx';
import { Dice } from '../table/dice.tsx';
import { type Option, optionOnHex } from '../table/options.ts';
import { CARDS } from '../words/cards.ts';
import { heldQuestion, questionOf } from '../words/decisions.ts';
import { END_TURN, meaningOf } from '../words/meanings.ts';
import { percent, unitAt } from '../words/names.ts';
import type { Match } from './match.ts';
import { Odds } from './odds.tsx';

/** A leader apart from his unit, a unit apart from its leader's command, or a way in with a leader. */
const isMinor = ({ verb }: Option) => verb === 'order' || verb === 'select' || verb === 'enter';

export function Asking({ match }: { match: Match }) {
  const { look, hint, hinted, held, options } = match;
  const { view } = match.scene;
  const { scenario, decision, actsAs } = view;
  const isLastPhase = options.some(({ label }) => label === END_TURN);
  const { title, help } = held ? heldQuestion(held) : questionOf(look, isLastPhase);
  const rules = decision?.name === 'card' ? explainRules(scenario) : [];
  const ruleOf = (option: Option) => rules.find(({ label }) => label === option.text);
  const attacks = options.filter(({ verb }) => verb === 'attack');
  // All that has no hex or card of its own to click on.
  const buttons = options.filter((option) =>
    option.hex
      ? option.verb === 'command' || optionOnHex(options, option.hex) !== option
      : !ruleOf(option) && !(option.card && decision?.name === 'card'),
  );
  const hasPilum = (hex?: string | null) => unitAt(view, hex)?.marks.includes('pilum');

  const button = (option: Option) => (
    <button
      key={option.action}
      type="button"
      class={`${isMinor(option) ? 'minor' : option.text === 'done' && options.length > 1 ? '' : 'choice'} ${option.action === hinted ? 'singled' : ''}`}
      data-choice={option.text}
      // The second click of a double click would fall on the next decision's button.
      onClick={({ detail }) => detail < 2 && match.choose(option)}
    >
      {option.label}
    </button>
  );
  const explained = (option: Option) => {
    const meaning = meaningOf(look, option);
    return meaning ? (
      <div key={option.action} class="explained">
        {button(option)}
        <p class="quiet">{meaning}</p>
      </div>
    ) : (
      button(option)
    );
  };

  return (
    <>
      <div aria-live="polite">
        <h2>{title}</h2>
        <p>{help}</p>
      </div>
      {hint && !held && (
        <div class="hint" role="status">
          <b>Consul’s plan</b>
          <PlanLines steps={hint.steps} />
          {hint.winChance !== undefined && (
            <p class="quiet">It puts your chance of winning at {percent(hint.winChance)}.</p>
          )}
        </div>
      )}
      {actsAs && ['order', 'commander', 'moves', 'rally'].includes(decision?.name ?? '') && (
        <p class="quiet">
          <b>{cardTitle(actsAs)}.</b> {CARDS[actsAs].text}
        </p>
      )}
      {view.dice.length > 0 && <Dice faces={view.dice} />}
      {decision?.name === 'respond' && decision.target && (
        <Odds forecast={forecast(look, decision.target)} isDefending />
      )}
      {attacks.map((option) => {
        const odds = forecast(look, option.hex as string);
        return (
          <div key={option.action} class="attack">
            {button(option)}
            <Odds forecast={odds} />
            {odds.reply && (hasPilum(decision?.piece) || hasPilum(option.hex)) && (
              <p class="quiet">A pilum comes first, and is not in these odds.</p>
            )}
          </div>
        );
      })}
      {options.map((option) => {
        const rule = ruleOf(option);
        return (
          rule && (
            <div key={option.action} class="special">
              {button(option)}
              <details>
                <summary>What it does</summary>
                <p>{rule.text}</p>
              </details>
            </div>
          )
        );
      })}
      <div class="buttons">
        {[...buttons.filter((option) => !isMinor(option)), ...buttons.filter(isMinor)].map(explained)}
      </div>
      <div class="buttons aids">
        <button type="button" disabled={!match.canUndo} onClick={() => match.undo()}>
          Undo <kbd>U</kbd>
        </button>
        <button type="button" disabled={held !== undefined} onClick={() => match.askHint()}>
          {match.isHinting ? 'Thinking…' : 'Hint'} <kbd>H</kbd>
        </button>
      </div>
    </>
  );
}
