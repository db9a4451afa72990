/** The steps that carry out a wish by a control or a command, on the thing that it is about. */

import { inView, is } from '../../act/items.ts';
import { stateOf } from '../../execute/match/content.ts';
import type { Referent } from '../../execute/match/scene.ts';
import type { ReferenceKeys, Step } from '../../plan/schema.ts';
import type { Desk } from './desk.ts';
import { referenceTo } from './reference.ts';
import type { Found } from './things.ts';
import { bare, type Way } from './ways.ts';

type Entry = Extract<Found, { is: 'entry' }>;

/** Several go by the words that they share. */
export const entryReference = ({ name, many }: Entry, words: string): string | ReferenceKeys =>
  many ? { where: [{ contains: words }], pick: 'all' } : name;

export function selecting(found: Found, words: string): Step {
  switch (found.is) {
    case 'entry':
      return { do: 'select', on: entryReference(found, words) };
    case 'words':
      return { do: 'select', on: found.on };
    case 'cells':
      return { do: 'select', on: { cell: found.cell } };
    case 'everything':
      return { do: 'command', value: 'Select All' };
  }
}

/** The way's control in the thing's own row. */
export const inRowOf = (found: Found | undefined, { targets }: Way): Referent | undefined =>
  found?.is === 'entry' ? targets.find(({ row }) => row !== null && row === found.entries[0]?.row) : undefined;

export function stepFor(way: Way, isOn: boolean, desk: Desk, found?: Found, words = ''): Step | undefined {
  const own = inRowOf(found, way);
  const target =
    own ?? way.targets.find(({ item }) => inView(item) && !is(item, 'disabled')) ?? (way.targets[0] as Referent);
  const { item, kind, label } = target;
  if (item.role === 'menuitem' && !inView(item)) {
    // What a menu shows of a selection's format is of the last selection.
    const isSo = kind === 'toggle' && !found && !item.remembered && stateOf(item) === isOn;
    return isSo ? undefined : { do: 'command', value: [...(item.groups ?? []), label].map(bare).join(' > ') };
  }
  const row = own && found?.is === 'entry' && (found.many ? entryReference(found, words) : { in: found.name });
  const on = typeof row === 'object' ? { name: label || target.hints[0], ...row } : referenceTo(target, desk.scene);
  if (item.role === 'radio') return { do: 'set', on, value: 'on' };
  return kind === 'toggle' && stateOf(item) !== undefined
    ? { do: 'set', on, value: isOn ? 'on' : 'off' }
    : { do: 'press', on };
}
