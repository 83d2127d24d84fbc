import { useLayoutEffect } from 'preact/hooks';

/** Runs the handler named by a key, unless a dialog or a field has the keyboard, or the key has been used already. */
export function useKeys(handlers: Record<string, () => void>): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      const handler = handlers[event.key.toLowerCase()];
      const isTaken = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey;
      if (!handler || isTaken || document.querySelector('dialog[open], :is(input, select):focus')) return;
      event.preventDefault();
      handler();
    };
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  });
}
