/** A demonstration as steps: trips through menus and dropdowns become one, and what only led to a target goes. */

import { difference } from '../../act/effect/diff.ts';
import { appeared, focusedItem, is, isProse } from '../../act/items.ts';
import { moveOf } from '../../act/move.ts';
import { isSheetCell } from '../../execute/match/content.ts';
import { controlName } from '../../execute/match/names.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import type { Step } from '../../plan/schema.ts';
import { bare } from '../learned/ways.ts';
import { isPartOfDocument } from '../undo/marks.ts';
import type { Deed, Demonstration, Frame } from './demonstration.ts';
import { placeIn } from './editing.ts';
import { type Gesture, gesturesOf } from './gestures.ts';
import { keyOf, showsMenu } from './keys.ts';
import { stepFor } from './naming.ts';
import { clickOf, dragOf, valueGiven } from './pointing.ts';
import { textIn, typingOf } from './typing.ts';

/** These do the same wherever the caret is. */
const WHOLE_DOCUMENT = /^(?:Mod\+(?:Shift\+)?[spoqwn]$|(?:File|View|Window|Help|Settings) > |Save\b)/;

const takeWhile = (deeds: Deed[], test: (deed: Deed) => unknown) =>
  deeds.splice(deeds.findLastIndex((deed) => !test(deed)) + 1);
const isSame = (a: Item | null | undefined, b: Item | null | undefined) =>
  a && b && (a.id === b.id || (a.handle !== undefined && a.handle === b.handle));

const opensEditor = ({ steps: [step], move }: Deed, cell: Item | undefined) =>
  step?.value === 'F2' || isSame(move?.item, cell);

/** On a page, a menu is the page's own doing, and its presses are kept. */
function commandOf(trip: Deed[], leaf: Deed, entry: Item): Deed[] {
  const [opener] = trip;
  if (leaf.before.url !== null && !entry.chrome) return [...trip.map((deed) => ({ ...deed, opensMenu: false })), leaf];
  const isContext = opener?.move?.verb === 'context-menu' || opener?.steps[0]?.value === 'ContextMenu';
  const pressed = trip.flatMap(({ move }) => (/^menu/.test(move?.item?.role ?? '') ? (move?.item?.label ?? []) : []));
  const groups = entry.groups ?? [];
  const isWhole = pressed.every((label) => groups.some((group) => controlName(group) === controlName(label)));
  const value = [...(isWhole ? groups : pressed), entry.label].map(bare).join(' > ');
  const on = isContext ? opener?.steps[0]?.on : undefined;
  const steps: Step[] = [{ do: 'command', ...(on && { on }), value }];
  if (isContext && !on) steps.splice(0, 1, { do: 'key', value: 'ContextMenu' }, { do: 'command', value });
  const chosen = { ...leaf, steps, opensMenu: false };
  return on && opener ? [{ ...opener, steps: [], opensMenu: false }, chosen] : [chosen];
}

class Folding {
  readonly deeds: Deed[] = [];
  readonly #shown: Demonstration;
  /** The look in which the caret was last seen, since the user placed it. */
  #placed: Frame | undefined;

  constructor(shown: Demonstration) {
    this.#shown = shown;
  }

  add(gesture: Gesture): void {
    const { deeds } = this;
    const deed = this.#deedOf(gesture);
    if (this.#choosesFromList(deed, gesture)) return;
    const last = deeds.at(-1);
    const pressed = /^(?:press|select)$/.test(deed.move?.verb ?? '') ? deed.move?.item : undefined;
    // A context menu's entries may be buttons, or only drawn.
    const isOfMenu =
      last?.move?.verb === 'context-menu' && appeared(last.before, deed.before).some(({ id }) => id === pressed?.id);
    const entry = pressed && (pressed.role === 'menuitem' || isOfMenu) ? pressed : undefined;
    if (deed.opensMenu) {
      // Another menu of the bar starts the trip again.
      if (deed.move?.item?.role === 'menu' && !deed.move.item.groups) takeWhile(deeds, (one) => one.opensMenu);
      deeds.push(deed);
    } else if (entry)
      this.#keep(
        ...commandOf(
          takeWhile(deeds, (one) => one.opensMenu),
          deed,
          entry,
        ),
      );
    else if (last?.opensMenu && showsMenu(deed.before) && (deed.steps[0]?.value === 'Escape' || !deed.steps.length)) {
      if (!showsMenu(deed.after)) takeWhile(deeds, (one) => one.opensMenu);
    } else if (deed.isPlacing) {
      // Enter or Tab only ends the entry of a cell.
      if (!(last?.control?.role === 'cell' && gesture.kind === 'key' && !deed.move)) deeds.push(deed);
      this.#placed = gesture.after;
    } else if (last?.control?.role === 'cell' && deed.steps[0]?.value === 'Enter') this.#placed = undefined;
    else this.#keep(deed);
  }

