import type { Platform } from '../../native/protocol.ts';
import type { OcrCost } from '../core/perceive/snapshot.ts';

export const percent = (share: number) => `${Math.round(share * 100)}%`;

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** A step costs far less than a cent, so small sums keep two significant digits. */
export function dollars(usd: number): string {
  if (usd === 0) return '$0';
  return `$${usd >= 0.1 ? usd.toFixed(2) : usd.toLocaleString('en', { maximumSignificantDigits: 2 })}`;
}

export function duration(ms: number): string {
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  const seconds = Math.round(ms / 1000);
  return seconds < 60 ? `${(ms / 1000).toFixed(1)} s` : `${Math.floor(seconds / 60)} min ${seconds % 60} s`;
}

export function ocrCost({ seconds, fraction, rects }: OcrCost): string {
  if (rects === 0) return 'ocr skipped';
  return `ocr ${seconds.toFixed(2)}s (${percent(fraction)} of screen, ${counted(rects, 'rect')})`;
}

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
