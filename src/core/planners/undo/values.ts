/** The values and toggles that a run changed. */

import { counterpart, inView, is, isField, isSecret } from '../../act/items.ts';
import { moveOf } from '../../act/move.ts';
import { isSheetCell, stateOf, textOf } from '../../execute/match/content.ts';
import { pathOf } from '../../execute/operate/command.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { stepInWords } from '../../plan/in-words.ts';
import { rewritePlan } from '../../plan/rewrite.ts';
import { keysOf, type Reference, type Step } from '../../plan/schema.ts';
import { MASK } from '../../secrets/mask.ts';
import { means, OPPOSITES, termsOf } from '../../words/terms.ts';
import type { Situation } from '../decision.ts';
import { areOpposed } from '../learned/overlap.ts';
import { stepOf } from '../step-of.ts';
import type { ChangeOf } from './change.ts';
import {
  isNavigation,
  isSamePlace,
  isSave,
  keepsValues,
  labelOf,
  lastSeen,
  type Made,
  placeOf,
  savingBy,
  wayTo,
} from './deeds.ts';

/** Doing the same again with the old values would make another thing, and take none back. */
const MAKES =
  /^(?:\+|(?:new|add|create|insert|import|export|print|send|compose|write|duplicate|copy|save as|save a|open|find|replace|search|convert|extract|upload|bookmark)\b)/i;

const isToggle = (item: Item) => is(item, 'checked') || is(item, 'unchecked');

/** Some toolkits put a dropdown's name before its value. */
export function shownBy(item: Item): string {
  if (isToggle(item)) return stateOf(item) ? 'on' : 'off';
  if (item.role === 'link' || item.role === 'option') return is(item, 'selected') ? 'on' : 'off';
  const text = textOf(item);
  return item.role === 'combobox' && text.startsWith(`${item.label} `) ? text.slice(item.label.length + 1) : text;
}

type Setting = Pick<ChangeOf<'value'>, 'on' | 'was' | 'now' | 'restore'>;

function referenceTo(item: Item, snapshot: Snapshot, time: Situation): Reference {
  if (item.role === 'menuitem')
    return {
      name: item.label,
      role: item.role,
      ...(item.groups && inView(item) === false && { in: item.groups.at(-1) }),
    };
  return stepOf(moveOf('set', item, 'on'), { ...time, snapshot }).step.on ?? item.label;
}

/** One of several of which only one is on, and the one that was. */
function choiceOf(all: Made[], index: number, time: Situation): Setting | undefined {
  const { move, before, after, whole } = all[index] as Made;
  const { item } = move;
  if (!item || is(item, 'checked') || (item.role === 'checkbox' && !item.chrome)) return undefined;
  const later = [after, all[index + 1]?.whole ?? time.snapshot];
  const chosen = (whole ?? before).items
    .filter((other) => other.role === item.role && is(other, 'checked') && `${other.groups}` === `${item.groups}`)
    .find((other) => later.some((snapshot) => stateOf(counterpart(other, snapshot) ?? other) === false));
  if (!chosen) return undefined;
  const restore: Step =
    chosen.role === 'menuitem'
      ? { do: 'command', value: [...(chosen.groups ?? []), chosen.label].join(' > ') }
      : { do: 'set', on: referenceTo(chosen, before, time), value: 'on' };
  return { on: referenceTo(item, before, time), was: 'off', now: 'on', restore };
}

function undoes(label: string, other: string): boolean {
  const [a, b] = [label, other].map((text) => termsOf(text.replace(/^re(?=open)/i, ''))[0]);
  const isPair =
    a &&
    b &&
    OPPOSITES.some(
      ([one, another]) => means(a, one) && means(b, another) && /^(?:open|close|show|hide|play|pause)$/.test(one.lower),
    );
  return isPair || areOpposed(label, other);
}

/** A button that gives way to its opposite, or an entry of a page's list that a press ticks. */
function flipOf({ move: { item }, before, after }: Made, time: Situation): Setting | undefined {
  if (!item) return undefined;
  const now = counterpart(item, after);
  if (now && before.url !== null && /^(?:link|option)$/.test(item.role) && shownBy(now) !== shownBy(item)) {
    const on = referenceTo(now, after, time);
    return { on, was: shownBy(item), now: shownBy(now), restore: { do: 'press', on } };
  }
  if (now && is(now, 'checked'))
    return {
      on: referenceTo(now, after, time),
      was: 'off',
      now: 'on',
      restore: { do: 'press', on: referenceTo(now, after, time) },
    };
  const isNew = (one: Item) => one.role === item.role && !before.items.some(({ label }) => label === one.label);
  const twin = after.items.find((one) => isNew(one) && undoes(one.label, item.label));
  const on = twin && referenceTo(twin, after, time);
  return twin && on ? { on, was: item.label, now: twin.label, restore: { do: 'press', on } } : undefined;
}

/** What is pasted or typed at the caret goes into the field that then reads otherwise. */
function entryOf({ move, before, after }: Made, time: Situation): Setting | undefined {
  const [field, another] = before.items.filter(
    (one) => isField(one) && (counterpart(one, after) ?? one).value !== one.value,
  );
  const now = field && !another && !isSecret(field) && !field.cut && counterpart(field, after);
  const enters = move.verb === 'type' || /\+v$/i.test(move.value ?? '');
  return now && enters ? { on: referenceTo(now, after, time), was: shownBy(field), now: shownBy(now) } : undefined;
}

