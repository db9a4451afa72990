import { isAddress } from '../../perceive/items/sheets.ts';
import { startOf } from '../../perceive/long-text.ts';
import type { Item, Snapshot, State } from '../../perceive/snapshot.ts';
import { focusedItem, inView, is } from '../items.ts';
import { nameOf, quoted } from '../refused.ts';
import { canTick, isClock, isSpinner, merelyTicked, steady } from './noise.ts';

export interface Difference {
  /** In plain words, the weightiest first. */
  changes: string[];
  /** The focus moved, and nothing else happened. */
  focusOnly: boolean;
}

/** More than this are counted, not listed. */
const MAX_LISTED = 3;
const MAX_CHANGES = 12;
/** A smaller shift, in points, is a pressed button's bevel or the jitter of OCR. */
const LEAST_SHIFT = 6;
/** What to say when a state is gained, and when it is lost. */
const STATE_WORDS: [State, string, string][] = [
  ['checked', 'turned on', 'turned off'],
  ['selected', 'selected', 'deselected'],
  ['expanded', 'expanded', 'collapsed'],
  ['disabled', 'disabled', 'enabled'],
  ['invalid', 'marked as invalid', 'marked as valid'],
];

function listed(verb: string, items: Item[]): string[] {
  if (items.length === 0) return [];
  const more = items.length - MAX_LISTED;
  return [`${verb} ${items.slice(0, MAX_LISTED).map(nameOf).join(', ')}${more > 0 ? ` and ${more} more` : ''}`];
}

function titled(kind: string, title: string): string {
  return title
    ? `${kind === 'dialog' ? 'dialog' : 'window'} ${quoted(title)}`
    : `a ${kind === 'dialog' ? kind : 'window'}`;
}

function windowChanges(before: Snapshot, after: Snapshot): string[] {
  const [was, now] = [before, after].map(({ target, others }) => (target ? [target, ...others] : others));
  const changes: string[] = [];
  if (before.target) {
    const left = now?.find(({ id }) => id === before.target?.id);
    if (!left) changes.push(`closed ${titled(before.target.kind, before.window)}`);
    else if (left.minimized && !before.target.minimized) changes.push(`minimised ${titled(left.kind, left.title)}`);
  }
  if (after.target && after.target.id !== before.target?.id) {
    const known = was?.some(({ id }) => id === after.target?.id);
    changes.push(`${known ? 'switched to' : 'opened'} ${titled(after.target.kind, after.window)}`);
  }
  return changes;
}

/** Pairs each item with what it became: the same element, else the same id, else the same clock a tick later. */
function pair(before: Item[], after: Item[]): { kept: [Item, Item][]; gone: Item[]; added: Item[] } {
  const kept: [Item, Item][] = [];
  let gone = before;
  let added = after;
  const keys: ((item: Item) => string | undefined)[] = [
    ({ handle, id }) => handle && `${handle} ${id}`,
    ({ id }) => id,
    ({ handle, role }) => handle && `${handle} ${role}`,
    ({ role, label }) => `${role} ${steady(label)}`,
    ({ role, bounds }) => (role === 'text' && bounds.width > 0 ? `${bounds.x} ${bounds.y}` : undefined),
  ];
  for (const keyOf of keys) {
    const waiting = new Map<string | undefined, Item>(added.toReversed().map((item) => [keyOf(item), item]));
    const taken = new Set<Item>();
    gone = gone.filter((item) => {
      const key = keyOf(item);
      const partner = key === undefined ? undefined : waiting.get(key);
      if (!partner || taken.has(partner)) return true;
      taken.add(partner);
      kept.push([item, partner]);
      return false;
    });
    added = added.filter((item) => !taken.has(item));
  }
  return { kept, gone, added };
}

function textChanges(was: Item, now: Item): string[] {
  const shared = (text: string) => (was.cut || now.cut ? startOf(text) : text);
  const differs = (a: string, b: string) =>
    canTick(now) ? !merelyTicked(shared(a), shared(b)) : shared(a) !== shared(b);
  const growth = was.characters && now.characters ? now.characters - was.characters : 0;
  if (growth !== 0) return [`${nameOf(now)} went from ${was.characters} to ${now.characters} characters`];
  if (differs(was.label, now.label)) return [`${nameOf(was)} became ${quoted(now.label)}`];
  if (now.role === 'progress' || !differs(was.value ?? '', now.value ?? '')) return [];
  return [now.value ? `${nameOf(now)} now reads ${quoted(now.value)}` : `emptied ${nameOf(now)}`];
}

/** A field that selects its text as it takes the focus has only taken the focus. */
function selections(kept: [Item, Item][]): string[] {
  const words = kept.flatMap(([was, now]) =>
    now.selection && now.selection !== was.selection && (is(was, 'focused') || !is(now, 'focused'))
      ? [now.selection]
      : [],
  );
  if (words.length > 0) return [`selected the words ${quoted(words.join(' '))}`];
  return kept.flatMap(([was, now]) =>
    now.selection && was.selection && `${was.format}` !== `${now.format}`
      ? `the selection is now ${now.format?.join(', ') ?? 'plain'}`
      : [],
  );
}

