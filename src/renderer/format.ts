import type { Platform } from '../../native/protocol.ts';
import { asSentence, keyLabel } from '../core/plan/for-people.ts';

export const percent = (share: number) => `${Math.round(share * 100)}%`;

/** The time for today, else the day. */
export function moment(at: number, now = Date.now()): string {
  const today = new Date(at).toDateString() === new Date(now).toDateString();
  return new Date(at).toLocaleString(undefined, today ? { timeStyle: 'short' } : { day: 'numeric', month: 'short' });
}

const PLACE = / \((?:(?:top|bottom)(?:-(?:left|right))?|left|right|centre|above|below|menu)\)/g;

/** A move's text, with a key as the system's menus write it. Where a thing is, the outline shows. */
export function moveForPeople(text: string, platform: Platform): string {
  return asSentence(text.replace(/^key (\S+)/, (_, chord) => `press ${keyLabel(chord, platform)}`).replace(PLACE, ''));
}

/** The app, then what tells this window of it. Titles often end in the app's name, and start with a long path. */
export function windowName({ app, title }: { app: string; title: string }): string {
  const parts = title.split(/ [-–—] /).filter((part) => part.toLowerCase() !== app.toLowerCase());
  const own = parts.join(' – ').replace(/^(\*?)[~/].*\/(?=.)/, '$1');
  return own ? `${app} – ${own}` : app;
}
