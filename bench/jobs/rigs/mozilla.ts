/** What Firefox and Thunderbird share. */
import { type Opened, tool, until } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { PROFILE } from './browser-profile.ts';

export type Preferences = Record<string, string | number | boolean>;

/** No first-run notices, and no traffic. */
export const QUIET: Preferences = {
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'extensions.update.enabled': false,
  'termsofuse.bypassNotification': true,
};

export function writePreferences(stage: Stage, preferences: Preferences): void {
  const lines = Object.entries(preferences).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  stage.write(`${PROFILE}/prefs.js`, lines.join(''));
}

/** Those that are not at their default. The program writes them within a second of a change. */
export function preferencesOf(stage: Stage): Preferences {
  const lines = stage.read(`${PROFILE}/prefs.js`).matchAll(/^user_pref\("(.+?)", (.*)\);$/gm);
  return Object.fromEntries([...lines].map(([, name, value = '']) => [name, JSON.parse(value)]));
}

export async function startMozilla(stage: Stage, program: string, title: RegExp, args: string[] = []): Promise<Opened> {
  Object.assign(stage.desktop.variables, { GNOME_ACCESSIBILITY: '1', MOZ_CRASHREPORTER_DISABLE: '1' });
  const opened = await stage.program([program, '--offline', '--profile', stage.path(PROFILE), ...args], title);
  await tool(stage.desktop, 'wmctrl', '-ir', String(opened.window), '-b', 'add,maximized_vert,maximized_horz');
  return opened;
}

export async function quit(stage: Stage, { child, window }: Opened): Promise<void> {
  await tool(stage.desktop, 'wmctrl', '-ic', String(window));
  await until('the program to end', () => child.exitCode !== null || child.signalCode !== null);
}
