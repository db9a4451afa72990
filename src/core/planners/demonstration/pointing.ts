/** What a click or a drag was on, and what it did there. */

import type { Point } from '../../../../native/protocol.ts';
import { difference } from '../../act/effect/diff.ts';
import { appeared, counterpart, inView, is, isField, isProse } from '../../act/items.ts';
import { moveOf } from '../../act/move.ts';
import { isSheetCell, stateOf } from '../../execute/match/content.ts';
import { sceneOf } from '../../execute/match/scene.ts';
import { area, contains } from '../../geometry.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import type { Step } from '../../plan/schema.ts';
import { shownBy } from '../undo/values.ts';
import type { Deed, Demonstration, Frame } from './demonstration.ts';
import type { Gesture, GestureOf } from './gestures.ts';
import { stepFor } from './naming.ts';

const isBackdrop = ({ role }: Item) => /^(?:scrollarea|canvas|listbox)$/.test(role);
export const isEntry = ({ role }: Item) => /^(?:listitem|treeitem|row|cell|option)$/.test(role);
const isSetByValue = ({ role }: Item) => /^(?:combobox|slider|spinbutton|date|time)$/.test(role);

/** A menu or whatever else has just come up lies over a dialog, and that over the rest. A control comes before the words on it. */
function itemAt(snapshot: Snapshot, point: Point, earlier = snapshot): Item | undefined {
  const under = snapshot.items.filter((item) => inView(item) && contains(item.bounds, point));
  const fresh = new Set(appeared(earlier, snapshot).filter(({ source }) => source !== 'ocr'));
  const floats = (item: Item) => /^(?:menuitem|option)$/.test(item.role) || (item.role === 'menu' && item.groups);
  const layer = (item: Item) =>
    (isBackdrop(item) ? -32 : 0) +
    (is(item, 'covered') ? -16 : 0) +
    (floats(item) ? 8 : 0) +
    (item.dialog === undefined ? 0 : 4) +
    (item.actions.length > 0 ? 2 : 0) +
    (fresh.has(item) ? 1 : 0);
  return under.sort((a, b) => layer(b) - layer(a) || area(a.bounds) - area(b.bounds))[0];
}

/** Where the last look has nothing, a look at the pixels or one that was under way may. */
function targetOf({ earlier, before, isFresh, since, from }: Gesture, point: Point, { frames }: Demonstration) {
  const hitIn = ({ snapshot }: Frame) => ({ item: itemAt(snapshot, point, earlier.snapshot), on: snapshot });
  const seen = hitIn(before);
  const { target, window } = before.snapshot;
  const isHere = ({ snapshot }: Frame) => snapshot.target?.id === target?.id && snapshot.window === window;
  const isVague = !seen.item || isBackdrop(seen.item);
  const drawn = frames.findLast(({ ended, hasPixels }) => hasPixels && ended <= from);
  const looks = [
    ...(isFresh ? [] : since.slice(0, 1)),
    ...(isVague || (seen.item && isProse(seen.item)) ? since.filter(({ began }) => began < from) : []),
    ...(isVague ? [...(drawn ? [drawn] : []), ...since].filter(isHere) : []),
  ];
  return looks.map(hitIn).find(({ item }) => item && !isBackdrop(item)) ?? seen;
}

/** The control's new value as a step, where it has one. */
export function valueGiven(control: Item, before: Snapshot, after: Snapshot, shown: Demonstration): Deed | undefined {
  const now = isSetByValue(control) ? counterpart(control, after) : undefined;
  if (!now?.value || now.value === control.value) return undefined;
  const value = shownBy(now);
  const move = moveOf(control.role === 'combobox' ? 'select' : 'set', control, value);
  return { steps: [stepFor(move, before, shown)], before, after, move, control };
}

/** The rows that have been selected, of which all but a lone first are added to the selection. */
export function rowsSelected(before: Snapshot, after: Snapshot, adds: boolean, shown: Demonstration): Deed | undefined {
  const isSelected = (item: Item | undefined) => item && isEntry(item) && is(item, 'selected') && !isSheetCell(item);
  const fresh = before.items.filter((item) => !isSelected(item) && isSelected(counterpart(item, after)) && item.label);
  const rowOf = ({ row, id }: Item) => (row ? `${row.list} ${row.index}` : id);
  const rows = fresh.filter((item, at) => fresh.findIndex((other) => rowOf(other) === rowOf(item)) === at);
  const moves = rows.map((item) => moveOf('select', item));
  const steps = moves.map((move, at) => ({
    ...stepFor(move, before, shown),
    ...((adds || at > 0) && { value: 'add' }),
  }));
  return moves[0] && { steps, before, after, move: moves[0] };
}

const cellsSelected = (...cells: Item[]): Step => ({
  do: 'select',
  on: { cell: [...new Set(cells.map(({ label }) => label))].join(':') },
});

