import { existsSync } from 'node:fs';
import { type BrowserContextOptions, chromium } from 'playwright-core';
import { afterAll, beforeEach } from 'vitest';
import { skipUnless } from '../support/outside.ts';

const CHROMIUM = process.env.CHROMIUM ?? '/usr/bin/chromium';

/**
 * Call once in a file or a `describe`. Its tests share one Chromium, and skip where there is none unless `CI` is set.
 * The function returned opens a blank page with storage of its own, which is closed when the test ends unless it `isKept`.
 */
export function useBrowser() {
  let browser: ReturnType<typeof chromium.launch> | undefined;
  const contexts: { close(): Promise<void> }[] = [];

  beforeEach(({ skip }) => {
    const reason = `There is no Chromium at ${CHROMIUM}. Install it, or set CHROMIUM.`;
    skipUnless(existsSync(CHROMIUM), reason, skip);
    return () => Promise.all(contexts.splice(0).map((context) => context.close()));
  });
  afterAll(async () => (await browser)?.close());

  return async (options: BrowserContextOptions = {}, isKept = false) => {
    browser ??= chromium.launch({ executablePath: CHROMIUM, args: ['--disable-gpu'] });
    const context = await (await browser).newContext({ reducedMotion: 'reduce', ...options });
    if (!isKept) contexts.push(context);
    const page = await context.newPage();
    /** Uncaught exceptions and console errors, for a test to find empty. */
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(String(error)));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    return { page, errors };
  };
}
