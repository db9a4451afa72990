/** A run's record as the steps that it made, and the way that led to each. */

import { appeared, counterpart, inView } from '../../act/items.ts';
import type { Effect, Move } from '../../act/move.ts';
import { isButton } from '../../execute/match/buttons.ts';
import { sceneOf } from '../../execute/match/scene.ts';
import type { Snapshot } from '../../perceive/snapshot.ts';
import type { Step } from '../../plan/schema.ts';
import type { ChangeOf, Place } from './change.ts';
import { marksOf } from './marks.ts';

/** A move that was a step's own. */
export interface Made {
  /** With no slot or condition in it. */
  step: Step;
  move: Move;
  effect: Effect;
  /** Before the moves that only reached for its target. */
  start: Snapshot;
  before: Snapshot;
  after: Snapshot;
  /** The window before it, with all that is out of view. */
  whole?: Snapshot;
}

export const placeOf = (snapshot: Snapshot): Place => ({
  window: { id: snapshot.target?.id ?? 0, app: snapshot.app },
  dialog: sceneOf(snapshot).dialog,
  // In a browser's own pages, what follows the # is the page.
  url: snapshot.url?.replace(/(?<=^http.*)#(?![/!]).*/, '') ?? null,
});
export const isSamePlace = (a: Place, b: Place) =>
  a.dialog === b.dialog &&
  a.url === b.url &&
  (a.dialog === null ? a.window.id === b.window.id : a.window.app === b.window.app);
const isIn = (place: Place, snapshot: Snapshot) => isSamePlace(place, placeOf(snapshot));

export const labelOf = ({ step, move }: Made) => move.item?.label ?? String(step.value ?? '');

/** It only chose what to show, or what the next step is to work on. */
export function isNavigation({ step, move, before, after }: Made): boolean {
  if (/^(?:hover|scroll|open|wait|window|context-menu)$/.test(move.verb)) return true;
  // With a highlighter in hand, selecting is an edit.
  if (move.verb === 'select')
    return move.value === null && !(move.range && marksOf(after).isUnsaved && !marksOf(before).isUnsaved);
  if (move.verb === 'key') return /(?:^|\+)(?:Escape|Tab|Home|End|Page\w+|Arrow\w+|a|c)$/i.test(move.value ?? '');
  const role = move.item?.role ?? '';
  const leads =
    step.do !== 'command' && /^(?:tab|menu|treeitem|listitem|row|cell|text|heading|textfield|combobox)$/.test(role);
  return (
    /press$/.test(move.verb) &&
    (leads ||
      (role === 'link' && before.url !== after.url) ||
      (role === 'textarea' && move.verb === 'press') ||
      /^(?:copy|cut|select all)$/i.test(move.item?.label ?? ''))
  );
}

export const isSave = (made: Made) =>
  /^(?:save|save all|write changes|(?:Mod|Control|Ctrl)\+s)$/i.test(labelOf(made)) &&
  made.before.url === null &&
  [made.before, made.after].every((snapshot) => placeOf(snapshot).dialog === null);

/** A bar that offers to save may have come up by then, beside the button that was pressed. */
export const savingBy = (made: Made): Step =>
  made.step.do === 'press' ? { do: 'command', value: labelOf(made) } : made.step;

/** It has the program keep a form's values, and does nothing else with them. */
export const keepsValues = ({ move, step }: Made) =>
  move.verb === 'key'
    ? /^(?:Enter|Return|(?:Mod|Control|Ctrl)\+s)$/i.test(move.value ?? '')
    : move.verb === 'press' &&
      move.item !== null &&
      !/\bas\b|copy/i.test(move.item.label) &&
      (step.do !== 'command' || /^(?:save|close)\b/i.test(move.item.label)) &&
      (isButton({ label: move.item.label, hints: [] }, 'keep') ||
        /^(?:close|rename|change|select|choose|submit changes|write changes)\b/i.test(move.item.label));

/** The steps that lead again to where the one at `index` was made, none of which changes anything. */
export function wayTo(all: Made[], index: number): ChangeOf<'value'>['way'] {
  const own = all[index] as Made;
  const place = placeOf(own.start);
  const isThere = (made: Made) => isIn(place, made.start);
  const isInner = (made: Made) => place.dialog === null && placeOf(made.start).dialog !== null;
  let first = index;
  for (let at = index - 1; at >= 0; at--) {
    const made = all[at] as Made;
    const isOpen = made.start.others.some(({ id }) => id === place.window.id) || isInner(made);
    if (isThere(made)) first = at;
    else if (!isOpen) break;
  }
  const steps: Step[] = [];
  let next = own;
  for (const made of all.slice(first, index).filter(isThere).reverse()) {
    const target = next.move.item;
    const reveals =
      target && appeared(made.before, made.after).some(({ id }) => id === target.id) && !keepsValues(made);
    const chooses = made.step.do === 'select' && (place.dialog !== null || !steps.some((step) => step.do === 'select'));
    const isPage = place.dialog !== null && isNavigation(made) && made.step.do === 'press';
    if (!(chooses || isPage || (reveals && made.step.do !== 'set' && made.step.do !== 'type'))) continue;
    steps.unshift(made.step);
    next = made;
  }
  const opener = all[first - 1];
  const rest = [{ from: place, steps }];
  if (!opener || (place.dialog === null && all[0]?.start.others.some(({ id }) => id === place.window.id))) return rest;
  if (place.dialog === null && place.url !== null && place.url !== opener.start.url && !place.url.startsWith('file:'))
    return rest;
  if (keepsValues(opener) && place.dialog === null) return rest;
  const outer = wayTo(all, first - 1);
  outer.at(-1)?.steps.push(opener.step);
  return [...outer, ...rest];
}

/** The last that was seen of an item, before another step worked on it or its place was left. */
export function lastSeen(all: Made[], index: number) {
  const { move, after, start } = all[index] as Made;
  const later = all.slice(index + 1);
  const end = later.findIndex((made) => !isIn(placeOf(start), made.before) || made.move.item?.id === move.item?.id);
  const looks = [
    after,
    ...later
      .slice(0, end < 0 ? undefined : end)
      .slice(0, 1)
      .map(({ before }) => before),
  ];
  const found = looks.map((snapshot) => ({ snapshot, item: move.item && counterpart(move.item, snapshot) }));
  return found.findLast(({ item }) => item && inView(item)) ?? found.findLast(({ item }) => item);
}
