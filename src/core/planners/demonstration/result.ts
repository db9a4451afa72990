/** What appeared by the end, as checks to choose among. */

import { appeared, inView, is } from '../../act/items.ts';
import { stateOf } from '../../execute/match/content.ts';
import { placesOf } from '../../execute/match/names.ts';
import type { Snapshot } from '../../perceive/snapshot.ts';
import { type Check, keysOf, type Step } from '../../plan/schema.ts';
import { runsIn } from '../routine/slots.ts';
import type { Deed } from './demonstration.ts';

const LONGEST_MESSAGE = 60;

const textsOf = (values: unknown[]) =>
  values.flatMap((value) =>
    typeof value === 'string' && /\S\S/.test(value) ? value.trim().split('\n').slice(0, 1) : [],
  );

/** Best first. A message is only taken where it can have nothing to do with the values, or the day. */
export function resultsOf(deeds: Deed[], end: Snapshot, goal: string): Check[] {
  const steps = deeds.flatMap((deed) => deed.steps);
  const entered = textsOf(steps.flatMap(({ do: action, value }) => (/^(?:set|type)$/.test(action) ? value : [])))
    .filter((text) => !/^(?:on|off|[\d.,]{1,3})$/.test(text))
    .map((text) => text.replace(/^[~/].*\//, ''))
    // What was typed around the goal's words, such as markup, may not show.
    .flatMap((text) => runsIn(goal).find((words) => words.length > 2 && placesOf(words, text).length > 0) ?? [])
    .reverse();
  const named = textsOf(
    steps.flatMap(({ do: action, on }) => (on && /^(?:select|command|drag)$/.test(action) ? keysOf(on).name : [])),
  );
  const last = deeds.findLast((deed) => deed.steps.length > 0)?.before;
  const isSamePlace = (snapshot?: Snapshot) => snapshot?.target?.id === end.target?.id && snapshot?.url === end.url;
  const fresh = last && isSamePlace(last) ? appeared(last, end) : end.items.filter(({ role }) => role === 'alert');
  const messages = fresh.filter(
    (item) =>
      /^(?:alert|text|heading)$/.test(item.role) && inView(item) && !item.row && !item.chrome && item.source === 'ax',
  );
  const isGeneral = (text: string) =>
    /^\p{L}\p{Ll}[\p{L} ,.!'’-]+$/u.test(text) &&
    text.length <= LONGEST_MESSAGE &&
    ![...entered, ...named].some((one) => text.includes(one));
  return [
    ...entered.flatMap((text): Check[] => [
      { on: { role: 'window' }, contains: text },
      { on: { text }, is: 'present' },
    ]),
    ...(deeds[0]?.before.window === end.window ? named : []).map((name): Check => ({ on: name, is: 'absent' })),
    ...(messages.length <= 2 ? messages : []).flatMap(({ label }): Check[] =>
      isGeneral(label) ? [{ on: { text: label }, is: 'present' }] : [],
    ),
  ];
}

/** A menu's toggle is only pressed when it is not already as the user left it. */
export function withStates({ steps, move }: Deed, end: Snapshot): Step[] {
  const entry = move?.item;
  const now = entry?.role === 'menuitem' && end.items.find(({ id }) => id === entry.id);
  const isToggle = entry && now && !now.remembered && (is(entry, 'checked') || is(entry, 'unchecked'));
  if (!isToggle || stateOf(now) === undefined || stateOf(now) === stateOf(entry)) return steps;
  const unless: Check = { on: { name: entry.label, role: 'menuitem' }, is: stateOf(entry) ? 'on' : 'off' };
  return steps.map((step) => (step.do === 'command' && !step.on ? { ...step, if: [unless] } : step));
}
