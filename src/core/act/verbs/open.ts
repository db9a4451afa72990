/** `open`: a running window, else an installed app, else a site. */
import { HelperError, type WindowInfo } from '../../../../native/protocol.ts';
import { windowsNamed } from '../../perceive/target/naming.ts';
import { wordsOf } from '../../perceive/words.ts';
import { screenKey } from '../effect/screen-key.ts';
import { refuseIgnored } from '../guard/guard.ts';
import { Keyboard } from '../input/keyboard.ts';
import { raise } from '../input/windows.ts';
import { focusedItem, isField } from '../items.ts';
import { quoted, Refused } from '../refused.ts';
import type { Outcome, Turn } from '../turn.ts';
import { named } from './names.ts';

/** An office suite on a cold disk. */
const STARTS_WITHIN_MS = 45_000;
/** A page that takes longer is left to `wait`. */
const LOADS_WITHIN_MS = 10_000;
const SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+(?:\/|$))\S/i;
const HOST = /^(?:localhost|(?:[\p{L}\d-]+\.)+(?:\p{L}{2,}|\d+))(?::\d+)?(?:[/?#]\S*)?$/iu;
const LOCAL = /^(?:localhost|[\d.]+)(?:[:/]|$)/i;
/** These pages of a browser's only show things. Some of its others make it quit or crash. */
export const OWN_PAGE =
  /^(?:about:|chrome:\/\/)(?:settings|preferences|history|bookmarks|downloads|addons|extensions)(?:[/#][\w/#-]*)?$/;

export const isAddress = (text: string): boolean => SCHEME.test(text) || HOST.test(text);

/** The http(s) address or browser's own page that the text is, null if it is none. Any other scheme is refused. */
export function addressIn(text: string): string | null {
  if (OWN_PAGE.test(text)) return text;
  const full = SCHEME.test(text) ? text : HOST.test(text) ? `${LOCAL.test(text) ? 'http' : 'https'}://${text}` : null;
  if (full === null) return null;
  if (/^https?:\/\//i.test(full) && URL.canParse(full)) return new URL(full).href;
  throw new Refused('unsupported', `Only http and https addresses are opened, and ${quoted(text)} is not one.`);
}

async function openWindows(turn: Turn): Promise<WindowInfo[]> {
  const { windows } = await turn.ask('windows', {});
  return windows.filter(({ kind, title }) => (kind === 'normal' || kind === 'dialog') && title !== '');
}

async function switchTo(turn: Turn, window: WindowInfo): Promise<void> {
  refuseIgnored(turn, window);
  if (window.id !== turn.snapshot.target?.id) {
    const target = await turn.parts.perceiver.attach({ window: window.id }, turn.progress);
    if (target?.id !== window.id)
      throw new Refused('unsupported', `The window ${quoted(window.title)} cannot be worked on.`);
    turn.snapshot = { ...turn.snapshot, target };
  }
  await raise(turn);
  turn.borrowedFrom = null;
  await turn.look();
}

/** False when no app has that name. */
async function launch(turn: Turn, name: string): Promise<boolean> {
  const known = new Set((await openWindows(turn)).map(({ id }) => id));
  const app = await turn.send('launch', { app: name }).catch((error: unknown) => {
    if (error instanceof HelperError && error.code === 'not-found') return null;
    throw error;
  });
  if (!app) return false;
  turn.layer = 'script';
  refuseIgnored(turn, { app: app.name, appId: app.appId });
  const window = await turn.until(async () => {
    const windows = await openWindows(turn);
    const own = [...windowsNamed(app.name, windows), ...windowsNamed(app.appId, windows)];
    return windows.find(({ id }) => !known.has(id)) ?? own.find(({ focused }) => focused);
  }, STARTS_WITHIN_MS);
  if (!window) throw new Refused('failed', `${app.name} was started, but opened no window.`);
  await switchTo(turn, window);
  await turn.seen(({ items }) => items.length > 0);
  return true;
}

async function typeAddress(turn: Turn, url: string): Promise<void> {
  const keyboard = await Keyboard.inWindow(turn);
  const before = screenKey(turn.snapshot);
  // A new tab, so that the page the user had open, and any form half filled in on it, stays.
  await keyboard.press('Mod+t');
  await turn.seen((now) => screenKey(now) !== before);
  await keyboard.press('Mod+l');
  const inBar = await turn.seen((now) => {
    const focus = focusedItem(now);
    return focus ? isField(focus) && focus.chrome !== false : now.items.every(({ handle }) => !handle);
  });
  if (!inBar) throw new Refused('focus', "The browser's address bar did not take the focus.");
  await keyboard.type(url);
  // Drops a longer address that the browser offered from its history.
  await keyboard.press('Delete');
  await keyboard.press('Enter');
}

async function openAddress(turn: Turn, url: string): Promise<Outcome> {
  const browser = async () => windowsNamed('browser', await openWindows(turn))[0];
  const front = await browser();
  if (front) refuseIgnored(turn, front);
  const before = turn.snapshot;
  await turn.begin();
  if (!OWN_PAGE.test(url) && (await turn.parts.scripts?.openUrl(url, turn.progress))) {
    turn.layer = 'script';
    const window = await turn.until(browser, STARTS_WITHIN_MS);
    if (window) await switchTo(turn, window);
  } else {
    if (front) await switchTo(turn, front);
    else if (!(await launch(turn, 'browser'))) throw new Refused('unsupported', 'No browser is open: open one first.');
    turn.layer = 'ax';
    await typeAddress(turn, url);
  }
  const host = (address: string | null) =>
    address && URL.canParse(address) ? new URL(address).host.replace(/^www\./, '') : null;
  const arrived = await turn.seen((now) => {
    if (now.loading) return false;
    // A browser that told the last page's address may give the new one its title first.
    if (now.url === null)
      return before.url === null && now.window !== before.window && !/^new tab/i.test(now.window) && {};
    return (now.url === url || (now.url !== before.url && host(now.url) === host(url))) && { verified: true };
  }, LOADS_WITHIN_MS);
  return { ...(arrived ?? { verified: false }), changes: [`went to ${turn.snapshot.url ?? url}`] };
}

export async function open(turn: Turn, value: string): Promise<Outcome> {
  const name = value.trim();
  const spelled = SCHEME.test(name) ? addressIn(name) : null;
  if (spelled) return openAddress(turn, spelled);
  refuseIgnored(turn, { app: name, appId: name });

  const windows = await openWindows(turn);
  const running = async (window: WindowInfo): Promise<Outcome> => {
    await switchTo(turn, window);
    return { verified: true, changes: window.focused ? [] : [`switched to window ${quoted(window.title)}`] };
  };
  const byName = windowsNamed(name, windows)[0] ?? windows.find(({ title }) => title === name);
  if (byName) return running(byName);
  if (await launch(turn, name)) return { verified: true };
  // Bringing a window up changes nothing in it, so some words of its title will do.
  const partly = windows.filter(({ title }) =>
    ` ${wordsOf(title).join(' ')} `.includes(` ${wordsOf(name).join(' ')} `),
  );
  const byTitle = named(name, windows, ({ title }) => title) ?? (partly.length === 1 ? partly[0] : undefined);
  if (byTitle) return running(byTitle);
  const url = (await turn.parts.scripts?.siteNamed(name, turn.progress)) ?? name;
  const address = addressIn(url);
  if (address) return openAddress(turn, address);
  throw new Refused('unsupported', `No window, installed app or site is called ${quoted(name)}.`);
}
