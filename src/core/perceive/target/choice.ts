import type { WindowInfo } from '../../../../native/protocol.ts';
import { Fault } from '../../errors.ts';
import type { Settings } from '../../settings.ts';
import { isIgnoredApp } from '../ignored-apps.ts';
import type { TargetQuery } from '../perceiver.ts';
import { windowNamedBy, windowsNamed } from './naming.ts';

export interface OwnProcesses {
  /** Farthing's own processes. */
  pids: number[];
  /** The calling terminal and its ancestors. */
  callerPids: number[];
}

/** The one window of Farthing's own that is there to be worked on. */
export const PRACTICE_TITLE = 'Farthing Practice';
/** Smaller than this, a window holds no control: it is a marker or a drag handle. */
const LEAST_SIDE = 24;
/** Toolbars and status strips have no title either, so an untitled window has to be the size of a real one. */
const LEAST_UNTITLED = { width: 200, height: 150 };

/** A command that works alone knows the running app only by name, and must never answer the app's questions. */
export function isOwn({ pid, app, title }: WindowInfo, own: Pick<OwnProcesses, 'pids'>): boolean {
  return (own.pids.includes(pid) || app.toLowerCase() === 'farthing') && title !== PRACTICE_TITLE;
}

/** A window that a person would call one: no strip, tooltip, menu or window that nobody owns. */
function isReal({ kind, pid, app, title, bounds }: WindowInfo): boolean {
  if ((kind !== 'normal' && kind !== 'dialog') || pid === 0 || app === '') return false;
  if (Math.min(bounds.width, bounds.height) < LEAST_SIDE) return false;
  if (title.trim() !== '' || kind === 'dialog') return true;
  return bounds.width >= LEAST_UNTITLED.width && bounds.height >= LEAST_UNTITLED.height;
}

const floatingLast = (a: WindowInfo, b: WindowInfo) => Number(a.floating ?? false) - Number(b.floating ?? false);

/** The real windows that are neither Farthing's nor the calling terminal's, front to back, then those that float. */
export function realWindows(windows: WindowInfo[], own: OwnProcesses): WindowInfo[] {
  return windows
    .filter((window) => isReal(window) && !isOwn(window, own) && !own.callerPids.includes(window.pid))
    .sort(floatingLast);
}

/** The windows that can become the target without being named, front to back. */
export function candidateWindows(windows: WindowInfo[], own: OwnProcesses, settings: Settings): WindowInfo[] {
  return realWindows(windows, own).filter((window) => !isIgnoredApp(window, settings));
}

function named(app: string, windows: WindowInfo[], own: OwnProcesses): WindowInfo {
  const foreign = windows.filter((window) => !isOwn(window, own));
  const real = foreign.filter(isReal).sort(floatingLast);
  const rest = foreign.filter(
    ({ kind, title }) => kind === 'system' || kind === 'desktop' || (kind === 'normal' && title),
  );
  const found = [...windowsNamed(app, real), ...windowsNamed(app, rest)];
  const window = found.find(({ minimized }) => !minimized) ?? found[0];
  if (window) return window;
  const open = [...new Set(real.map((other) => other.app))];
  const remedy = open.length > 0 ? `start it, or choose from ${open.join(', ')}` : 'start it first, as nothing is open';
  throw new Fault('usage', `No open window belongs to '${app}': ${remedy}.`);
}

/** The named app, else the app that the goal names, else the given window, else the topmost one. */
export function chooseTarget(
  query: TargetQuery,
  windows: WindowInfo[],
  own: OwnProcesses,
  settings: Settings,
): WindowInfo | null {
  const real = realWindows(windows, own);
  const shown = real.filter(({ minimized }) => !minimized);
  const given = windows.find(
    (window) => window.id === query.window && (isReal(window) || window.kind === 'desktop') && !isOwn(window, own),
  );
  // On macOS the app in front may have no window, and then its menu bar is all there is of it.
  const bare = windows.find(
    ({ kind, focused, pid }) => kind === 'desktop' && focused && ![...own.pids, ...own.callerPids].includes(pid),
  );
  const byPreference = [...(given ? [given] : []), ...shown, ...real];
  const opened = (query.opens ?? []).flatMap((name) => windowsNamed(name, byPreference));
  const target =
    query.app === undefined
      ? (windowNamedBy(
          query.goal ?? '',
          byPreference.filter((window) => !opened.includes(window)),
        ) ??
        given ??
        bare ??
        shown.find(({ floating }) => !floating) ??
        null)
      : named(query.app, given ? [given, ...windows] : windows, own);
  if (target && isIgnoredApp(target, settings)) {
    throw new Fault(
      'refused',
      `${target.app} is an ignored app, which is never read or touched: choose another window.`,
    );
  }
  return target;
}