function settingOf(all: Made[], index: number, time: Situation): Setting | undefined {
  const made = all[index] as Made;
  const { move, before, step } = made;
  const { item } = move;
  if (!item) return entryOf(made, time);
  if (isSecret(item) || item.cut || isSheetCell(item) || isNavigation(made)) return undefined;
  const choice = choiceOf(all, index, time);
  if (choice || item.role === 'radio') return choice;
  const seen = lastSeen(all, index);
  // The plan's own name for it holds whatever the control reads, and a cell goes by what it reads.
  const planned = step.do === 'set' && keysOf(step.on ?? '').text === undefined ? step.on : undefined;
  const on = planned ?? referenceTo(seen?.item ?? item, seen?.snapshot ?? before, time);
  if (isToggle(item) || (move.verb === 'set' && /^(?:on|off)$/.test(move.value ?? ''))) {
    const now = move.verb === 'set' ? (move.value ?? '') : stateOf(item) ? 'off' : 'on';
    const restore: Step | undefined = step.do === 'command' && step.on ? { do: 'press', on } : undefined;
    return { on, was: now === 'on' ? 'off' : 'on', now, restore };
  }
  if (move.verb === 'press') return flipOf(made, time);
  const holdsValue = isField(item) || /^(?:combobox|listbox|slider|cell)$/.test(item.role);
  if (!holdsValue || item.role === 'terminal' || (item.value === null && item.role !== 'cell')) return undefined;
  const now = seen?.item ? shownBy(seen.item) : move.value;
  return now === null ? undefined : { on, was: shownBy(item), now };
}

/** The steps after a value that kept it, or null when one did something else with it. */
function keepersOf(all: Made[], index: number, isValue: (at: number) => boolean): Made[] | null {
  const keepers: Made[] = [];
  let place = placeOf((all[index] as Made).before);
  for (const [at, made] of [...all.entries()].slice(index + 1)) {
    if (!isSamePlace(placeOf(made.before), place) || isValue(at)) continue;
    // A page's list of ticks is kept when it closes.
    if (at === index + 1 && made.move.value === 'Escape' && place.url !== null && place.dialog === null) return [made];
    if (isNavigation(made)) continue;
    const opens =
      placeOf(made.after).dialog !== null && placeOf(made.after).dialog !== place.dialog && !keepsValues(made);
    if (!keepsValues(made)) {
      const submits = made.move.item?.form !== undefined && made.move.item.form === all[index]?.move.item?.form;
      if (keepers.length === 0 && ((place.dialog !== null && !opens) || submits)) return null;
      continue;
    }
    keepers.push(made);
    if (place.dialog === null) break;
    place = placeOf(made.after);
  }
  const save = all.slice(index).findLast(isSave);
  return save && !keepers.includes(save) ? [...keepers, save] : keepers;
}

function menusOf({ on, value }: Step): Step[] {
  const menus = typeof value === 'string' ? pathOf(value).slice(0, -1) : [];
  return [{ do: 'context-menu', on }, ...menus.map((name): Step => ({ do: 'press', on: { name, role: 'menu' } }))];
}

/** By the index of the step that first changed each, with the steps that it accounts for. */
export function valuesOf(all: Made[], time: Situation): Map<number, { change: ChangeOf<'value'>; uses: Made[] }> {
  const settings = all.map((made, at) => (made.effect.effect === 'changed' ? settingOf(all, at, time) : undefined));
  const found = new Map<number, { change: ChangeOf<'value'>; uses: Made[] }>();
  for (const [at, setting] of settings.entries()) {
    const made = all[at] as Made;
    const earlier = [...found].find(([index]) => all[index]?.move.item?.id === made.move.item?.id && !setting?.restore);
    if (
      setting &&
      earlier &&
      isSamePlace(placeOf(made.before), placeOf((all[earlier[0]] as Made).before)) &&
      !all.slice(earlier[0], at).some((one) => keepsValues(one) || isNavigation(one))
    ) {
      Object.assign(earlier[1].change, { now: setting.now, on: setting.on });
      earlier[1].uses.push(made);
      continue;
    }
    const keepers = setting && keepersOf(all, at, (index) => settings[index] !== undefined);
    if (!setting || !keepers || `${setting.was}${setting.now}`.includes(MASK)) continue;
    const way = wayTo(all, at);
    if (made.step.do === 'command' && made.step.on) way.at(-1)?.steps.push(...menusOf(made.step));
    const openers = all.filter(({ step }) => way.some(({ steps }) => steps.includes(step)));
    if (openers.some((one) => !isNavigation(one) && MAKES.test(labelOf(one)))) continue;
    // What was renamed goes by its new name on the way back.
    const renamed = (steps: Step[]) =>
      rewritePlan({ steps }, (value, { key }) => (value === setting.was && key !== 'value' ? setting.now : value))
        .steps ?? [];
    const change: ChangeOf<'value'> = {
      kind: 'value',
      what: stepInWords(made.step),
      ...setting,
      on: renamed([{ do: 'read', on: setting.on }])[0]?.on ?? setting.on,
      way: way.map(({ from, steps }) => ({ from, steps: renamed(steps) })),
      isBehind: all
        .slice(at + 1)
        .some(
          (one) =>
            one.step.do === 'select' && !one.move.range && isSamePlace(placeOf(one.before), placeOf(made.before)),
        ),
      keep: keepers.map((one) => (isSave(one) ? savingBy(one) : one.step)),
    };
    found.set(at, { change, uses: [made, ...openers, ...keepers] });
  }
  return found;
}
