/** An id comes from what an item is, so that another process, or a later look, gives it the same one. */
import { type Draft, inView } from './draft.ts';

const ID_LENGTH = 4;
const LONG_ID_LENGTH = 7;
const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

/** Two FNV-1a lanes. An id starts with a letter, so that nothing takes it for a number. */
export function digest(key: string): string {
  let first = 0x811c9dc5;
  let second = 0x9e3779b9;
  for (let at = 0; at < key.length; at++) {
    first = Math.imul(first ^ key.charCodeAt(at), 0x01000193);
    second = Math.imul(second ^ key.charCodeAt(at), 0x85ebca6b) ^ (second >>> 15);
  }
  return LETTERS.charAt((first >>> 0) % LETTERS.length) + ((second >>> 0) % 36 ** 6).toString(36).padStart(6, '0');
}

/** `Cart (3)` is the same group as `Cart (4)`. */
const withoutCount = (name: string) => name.replace(/\s*\(\d+\)$/, '');

function keyOf(app: string, { item, scope, rowName }: Draft): string {
  const unlabelled = item.label === '' ? (item.hints?.[0] ?? '') : '';
  return [app, item.role, item.label, unlabelled, rowName ?? '', ...scope.map(withoutCount)].join('\n');
}

/**
 * Twins are numbered, and then none has the bare id, so an id from before the twin appeared is refused as stale. Those
 * in view are numbered first, which keeps their ids the same whatever the snapshot's reach.
 */
export function assignIds(app: string, drafts: Draft[]): void {
  const families = new Map<string, { shown: Draft[]; hidden: Draft[]; digest: string }>();
  for (const draft of drafts) {
    const key = keyOf(app, draft);
    const family = families.get(key) ?? { shown: [], hidden: [], digest: digest(key) };
    families.set(key, family);
    (inView(draft.item) ? family.shown : family.hidden).push(draft);
  }
  const clashes = new Map<string, { shown: number; all: number }>();
  for (const family of families.values()) {
    const short = family.digest.slice(0, ID_LENGTH);
    const clash = clashes.get(short) ?? { shown: 0, all: 0 };
    clashes.set(short, { shown: clash.shown + Math.min(1, family.shown.length), all: clash.all + 1 });
  }
  for (const { shown, hidden, digest: long } of families.values()) {
    const clash = clashes.get(long.slice(0, ID_LENGTH));
    const base = long.slice(0, (shown.length > 0 ? clash?.shown : clash?.all) === 1 ? ID_LENGTH : LONG_ID_LENGTH);
    [...shown, ...hidden].forEach(({ item }, at) => {
      item.id = at === 0 && (shown.length || hidden.length) === 1 ? base : `${base}-${at + 1}`;
    });
  }
}
