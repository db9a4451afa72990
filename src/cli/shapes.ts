import type { Effect } from '../core/act/move.ts';
import type { Item, OcrCost, Snapshot } from '../core/perceive/snapshot.ts';

/** What `observe` gives to scripts and programs. */
export interface Observation {
  app: string;
  window: string;
  url: string | null;
  omitted: number;
  ocr: OcrCost;
  items: Omit<Item, 'handle'>[];
}

export function observationOf({ app, window, url, omitted, ocr, items }: Snapshot): Observation {
  return { app, window, url, omitted, ocr, items: items.map(({ handle: _handle, ...item }) => item) };
}

export function describeEffect({ effect, changes, reason, output }: Effect): string {
  const lines = [reason ? `${effect}: ${reason}` : effect, ...changes.map((change) => `  ${change}`)];
  return (output ? [...lines, output] : lines).join('\n');
}
