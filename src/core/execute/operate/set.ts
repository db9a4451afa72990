/** Giving each kind of control a value. */

import { appeared, inView, is, isField } from '../../act/items.ts';
import { type Move, moveOf } from '../../act/move.ts';
import { isoMoment } from '../../act/verbs/moment.ts';
import { readsAs } from '../../act/verbs/read-back.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { momentOf } from '../../words/dates.ts';
import { inUnitOf } from '../../words/lengths.ts';
import { numberIn } from '../../words/numbers.ts';
import { termsOf } from '../../words/terms.ts';
import type { Attempt, MadeMove } from '../attempt.ts';
import { isAction } from '../match/buttons.ts';
import { isPaired, isSheetCell, membersOf, stateOf } from '../match/content.ts';
import type { Description } from '../match/description.ts';
import { find, type Match } from '../match/find.ts';
import { controlName, folded } from '../match/names.ts';
import type { Referent, Scene } from '../match/scene.ts';

export function switchOf(value: string): boolean | undefined {
  if (/^(?:on|true|yes|checked|ticked|enabled|selected)$/i.test(value.trim())) return true;
  return /^(?:off|false|no|unchecked|unticked|disabled)$/i.test(value.trim()) ? false : undefined;
}

/** A date as a text field's placeholder spells it, such as `DD/MM/YYYY`. */
export function inPattern(iso: string, item: Item): string | null {
  const pattern = /(?:yyyy|mm|dd)(?:[-/.](?:yyyy|mm|dd)){2}/i.exec([item.label, ...(item.hints ?? [])].join(' '))?.[0];
  const [year = '', month = '', day = ''] = iso.split('-');
  return pattern?.toLowerCase().replace('yyyy', year).replace('mm', month).replace('dd', day) ?? null;
}

/** The move that gives a control a value, whatever it holds now; null when it cannot take that value. */
export function settingMove(
  { item, kind, option }: Pick<Referent, 'item' | 'kind' | 'option'>,
  value: string,
  { time }: Pick<Attempt, 'time'>,
): Move | null {
  if (kind === 'toggle' || kind === 'option' || item.role === 'menuitem' || item.role === 'treeitem') {
    const on = switchOf(value);
    if (on === undefined) return null;
    if (item.role === 'button' && stateOf(item) === undefined) return on ? moveOf('press', item) : null;
    if (option !== null) return on ? moveOf('select', item, option) : null;
    if (item.role === 'option') return moveOf(on && item.actions.includes('select') ? 'select' : 'press', item);
    return item.role === 'radio' && on ? moveOf('press', item) : moveOf('set', item, on ? 'on' : 'off');
  }
  if (item.role === 'date' || item.role === 'time') {
    const iso = isoMoment(value) ? value : momentOf(value, time, !/last|ago/i.test(value))?.[item.role];
    return iso ? moveOf('set', item, iso) : null;
  }
  if (item.role === 'slider' || item.role === 'spinbutton') {
    const number = /^(?:min|max)|%$/i.test(value.trim())
      ? value
      : (inUnitOf(item.value ?? '', value) ?? numberIn(value));
    return number === null ? null : moveOf('set', item, String(number));
  }
  if (item.role === 'listbox' || item.role === 'combobox') {
    const listed = item.options?.find((label) => folded(label) === folded(value));
    // A toolkit's combo box is a field with a history, and a page's is a list that has to be picked from.
    const takesAnything = item.actions.includes('type') && !listed && !is(item, 'collapsed') && !is(item, 'expanded');
    if (!takesAnything) return moveOf('select', item, listed ?? value);
  }
  // A date field that takes no typing has a calendar.
  if (is(item, 'readonly')) {
    const day = isoMoment(value) ? value : momentOf(value, time, true)?.date;
    return day ? moveOf('set', item, day) : null;
  }
  if (!isField(item) && item.role !== 'cell' && item.source !== 'ocr') return null;
  return { ...moveOf('type', item, (isoMoment(value)?.date && inPattern(value, item)) || value), mode: 'replace' };
}

/** Whether a control, as it is now, has what a setting move gives it. */
export function holds(item: Item, { verb, value }: Move, exactly = true): boolean {
  if (value === null) return is(item, 'checked') || is(item, 'selected');
  if (verb === 'set' && /^(?:on|off)$/.test(value)) return stateOf(item) === (value === 'on');
  if (item.role === 'cell' && item.value === null) return item.label === value;
  if (item.value === null || item.cut) return false;
  if (item.role === 'slider' || item.role === 'spinbutton') return numberIn(item.value) === Number(value);
  return exactly && verb === 'type' ? item.value === value : readsAs(item.value, value);
}