/** For a click, and for Space or Enter on what has the focus. */
export function pressOn(item: Item, before: Snapshot, after: Snapshot, shown: Demonstration): Deed {
  const made = (move: NonNullable<Deed['move']>, more?: Partial<Deed>): Deed => ({
    steps: [stepFor(move, before, shown)],
    before,
    after,
    move,
    ...more,
  });
  const press = moveOf('press', item);
  const shows = appeared(before, after);
  if (isSheetCell(item)) return { steps: [cellsSelected(item)], before, after, move: press, isPlacing: true };
  if (isSetByValue(item))
    return valueGiven(item, before, after, shown) ?? made(press, { control: item, isPlacing: true });
  if (isField(item)) return made(press, { isPlacing: isProse(item) || shows.every(({ role }) => role !== 'option') });
  if (/^(?:checkbox|switch)$/.test(item.role) && stateOf(item) !== undefined)
    return made(moveOf('set', item, stateOf(item) ? 'off' : 'on'));
  const now = counterpart(item, after);
  if (isEntry(item) && now && is(now, 'selected') && before.url === null && item.role !== 'option')
    return made(moveOf('select', item));
  const opensMenu = shows.some(({ role }) => role === 'menuitem') || item.role === 'menu';
  const { changes, focusOnly } = difference(before, after);
  const isCaption = item.role === 'text' && item.label.endsWith(':');
  const isIdle = isCaption || ((changes.length === 0 || focusOnly) && (item.actions.length === 0 || isBackdrop(item)));
  const deed = made(press, { opensMenu, isPlacing: isIdle });
  // A tool's button stays a button, which is also there when a menu of that name is not.
  return deed.steps[0]?.do === 'command' && item.role !== 'menuitem' && before.url !== null
    ? { ...deed, steps: [{ do: 'press', on: { name: item.label, role: item.role } }] }
    : deed;
}

function onNothing(before: Snapshot, after: Snapshot, point: Point): Deed {
  const { target } = before;
  const isOnFrame = target !== null && !contains(target.bounds, point);
  const isClosed = ![after.target, ...after.others].some((window) => window?.id === target?.id);
  if (isOnFrame) return { steps: isClosed ? [{ do: 'window', value: 'close' }] : [], before, after };
  const { changes, focusOnly } = difference(before, after);
  const matters =
    !focusOnly && changes.some((text) => !/^(?:closed (?:a )?menu|deselected|scrolled|switched)/.test(text));
  return {
    steps: [],
    before,
    after,
    ...(matters && { gap: `a click on something with no name, which ${changes[0]}` }),
  };
}

export function clickOf(gesture: GestureOf<'click'>, shown: Demonstration): Deed {
  const { item, on: before } = targetOf(gesture, gesture.at, shown);
  const after = gesture.after.snapshot;
  if (!item || item.role === 'scrollarea')
    return gesture.button === 'right' ? menuKey(before, after) : onNothing(before, after, gesture.at);
  if (gesture.button === 'right') {
    const move = moveOf('context-menu', item);
    const isOnThing = !isBackdrop(item) && !isProse(item);
    return isOnThing
      ? { steps: [stepFor(move, before, shown)], before, after, move, opensMenu: true }
      : menuKey(before, after);
  }
  const adds = gesture.modifiers.length > 0;
  const anchor = before.items.find((one) => isSheetCell(one) && is(one, 'focused'));
  if (adds && anchor && isSheetCell(item))
    return { steps: [cellsSelected(anchor, item)], before, after, isPlacing: true };
  const added = adds ? rowsSelected(before, after, true, shown) : undefined;
  if (added) return added;
  const kind = sceneOf(before).targets.find((one) => one.item === item)?.kind;
  if (gesture.count === 1 || isField(item) || isSheetCell(item) || isSetByValue(item))
    return pressOn(item, before, after, shown);
  if (kind === 'button' && /^\d$/.test(item.label)) {
    const once = pressOn(item, before, after, shown);
    return { ...once, steps: Array.from({ length: gesture.count }, () => once.steps).flat() };
  }
  const move = moveOf('double-press', item);
  return { steps: [stepFor(move, before, shown)], before, after, move };
}

/** A right click on no one thing brings up the menu of whatever has the focus. */
const menuKey = (before: Snapshot, after: Snapshot): Deed => ({
  steps: [{ do: 'key', value: 'ContextMenu' }],
  before,
  after,
  opensMenu: true,
});

export function dragOf(gesture: GestureOf<'drag'>, shown: Demonstration): Deed {
  const { item, on: before } = targetOf(gesture, gesture.at, shown);
  const [onto, after] = [itemAt(before, gesture.onto), gesture.after.snapshot];
  const nothing: Deed = { steps: [], before, after };
  if (item && onto && isSheetCell(item) && isSheetCell(onto))
    return { ...nothing, steps: [cellsSelected(item, onto)], isPlacing: true };
  if (item && (isField(item) || isSetByValue(item) || onto === item)) return pressOn(item, before, after, shown);
  if (item?.role === 'canvas') return { ...nothing, gap: 'a drag on a canvas, which has no name for its places' };
  // The rest is a window or a scroll bar that was moved, or a box drawn around some rows.
  if (!item || isBackdrop(item)) return rowsSelected(before, after, false, shown) ?? nothing;
  if (after.items.some(({ selection }) => selection) && item.role === 'text') return { ...nothing, isPlacing: true };
  if (!onto) return { ...nothing, gap: `a drag of “${item.label}” to a place with no name` };
  const move = moveOf('drag', item, onto.id);
  return { ...nothing, steps: [stepFor(move, before, shown)], move };
}
