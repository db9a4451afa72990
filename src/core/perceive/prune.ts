import { isAddress } from './items/sheets.ts';
import type { Item, Snapshot } from './snapshot.ts';
import { wordsOf } from './words.ts';

/** The most options that a decision model takes in one question. */
export const DEFAULT_ITEM_LIMIT = 255;

/** Words that agree this far are taken as forms of one word: `invoice`, `invoices`. */
const STEM_LENGTH = 5;

function stemsOf(texts: (string | null | undefined)[]): Set<string> {
  return new Set(wordsOf(texts.filter(Boolean).join(' ')).map((word) => word.replace(/s$/, '').slice(0, STEM_LENGTH)));
}

/** Orders items that the query says nothing about. It stays under the weight of one rare shared word. */
function prominence({ states, actions, role, label, value, chrome, dialog }: Item): number {
  // Any of a sheet's hundreds of empty cells can be had by its address.
  if (role === 'cell' && value === '' && isAddress(label) && !states.includes('focused')) return 0;
  const outOfView = states.includes('offscreen') || states.includes('in-closed-menu');
  const blocked = states.includes('disabled') || states.includes('covered');
  return (
    (states.includes('focused') || dialog !== undefined || role === 'alert' ? 0.4 : 0) +
    (actions.length > 0 && role !== 'text' && role !== 'cell' ? 0.2 : 0) +
    (actions.includes('type') ? 0.1 : 0) +
    (outOfView ? 0 : 0.3) +
    (blocked ? 0 : 0.1) +
    (chrome ? 0 : 0.05)
  );
}

export interface PruneOptions {
  query?: string;
  limit?: number;
  /** Keeps only what the query touches, row mates included, even under the limit. */
  only?: boolean;
}

/** Keeps the `limit` items most related to `query`, in their order, and counts the rest in `omitted`. */
export function pruneSnapshot(
  snapshot: Snapshot,
  { query = '', limit = DEFAULT_ITEM_LIMIT, only = false }: PruneOptions = {},
): Snapshot {
  const { items } = snapshot;
  const filters = only && query.trim() !== '';
  if (items.length <= limit && !filters) return snapshot;
  const texts = items.map((item) => ({
    own: stemsOf([item.label, item.value, filters ? item.role : '', ...(item.hints ?? []), ...(item.options ?? [])]),
    around: stemsOf([item.row?.text, item.column, item.dialog, ...(item.groups ?? [])]),
  }));
  const weights = [...stemsOf([query])].map((stem) => {
    const holders = texts.filter(({ own, around }) => own.has(stem) || around.has(stem)).length;
    return { stem, weight: Math.log((items.length + 2) / (holders + 1)) };
  });
  const relatedness = texts.map(({ own, around }) =>
    weights.reduce((sum, { stem, weight }) => sum + weight * (own.has(stem) ? 1 : around.has(stem) ? 0.6 : 0), 0),
  );
  const kept = items
    .map((item, index) => ({ item, index, score: (relatedness[index] ?? 0) + prominence(item) }))
    .filter(({ index }) => !filters || (relatedness[index] ?? 0) > 0)
    .sort((a, b) => b.score - a.score || a.index - b.index)
    .slice(0, Math.max(0, limit))
    .sort((a, b) => a.index - b.index);
  const { searched: _ofAllRows, ...rest } = snapshot;
  return { ...rest, items: kept.map(({ item }) => item), omitted: snapshot.omitted + items.length - kept.length };
}
