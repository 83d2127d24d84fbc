// What the command line may write into a copy of the page.
import type { GameRecord, Scenario, SideName } from '../env/index.ts';

export const PAGE_HEADING = '<!doctype html><!-- The page of acies. -->';
/** Followed by the launch as JSON, which is `{}` in the page as built. */
export const LAUNCH_SLOT = '<script type="application/json" id="launch">';

/** The function that the script of the plug-ins defines. */
export const PLUGINS_GLOBAL = 'aciesPlugins';

export interface Launch {
  /** What the start screen offers first. */
  scenario?: Scenario;
  side?: SideName;
  level?: number;
  seed?: number;
  model?: { name: string; base64: string };
  /** A script, which the page's security policy must name by its hash. */
  plugins?: string;
  /** The page opens on the replay of this game. */
  record?: GameRecord;
}

export function withLaunch(page: string, launch: Launch): string {
  return page.replace(`${LAUNCH_SLOT}{}`, () => LAUNCH_SLOT + JSON.stringify(launch).replaceAll('<', '\\u003c'));
}