  #deedOf(gesture: Gesture): Deed {
    const shown = this.#shown;
    if (gesture.kind === 'click') return clickOf(gesture, shown);
    if (gesture.kind === 'drag') return dragOf(gesture, shown);
    if (gesture.kind === 'key') return keyOf(gesture, shown);
    return typingOf(gesture, this.deeds, shown);
  }

  /** All that is done in a dropdown's list comes to the value that it is left with. */
  #choosesFromList(deed: Deed, gesture: Gesture): boolean {
    const last = this.deeds.at(-1);
    const control = last?.control;
    if (!last || control?.role !== 'combobox' || last.move?.verb === 'type' || isSame(deed.control, control))
      return false;
    const item = deed.move?.item;
    const fresh = appeared(last.before, deed.before);
    const isListed = item && fresh.some((one) => one.id === item.id);
    const isOpen = fresh.some(({ role }) => /^(?:option|menuitem|listitem|cell)$/.test(role));
    const given = valueGiven(control, last.before, deed.after, this.#shown);
    if (!(given || isListed || (isOpen && gesture.kind !== 'click'))) return false;
    const move = moveOf('select', control, item?.label ?? '');
    const picked = isListed && { steps: [stepFor(move, last.before, this.#shown)], move, isPlacing: false };
    this.deeds.pop();
    const chosen = { ...last, ...(given ? { ...given, isPlacing: false } : picked), after: deed.after };
    // Only the arrow keys, or letters, leave the choice open.
    const isMade =
      !chosen.isPlacing && (gesture.kind === 'click' || (gesture.kind === 'key' && !/^Arrow/.test(gesture.key.key)));
    if (isMade) chosen.control = undefined;
    if (chosen.isPlacing) this.deeds.push(chosen);
    else this.#keep(chosen);
    return true;
  }

  #keep(...kept: Deed[]): void {
    const { deeds } = this;
    const [first] = kept.flatMap(({ steps }) => steps);
    if (!first) return void deeds.push(...kept.filter(({ gap }) => gap));
    const placings = takeWhile(deeds, ({ isPlacing }) => isPlacing);
    if (first.do === 'set' && kept[0]?.control?.role === 'cell')
      takeWhile(deeds, (one) => opensEditor(one, kept[0]?.control));
    const last = deeds.at(-1);
    const [deed] = kept as [Deed];
    // A list of completions takes the first click beside it for itself.
    const wasLost =
      last?.move?.verb === 'press' &&
      isSame(last.move.item, deed.move?.item) &&
      difference(last.before, last.after).changes.every((text) => text.startsWith('no longer')) &&
      deeds.at(-2)?.move?.verb === 'type';
    const isOverruled =
      wasLost ||
      isSame(last?.control, deed.control) ||
      (last?.move?.verb === 'select' &&
        !last.control &&
        last.steps.length === 1 &&
        last.steps[0]?.value === undefined &&
        isSame(last.move.item, deed.move?.item));
    if (isOverruled && first.value !== 'add') deeds.pop();
    deeds.push(...this.#placing(placings, first, deed), ...kept);
    this.#placed = undefined;
  }

  /** What is still needed of the moves of the focus, before a step. */
  #placing(placings: Deed[], next: Step, { move }: Deed): Deed[] {
    const last = placings.at(-1);
    const settled = (deed: Deed, steps = deed.steps): Deed => ({ ...deed, steps, isPlacing: false });
    const isOnSelection = move?.item?.chrome === true && !isProse(move.item) && focusIsInDocument(this.#placed);
    if (!last || !this.#placed || (next.on !== undefined && !isOnSelection)) return [];
    if (typeof next.value === 'string' && WHOLE_DOCUMENT.test(next.value)) return [];
    if (/^Mod\+(?:a|End|Home)$/.test(String(last.steps[0]?.value)))
      return placings.slice(-2).map((one) => settled(one));
    const place = placeIn(this.#placed) ?? cellsIn(this.#placed.snapshot, last);
    return place ? [settled(last, place)] : placings.map((one) => settled(one));
  }
}

const focusIsInDocument = (frame: Frame | undefined) =>
  frame?.snapshot.items.some((item) => is(item, 'focused') && isPartOfDocument(item));

function cellsIn(snapshot: Snapshot, { steps }: Deed): Step[] | undefined {
  const focus = focusedItem(snapshot);
  if (steps[0]?.do === 'select') return steps;
  const chosen = snapshot.items.filter((item) => isSheetCell(item) && is(item, 'selected'));
  const corners = chosen.length > 1 ? [chosen[0], chosen.at(-1)] : focus && isSheetCell(focus) ? [focus] : [];
  return corners.length > 0 ? [{ do: 'select', on: { cell: corners.map((one) => one?.label).join(':') } }] : undefined;
}

/** Going to another window is a step, unless the step before led there. */
function withOpenings(deeds: Deed[]): Deed[] {
  return deeds.map((deed, at) => {
    const left = deeds.slice(0, at).findLast(({ steps }) => steps.length > 0)?.after;
    const { target, app, window } = deed.before;
    if (!left?.target || !target || left.target.id === target.id || deed.steps.length === 0) return deed;
    const wasThere = left.others.some(({ id }) => id === target.id);
    if (left.app === app && !(wasThere && left.target.kind !== 'dialog' && target.kind !== 'dialog')) return deed;
    return { ...deed, steps: [{ do: 'open', value: left.app === app ? window : app }, ...deed.steps] };
  });
}

export function deedsOf(shown: Demonstration): Deed[] {
  const folding = new Folding(shown);
  for (const gesture of gesturesOf(shown, textIn)) folding.add(gesture);
  takeWhile(folding.deeds, ({ isPlacing, opensMenu }) => isPlacing || opensMenu);
  return withOpenings(folding.deeds);
}
