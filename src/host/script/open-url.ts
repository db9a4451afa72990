import { readFile } from 'node:fs/promises';
import type { WindowInfo } from '../../../native/protocol.ts';
import { nameKey } from '../../core/script/sites.ts';
import { runProgram } from './program.ts';

const OWN_PROFILE = /[\0 ](?:--user-data-dir|--?profile|-P|--no-remote)\b/;

/**
 * The command that opens an address on Linux, in the browser that is open if there is one. Null when the desktop would
 * start another: the open one is not the default, or runs on a profile of its own.
 */
export async function linuxOpener(
  url: string,
  browser: WindowInfo | undefined,
  options: { env: NodeJS.ProcessEnv; signal: AbortSignal },
): Promise<string[] | null> {
  const scheme = `x-scheme-handler/${new URL(url).protocol.slice(0, -1)}`;
  const said = await runProgram(['gio', 'mime', scheme], options).catch(() => '');
  const handler = /: (\S+)\.desktop$/.exec(said.split('\n')[0] ?? '')?.[1];
  if (!handler) return null;
  if (browser) {
    const started = await readFile(`/proc/${browser.pid}/cmdline`, 'utf8').catch(() => null);
    const isDefault = [browser.app, browser.appId].some((name) => name && nameKey(handler).includes(nameKey(name)));
    if (!isDefault || started === null || OWN_PROFILE.test(started)) return null;
  }
  return ['gio', 'open', '--', url];
}
