import { useLayoutEffect } from 'preact/hooks';

/** These only move about. Any other key acts once for each press, however long it is held. */
const REPEATING = /^(Arrow|Page|Tab)/;

export const isForTheTable = ({ ctrlKey, metaKey, altKey }: KeyboardEvent) =>
  !(ctrlKey || metaKey || altKey || document.querySelector('dialog[open]'));

/** Runs the handler named by a key, whichever control has the focus, and keeps the key from that control. */
export function useKeys(handlers: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      if (!isForTheTable(event)) return;
      const handler = handlers[event.key.toLowerCase()];
      const isHeld = event.repeat && !REPEATING.test(event.key);
      if (!handler && !isHeld) return;
      event.preventDefault();
      event.stopPropagation();
      if (!isHeld) handler();
    };
    addEventListener('keydown', listener, true);
    return () => removeEventListener('keydown', listener, true);
  });
}
