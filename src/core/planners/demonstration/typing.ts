/** A run of keystrokes as the value or the edit that it made. Text that never showed on the screen is not kept. */

import { counterpart, focusedItem, inView, is, isField, isProse, isSecret } from '../../act/items.ts';
import { moveOf } from '../../act/move.ts';
import { isSheetCell } from '../../execute/match/content.ts';
import { hasKeypad } from '../../execute/match/keypad.ts';
import { placesOf } from '../../execute/match/names.ts';
import { sceneOf } from '../../execute/match/scene.ts';
import { centre, contains } from '../../geometry.ts';
import type { Item } from '../../perceive/snapshot.ts';
import type { Step } from '../../plan/schema.ts';
import type { Deed, Demonstration, Frame, KeyInput } from './demonstration.ts';
import { editOf, textOfDocument } from './editing.ts';
import type { GestureOf } from './gestures.ts';
import { stepFor } from './naming.ts';

export function textIn({ snapshot }: Frame): 'prose' | 'line' | null {
  const focus = focusedItem(snapshot);
  if (!focus || !isField(focus) || is(focus, 'readonly')) return null;
  return isProse(focus) ? 'prose' : 'line';
}

/** What a line holds after the keys, when they begin with `from` to `to` of it selected. */
export function afterKeys(keys: KeyInput[], text = '', from = text.length, to = from): string {
  let [left, chosen, right] = [[...text.slice(0, from)], text.slice(from, to), [...text.slice(to)]];
  for (const { key } of keys) {
    const had = [...chosen];
    chosen = '';
    if (key === 'Home') [left, right] = [[], [...left, ...had, ...right]];
    else if (key === 'End') [left, right] = [[...left, ...had, ...right], []];
    else if (key === 'ArrowLeft') right.unshift(...(had.length > 0 ? had : left.splice(-1)));
    else if (key === 'ArrowRight') left.push(...(had.length > 0 ? had : right.splice(0, 1)));
    else if (key === 'Backspace') left.splice(had.length > 0 ? left.length : -1);
    else if (key === 'Delete') right.splice(0, had.length > 0 ? 0 : 1);
    else left.push(key === 'Enter' ? '\n' : key);
  }
  return [...left, ...right].join('');
}

/** The one that came to hold the text, since a Tab just before may have been too quick to see, and some toolkits tell the focus late. */
function fieldOf({ before, isFresh, since, to }: GestureOf<'typing'>, typed: string, clicked?: Item | null) {
  const looks = [...(isFresh ? [before] : []), ...since.filter(({ began }) => began <= to), before];
  const on = before.snapshot;
  const focused = looks.map(({ snapshot }) => ({ field: focusedItem(snapshot), on: snapshot }));
  const all = [...focused, { field: clicked ?? undefined, on }].filter(
    ({ field }) => field && (isField(field) || isSheetCell(field)),
  );
  const valuesOf = (field: Item) => since.map(({ snapshot }) => (counterpart(field, snapshot) ?? field).value);
  const changed = all.find(({ field }) => field && valuesOf(field).some((value) => value !== field.value));
  const holder = on.items.find(
    (item) => isField(item) && valuesOf(item).some((value) => value !== item.value && value?.includes(typed)),
  );
  // A slow look may begin during the keys and find the focus where the next Tab put it, in a password field.
  const isInPlain = holder && !isSecret(holder) && valuesOf(holder).includes(`${holder.value ?? ''}${typed}`);
  const secret = isInPlain ? undefined : all.find(({ field }) => field && isSecret(field));
  return secret ?? changed ?? (holder ? { field: holder, on } : (all[0] ?? { field: undefined, on }));
}

function lineAfter(gesture: GestureOf<'typing'>, field: Item, typed: string, replaces: boolean): string {
  const { before, since, to, keys, after } = gesture;
  const values = since.flatMap(({ ended, snapshot }) =>
    ended > to ? (counterpart(field, snapshot)?.value ?? []) : [],
  );
  const settled = counterpart(field, after.snapshot)?.value;
  const old = counterpart(field, before.snapshot) ?? field;
  const text = old.value ?? '';
  const start = replaces ? 0 : old.selection ? Math.max(text.indexOf(old.selection), 0) : (before.caret ?? text.length);
  const worked = afterKeys(keys, text, start, replaces ? text.length : start + (old.selection?.length ?? 0));
  // What the program adds, such as a unit or a completion, is its own, and it will add that again.
  if (values.some((value) => value.startsWith(worked)) && worked !== '') return worked;
  const isComposed = settled && after.began >= to && settled !== text && settled.length >= typed.length - 2;
  return values.findLast((value) => value.includes(typed) && value !== text) ?? (isComposed ? settled : worked);
}

const isEchoed = (typed: string, { since }: GestureOf<'typing'>) =>
  since.some(({ snapshot }) =>
    snapshot.items.some((item) => inView(item) && `${item.label}\n${item.value ?? ''}`.includes(typed.trim())),
  );

/** On a busy machine, the first look that shows the text in its field can come after the next keys. */
function withLateEcho(gesture: GestureOf<'typing'>, typed: string, { frames }: Demonstration): GestureOf<'typing'> {
  if (typed.trim().length <= 2 || isEchoed(typed, gesture)) return gesture;
  const cameToHold = (item: Item) =>
    isField(item) &&
    item.value?.includes(typed) &&
    counterpart(item, gesture.before.snapshot)?.value?.includes(typed) === false;
  const late = frames.find(({ ended, snapshot }) => ended > gesture.to && snapshot.items.some(cameToHold));
  return late ? { ...gesture, since: [...gesture.since, late] } : gesture;
}

