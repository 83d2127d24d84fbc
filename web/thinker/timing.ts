export const MOST_THOUGHT_MS = 3000;

/**
 * Every close combat waits this long for the bot's response, whether it has a choice or none, and its thinking is cut
 * off well before. So the wait says nothing of First Strike.
 */
export const RESPONSE_PAUSE_MS = 600;
export const RESPONSE_THOUGHT_MS = 200;
