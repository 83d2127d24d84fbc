// Keeps the keyboard on the game.
import { useLayoutEffect, useRef } from 'preact/hooks';
import { isForTheTable } from '../table/keys.ts';

const CHOICE = '[data-choice]:not(.faint), .prompt .choice';

const first = (selector: string) => document.querySelector<HTMLElement>(selector);

/** `question` changes whenever the choices do. A choice that has gone then hands the focus to the first new one. */
export function useFocusOnChoices(question: unknown): void {
  const used = useRef({ keys: false, tab: false }).current;

  function onKey(event: KeyboardEvent) {
    used.keys = true;
    if (event.key === 'Tab') used.tab = true;
    if (!isForTheTable(event)) return;
    const focused = document.activeElement;
    // A tool keeps the keys only if Tab brought them there, and not because it was clicked a while ago.
    const isStranded = !used.tab && focused?.closest('header') && /^(.|Enter|Arrow.*|Page.*|Home|End)$/.test(event.key);
    const wantsBoard = event.key.startsWith('Arrow') && (isStranded || !focused?.matches('.target, .log, select'));
    if (!isStranded && !wantsBoard) return;
    event.preventDefault();
    const square = first('.target[data-choice]:not(.faint)') ?? first('.target[tabindex="0"]');
    (wantsBoard ? square : first(CHOICE))?.focus();
  }

  useLayoutEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener('keydown', onKey, options);
    addEventListener('pointerdown', () => Object.assign(used, { keys: false, tab: false }), options);
    return () => listening.abort();
  }, []);
  useLayoutEffect(() => {
    if (used.keys && !document.activeElement?.matches(`${CHOICE}, header *, .log`)) first(CHOICE)?.focus();
  }, [question]);
}
