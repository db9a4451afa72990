import { type ChildProcess, execFile, type StdioOptions } from 'node:child_process';
import { mkdirSync, mkdtempSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { browserFlags } from '../../src/host/browser-flags.ts';
import { childHelper } from '../../src/host/helper/channel.ts';
import { HelperDesktop } from '../../src/host/helper/helper-desktop.ts';
import { builtEntry } from '../../src/host/paths.ts';
import type { PrivateDesktop } from '../../src/host/private-desktop.ts';

export { PrivateDesktop } from '../../src/host/private-desktop.ts';

/** Polls until `probe` gives something truthy. The limit only ends a hang. */
export async function until<T>(what: string, probe: () => T | Promise<T>, limitMs = 60_000): Promise<NonNullable<T>> {
  const deadline = Date.now() + limitMs;
  for (;;) {
    const value = await probe();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(50);
  }
}

/** Runs a short command on the desktop, such as xdotool, and gives its output. */
export async function tool(desktop: PrivateDesktop, program: string, ...args: string[]): Promise<string> {
  return (await promisify(execFile)(program, args, { env: desktop.env })).stdout.trim();
}

/** Waits for a window whose title matches, and gives its id. */
export async function windowTitled(desktop: PrivateDesktop, title: RegExp): Promise<number> {
  return until(`a window titled ${title}`, async () => {
    const rows = (await tool(desktop, 'wmctrl', '-l').catch(() => '')).split('\n');
    const row = rows.find((line) => title.test(line.replace(/^(\S+\s+){3}/, '')));
    return row ? Number.parseInt(row, 16) : null;
  });
}

export interface Opened {
  child: ChildProcess;
  window: number;
  close(): Promise<void>;
}

export async function openProgram(
  desktop: PrivateDesktop,
  command: string[],
  title: RegExp,
  options: { env?: NodeJS.ProcessEnv; stdio?: StdioOptions } = {},
): Promise<Opened> {
  const child = desktop.launch(command[0], command.slice(1), options);
  if (child.pid === undefined) throw new Error(`${command[0]} is not installed.`);
  return { child, window: await windowTitled(desktop, title), close: () => desktop.end(child) };
}

/** Chromium on a page. With `tree: false` it is a pixels-only app. */
export function openBrowser(
  desktop: PrivateDesktop,
  url: string,
  title: RegExp,
  { tree = true, flags = [] as string[] } = {},
): Promise<Opened> {
  const profile = mkdtempSync(join(desktop.folder, 'profile-'));
  const place = ['--window-position=0,0', '--window-size=1100,820'];
  const env = tree ? {} : { ACCESSIBILITY_ENABLED: '0', NO_AT_BRIDGE: '1' };
  return openProgram(desktop, ['chromium', ...browserFlags(profile, tree), ...place, ...flags, url], title, { env });
}

/** The built Linux helper, pointed at this desktop. */
export function connectHelper(desktop: PrivateDesktop): HelperDesktop {
  return new HelperDesktop(childHelper(process.execPath, [builtEntry('helper-linux')], desktop.env), 'linux');
}

export async function screenshot(desktop: PrivateDesktop, file: string): Promise<void> {
  mkdirSync(dirname(file), { recursive: true });
  await tool(desktop, 'import', '-window', 'root', file);
}
