/** Through `npx`, one Ctrl-C arrives twice: from the terminal, and again as npm passes it on. */
const ECHO_MS = 1000;

/** The first Ctrl-C or SIGTERM aborts the signal. One that comes a second later kills, as does a first after `stopListening`. */
export function untilInterrupted(): { signal: AbortSignal; stopListening: () => void } {
  const controller = new AbortController();
  const { signal } = controller;
  const abort = () => controller.abort();
  const unlisten = () => process.off('SIGINT', abort).off('SIGTERM', abort);
  process.on('SIGINT', abort).on('SIGTERM', abort);
  signal.addEventListener('abort', () => setTimeout(unlisten, ECHO_MS).unref());
  return { signal, stopListening: () => void (signal.aborted || unlisten()) };
}
