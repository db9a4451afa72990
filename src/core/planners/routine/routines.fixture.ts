import type { Move } from '../../act/move.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { button, decided } from '../../run/loop.fixture.ts';
import type { PastStep } from '../decision.ts';

export function field(label: string): Item {
  return { ...button(label), role: 'textfield', value: '', actions: ['type'] };
}

export function toggle(label: string): Item {
  return { ...button(label, ['unchecked']), role: 'checkbox', actions: ['press', 'set'] };
}

/** One button of this label in each row. */
export function rowsOf(label: string, texts: string[]): Item[] {
  return texts.map((text, index) => ({
    ...button(label),
    id: `${label} ${text}`,
    row: { list: 'list', index, count: texts.length, text },
  }));
}

export function screen(items: Item[], more: Partial<Snapshot> = {}): Snapshot {
  const unread = { ocr: { seconds: 0, fraction: 0, rects: 0 }, ocrRegions: [] };
  const window = { app: 'Notes', window: 'Note', url: null, target: null, others: [], loading: false };
  return { ...window, ...unread, reach: 'all', omitted: 0, items, ...more };
}

/** A move that was made on this screen and changed it. */
export function made(on: Snapshot, verb: Move['verb'], item: Item | null, value: string | null = null): PastStep {
  const choice = { kind: 'move' as const, move: { verb, item, value } };
  return { before: on, after: on, choice, effect: { effect: 'changed', changes: [] }, decision: decided(choice) };
}