/** A lock screen or a prompt for a password takes the keys while the field under it keeps the focus. */
function wentElsewhere(typed: string, field: Item, gesture: GestureOf<'typing'>): boolean {
  const later = gesture.since.flatMap(({ began, snapshot }) => {
    const now = began > gesture.from ? counterpart(field, snapshot) : undefined;
    return now ? [now.value] : [];
  });
  const isReadable = /^text(?:field|area)$/.test(field.role) && field.value !== null && !field.cut;
  const isAsItWas = later.length > 0 && later.every((value) => value === field.value);
  return typed.trim().length > 2 && isReadable && isAsItWas && !isEchoed(typed, gesture);
}

/** A table's cell that was opened for editing, by a double click or F2. */
function cellEdited(done: Deed[]): Deed | undefined {
  const [last, earlier] = done.filter(({ isPlacing }) => !isPlacing).reverse();
  const opening = last?.steps[0]?.value === 'F2' ? earlier : last?.move?.verb === 'double-press' ? last : undefined;
  const cell = opening?.move?.item;
  return cell?.role === 'cell' && !isSheetCell(cell) && opening?.before.target?.id === last?.after.target?.id
    ? opening
    : undefined;
}

/** A cell goes by its row and column, since what it reads is about to change. */
function cellReference({ move, before }: Deed, shown: Demonstration): Step['on'] {
  const cell = move?.item as Item;
  const first =
    cell.row &&
    sceneOf(before)
      .rows.get(`${cell.row.list} ${cell.row.index}`)
      ?.filter((one) => one !== cell && /\p{L}/u.test(one.label));
  const named = first?.find(({ label }) => placesOf(label, shown.goal).length > 0) ?? first?.[0];
  if (!named) return stepFor(moveOf('select', cell), before, shown).on;
  return cell.column ? { column: cell.column, in: named.label } : named.label;
}

/** `done`: the deeds so far. */
export function typingOf(keyed: GestureOf<'typing'>, done: Deed[], shown: Demonstration): Deed {
  const typed = afterKeys(keyed.keys);
  const gesture = withLateEcho(keyed, typed, shown);
  // These only moved the focus or the caret.
  const placed = done.slice(done.findLastIndex(({ isPlacing }) => !isPlacing) + 1);
  const after = gesture.after.snapshot;
  const { field, on: before } = fieldOf(gesture, typed, placed.findLast(({ move }) => move)?.move?.item);
  const deed = (...steps: Step[]): Deed => ({ steps, before, after });
  const setting = (item: Item, value: string): Deed => {
    const move = { ...moveOf('type', item, value), mode: 'replace' as const };
    return { ...deed({ ...stepFor(move, before, shown), do: 'set', value }), move, control: item };
  };
  if (field && isSecret(field)) return setting(field, '');
  const unseen = { ...deed(), gap: 'typing that did not show on the screen, and may be a password' };
  const edited = cellEdited(done);
  // A double click may have opened a folder, and then the field is elsewhere.
  const isInPlace = ({ bounds }: Item) => !field || contains(field.bounds, centre(bounds));
  if (
    edited?.move?.item &&
    isInPlace(edited.move.item) &&
    gesture.before.snapshot.target?.id === edited.before.target?.id
  ) {
    const move = moveOf('type', edited.move.item, typed);
    return { ...deed({ do: 'set', on: cellReference(edited, shown), value: typed }), move, control: edited.move.item };
  }
  const cell = [gesture.before, ...gesture.since]
    .map(({ snapshot }) => snapshot.items.find((item) => isSheetCell(item) && is(item, 'focused')))
    .find(Boolean);
  if (cell && (!field || isSheetCell(field) || !gesture.isFresh || field !== focusedItem(gesture.before.snapshot)))
    return { ...deed({ do: 'set', on: { cell: cell.label }, value: typed }), control: cell };
  if (field && wentElsewhere(typed, field, gesture)) return unseen;
  if (field && isProse(field) && !field.cut) {
    const [was, now] = [gesture.before.snapshot, after].map((snapshot) => textOfDocument(snapshot, field));
    const whole = stepFor(moveOf('press', field), before, shown).on;
    const { selection } = counterpart(field, gesture.before.snapshot) ?? field;
    const isLone = was === (counterpart(field, gesture.before.snapshot)?.value ?? '');
    const edit = { was: was ?? '', now: now ?? '', typed, selection, isPlaced: placed.length > 0 };
    const steps = editOf(edit, isLone ? whole : undefined);
    if (steps) return deed(...steps);
  }
  const replaces = placed.at(-1)?.steps[0]?.value === 'Mod+a';
  if (field && !isProse(field) && field.role !== 'terminal')
    return setting(field, lineAfter(gesture, field, typed, replaces));
  const hasSecret = gesture.since.some(({ snapshot }) => snapshot.items.some(isSecret));
  const isOpen = hasKeypad(sceneOf(before)) || (field !== undefined && isProse(field));
  if (typed && (isOpen || (typed.length > 1 && isEchoed(typed, gesture)))) return deed({ do: 'type', value: typed });
  if (gesture.keys.length <= 2 && !hasSecret && field?.role !== 'terminal')
    return deed(...gesture.keys.map(({ key }): Step => ({ do: 'key', value: key })));
  return unseen;
}
