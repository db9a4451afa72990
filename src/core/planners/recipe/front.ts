/** What the window in front has to do with an app, and whether it has the better claim to a clause. */
import type { WindowInfo } from '../../../../native/protocol.ts';
import names from '../../../../resources/perceive/app-names.json' with { type: 'json' };
import type { Snapshot } from '../../perceive/snapshot.ts';
import { isTerminal, windowsNamed } from '../../perceive/target/naming.ts';
import { wordsOf } from '../../perceive/words.ts';
import type { App } from '../../script/catalogue.ts';
import type { Disk } from '../../script/machine.ts';
import { absolute, nameOf } from '../../script/posix-path.ts';

export function namesOf(app: App): string[] {
  return [app.name, ...app.called];
}

/** By what the window is, never by its title: a page may be called anything. */
export function isWindowOf(app: App, window: WindowInfo): boolean {
  if (app.bundle && window.appId.toLowerCase() === app.bundle.toLowerCase()) return true;
  const apart = [{ ...window, title: '' }];
  return !app.bundle && namesOf(app).some((name) => windowsNamed(name, apart).length > 0);
}

export function isEverydayWord(name: string): boolean {
  return names.everydayWords.includes(name.toLowerCase());
}

export function isBare({ target }: Snapshot): boolean {
  return target === null || target.kind === 'desktop';
}

export function isOnWeb({ url, target }: Snapshot): boolean {
  return url !== null || (target !== null && windowsNamed('browser', [{ ...target, title: '' }]).length > 0);
}

export function hasDialog({ target, items }: Snapshot): boolean {
  return target?.kind === 'dialog' || items.some(({ dialog }) => dialog !== undefined);
}

/** Whether the window has anything to do with one of these. A terminal only ever prints them. */
export function shows(snapshot: Snapshot, texts: string[]): boolean {
  if (snapshot.target && isTerminal(snapshot.target)) return false;
  const spaced = (text: string) => ` ${wordsOf(text).join(' ')} `;
  const wanted = texts.map(spaced).filter((text) => text.trim() !== '');
  const onWeb = isOnWeb(snapshot);
  return snapshot.items.some(({ label, hints = [], options = [], chrome }) => {
    const own = onWeb && chrome ? [] : [label, ...hints, ...options].map(spaced);
    return wanted.some((text) => own.some((shown) => shown.includes(text)));
  });
}

/** The folder that a file manager's window shows, by its location bar or its title; null when neither tells. */
export async function folderShown({ items, window: title }: Snapshot, disk: Disk): Promise<string | null> {
  const fields = items.filter(({ role }) => role === 'textfield' || role === 'combobox');
  for (const text of [...fields.map(({ value }) => value ?? ''), title]) {
    const path = absolute(text, disk.home);
    // A path that is half typed is not yet the folder that is shown.
    const agrees = path && (text === title || title.includes(nameOf(path)) || path === disk.home);
    if (agrees && (await disk.kindOf(path)) === 'folder') return path;
  }
  const name = title.split(/ [-–—] /)[0]?.toLowerCase() ?? '';
  const folders = [disk.home, ...(await disk.usualFolders()).values()];
  const guess = name === 'home' ? disk.home : folders.find((folder) => nameOf(folder).toLowerCase() === name);
  if (!guess) return null;
  // Another folder may have the same name, so the window must show what this one holds.
  const held = (await disk.list(guess)).filter((entry) => !entry.startsWith('.'));
  const labels = new Set(items.map(({ label }) => label));
  return held.filter((entry) => labels.has(entry)).length >= Math.min(Math.max(held.length, 1), 3) ? guess : null;
}
