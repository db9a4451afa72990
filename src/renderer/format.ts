import type { Platform } from '../../native/protocol.ts';

export const percent = (share: number) => `${Math.round(share * 100)}%`;

/** The time for today, else the day. */
export function moment(at: number, now = Date.now()): string {
  const today = new Date(at).toDateString() === new Date(now).toDateString();
  return new Date(at).toLocaleString(undefined, today ? { timeStyle: 'short' } : { day: 'numeric', month: 'short' });
}

const MAC_SYMBOLS: Record<string, string> = { Control: '⌃', Alt: '⌥', Shift: '⇧', Command: '⌘', Mod: '⌘', Enter: '↩' };

/** An accelerator as the system's own menus write it. */
export function keyLabel(accelerator: string, platform: Platform): string {
  if (platform !== 'darwin') return accelerator.replace(/Mod|Control/, 'Ctrl');
  return accelerator
    .split('+')
    .map((key) => MAC_SYMBOLS[key] ?? key)
    .join('');
}

/** The app, then what tells this window of it. Titles often end in the app's name, and start with a long path. */
export function windowName({ app, title }: { app: string; title: string }): string {
  const parts = title.split(/ [-–—] /).filter((part) => part.toLowerCase() !== app.toLowerCase());
  const own = parts.join(' – ').replace(/^(\*?)[~/].*\/(?=.)/, '$1');
  return own ? `${app} – ${own}` : app;
}