/** The targets, with a toolkit's buttons as toggles where nothing else can be meant: some show a state only while on. */
export function withLatches(wanted: Description, value: string, attempt: Attempt): Referent[] {
  const { targets, snapshot } = attempt.scene;
  if (!switchOf(value) || snapshot.url !== null || wanted.name === undefined) return targets;
  if (wanted.pick === undefined && find(wanted, 'set', attempt).length > 0) return targets;
  const latches = ({ item, kind, label }: Referent) =>
    kind === 'button' &&
    item.role === 'button' &&
    inView(item) &&
    controlName(label) === controlName(wanted.name ?? '');
  return targets.map((one) => (latches(one) && !isAction(one.label) ? { ...one, kind: 'toggle' } : one));
}

/** In a toolkit's table, the cell of that column, or the one beside a property's name, unless a control takes the value. */
export function cellsToEdit(wanted: Description, value: string, attempt: Attempt): Match[] {
  const { scene } = attempt;
  const takes = ({ referent }: Match) => settingMove(referent, value, attempt);
  if (scene.snapshot.url !== null || find(wanted, 'set', attempt).some(takes)) return [];
  return find(wanted, 'select', attempt).flatMap((match) => {
    const { referent, features } = match;
    if (!/^(?:cell|treeitem)$/.test(referent.item.role) || isSheetCell(referent.item) || features.near) return [];
    const beside = isPaired(referent, scene) && referent.item.column === undefined;
    const cell = wanted.column === undefined ? beside && membersOf(referent, scene)[1] : referent.item;
    const target = scene.targets.find(({ item }) => item === cell && item.role === 'cell');
    // On and off are for a row's tick box, and would replace what it says.
    const isMeant = target && (switchOf(value) === undefined || switchOf(target.label) !== undefined || wanted.column);
    return isMeant ? { ...match, referent: { ...target, kind: 'row' as const } } : [];
  });
}

/** The choice called `value` in a group of choices that goes by the name: `Size` and `Large`. */
export function isChoiceOf(name: string, value: string, { kind, label, context, option }: Referent): boolean {
  return (
    kind === 'option' &&
    option === null &&
    controlName(label) === controlName(value) &&
    context.some((text) => controlName(text) === controlName(name))
  );
}

/** The suggestion that typing brought up and that is exactly what was typed. */
export function suggestionFor({ move, before }: MadeMove, { snapshot }: Scene): Item | undefined {
  const { item, value } = move;
  if (move.verb !== 'type' || !item || item.chrome || !value || isSheetCell(item)) return undefined;
  const isBelow = ({ bounds }: Item) =>
    Math.abs(bounds.x - item.bounds.x) < item.bounds.width / 2 && bounds.y > item.bounds.y;
  return appeared(before, snapshot).find(
    (other) =>
      /^(?:option|menuitem|listitem)$/.test(other.role) && isBelow(other) && folded(other.label) === folded(value),
  );
}

export interface Stepper {
  /** The number, under the name of the caption before it. */
  shown: Referent;
  now: number;
  up: Item;
  down: Item;
}

function directionOf({ kind, label, hints }: Referent): number {
  const senses =
    kind === 'button' ? termsOf(label || (hints[0] ?? '')).flatMap((term) => [term.lower, ...term.senses]) : [];
  return senses.some((sense) => /^(?:increase|up)$/.test(sense))
    ? 1
    : senses.some((sense) => /^(?:decrease|down)$/.test(sense))
      ? -1
      : 0;
}

/** Numbers that cannot be typed, each between a minus and a plus button. */
export function steppersOf({ targets }: Scene): Stepper[] {
  return targets.flatMap((shown, at) => {
    const { item, kind, row } = shown;
    const now = item.value ?? item.label;
    if (!/^\d+$/.test(now) || (kind === 'field' && !is(item, 'readonly')) || kind === 'button') return [];
    const near = targets.slice(Math.max(at - 2, 0), at + 3).filter((other) => other.row === row);
    const [up, down] = [1, -1].map((direction) => near.find((other) => directionOf(other) === direction));
    if (!up || !down) return [];
    const caption = targets[Math.min(...[up, down, shown].map((part) => targets.indexOf(part))) - 1];
    const label = kind === 'field' ? shown.label : caption?.kind === 'text' ? caption.label : '';
    const named: Referent = { ...shown, kind: 'field', label, hints: [up.label, down.label] };
    return { shown: named, now: Number(now), up: up.item, down: down.item };
  });
}