function movement(kept: [Item, Item][], before: Snapshot, after: Snapshot): string[] {
  const shift = ([was, now]: [Item, Item], axis: 'x' | 'y') =>
    now.bounds[axis] - (after.target?.bounds[axis] ?? 0) - (was.bounds[axis] - (before.target?.bounds[axis] ?? 0));
  const moved = (both: [Item, Item], axis: 'x' | 'y') => Math.abs(shift(both, axis)) >= LEAST_SHIFT;
  const placed = kept.filter(([was, now]) => inView(was) && inView(now) && was.label === now.label);
  const shifted = placed.filter((both) => moved(both, 'x') || moved(both, 'y'));
  const [first] = shifted;
  if (!first) return [];
  const axis = moved(first, 'y') ? 'y' : 'x';
  const together = shifted.every((both) => Math.abs(shift(both, axis) - shift(first, axis)) < LEAST_SHIFT);
  if (!together || shifted.length < MAX_LISTED) {
    return listed(
      'moved',
      shifted.map(([, now]) => now),
    );
  }
  const ways = axis === 'y' ? ['down', 'up'] : ['right', 'left'];
  return [`scrolled ${ways[shift(first, axis) < 0 ? 0 : 1]}`];
}

function dialogsOf({ items }: Snapshot): Set<string> {
  return new Set(items.filter(inView).flatMap(({ dialog }) => dialog ?? []));
}

/** Items that came or went, with a dialog or a menu told as one thing. */
function comings(items: Item[], dialogs: string[], [whole, part]: [string, string]): string[] {
  const loose = items.filter(({ dialog }) => dialog === undefined || !dialogs.includes(dialog));
  const commands = loose.filter(({ role }) => role === 'menuitem');
  const menu = commands[0]?.groups?.at(-1);
  return [
    ...dialogs.map((title) => `${whole} ${titled('dialog', title)}`),
    ...(commands.length > 0 ? [`${whole} ${menu ? `menu ${quoted(menu)}` : 'a menu'}`] : []),
    ...listed(
      part,
      loose.filter(({ role }) => role !== 'menuitem' && (role !== 'menu' || commands.length === 0)),
    ),
  ];
}

function itemChanges(before: Snapshot, after: Snapshot): string[] {
  const [was = [], now = []] = [before, after].map(({ items }) => items.filter((item) => !isSpinner(item)));
  const { kept, gone, added } = pair(was, now);
  const bothWhole = before.reach === 'all' && after.reach === 'all';
  // Which of a sheet's empty cells are listed depends on how widely it was looked at.
  const isBlank = ({ role, label, value }: Item) => role === 'cell' && value === '' && isAddress(label);
  const counts = (item: Item) =>
    !isBlank(item) && !isClock(item) && (inView(item) || (bothWhole && is(item, 'offscreen')));
  const shown = [...added.filter(counts), ...kept.flatMap(([a, b]) => (!inView(a) && inView(b) ? [b] : []))];
  const hidden = [...gone.filter(counts), ...kept.flatMap(([a, b]) => (inView(a) && !inView(b) ? [a] : []))];
  const [oldDialogs, newDialogs] = [dialogsOf(before), dialogsOf(after)];
  const opened = [...newDialogs].filter((title) => !oldDialogs.has(title));
  const closed = [...oldDialogs].filter((title) => !newDialogs.has(title));
  const wasThere = before.items.some(({ dialog, chrome }) => dialog === undefined && !chrome);
  const turned = (state: State, to: boolean) =>
    kept.flatMap(([a, b]) => (b.role !== 'menu' && is(a, state) !== to && is(b, state) === to ? [b] : []));
  const changes = [
    // A modal dialog takes the page out of the tree and gives it back, which is not the page going and coming.
    ...comings(closed.length > 0 && opened.length === 0 && !wasThere ? [] : shown, opened, ['opened', 'showed']),
    ...comings(opened.length > 0 ? [] : hidden, closed, ['closed', 'no longer shows']),
    ...kept.flatMap(([a, b]) => textChanges(a, b)),
    ...selections(kept),
    ...STATE_WORDS.flatMap(([state, on, off]) => [
      ...listed(on, turned(state, true)),
      ...listed(off, turned(state, false)),
    ]),
  ];
  // Things shift when a neighbour comes or grows; only a scroll brings new items and is still worth telling.
  const moves = movement(kept, before, after);
  const ticked = kept.some(([a, b]) => a.label !== b.label);
  if (changes.length === 0) return ticked && !moves[0]?.startsWith('scrolled') ? [] : moves;
  return shown.length > 0 && hidden.length > 0 && moves[0]?.startsWith('scrolled') ? [...moves, ...changes] : changes;
}

/** What differs between two snapshots, leaving out what changes by itself. */
export function difference(before: Snapshot, after: Snapshot): Difference {
  const changes = windowChanges(before, after);
  if (changes.length > 0 || !after.target) return { changes, focusOnly: false };
  if (after.url !== null && before.url !== null && after.url !== before.url) changes.push(`went to ${after.url}`);
  if (!merelyTicked(before.window, after.window)) changes.push(`the window is now titled ${quoted(after.window)}`);
  changes.push(...itemChanges(before, after));
  if (changes.length > MAX_CHANGES) {
    return {
      changes: [...changes.slice(0, MAX_CHANGES), `${changes.length - MAX_CHANGES} more changes`],
      focusOnly: false,
    };
  }
  const focused = focusedItem(after);
  const focusOnly = changes.length === 0 && focused !== undefined && focused.id !== focusedItem(before)?.id;
  return { changes: focusOnly ? [`${FOCUS_MOVED} ${nameOf(focused)}`] : changes, focusOnly };
}

const FOCUS_MOVED = 'only moved the focus to';

export function onlyMovedFocus({ changes }: { changes: string[] }): boolean {
  return changes.length === 1 && changes[0]?.startsWith(FOCUS_MOVED) === true;
}
