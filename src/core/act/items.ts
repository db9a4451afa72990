/** Questions about items that the verbs and the guard share. */
import type { Item, Role, Snapshot, State } from '../perceive/snapshot.ts';

const FIELD_ROLES: Role[] = ['textfield', 'textarea', 'password', 'spinbutton', 'date', 'time', 'terminal'];

export function is(item: Item, state: State): boolean {
  return item.states.includes(state);
}

export function inView(item: Item): boolean {
  return !is(item, 'offscreen') && !is(item, 'in-closed-menu');
}

/** Takes typed text. */
export function isField(item: Item): boolean {
  return (
    FIELD_ROLES.includes(item.role) || (['combobox', 'heading'].includes(item.role) && item.actions.includes('type'))
  );
}

/** Holds lines or paragraphs. A word processor's heading is one of its paragraphs. */
export function isProse(item: Item): boolean {
  return item.role === 'textarea' || (item.role === 'heading' && isField(item));
}

export function isSecret(item: Item): boolean {
  return item.role === 'password' || is(item, 'secret');
}

/** A link to another page, where one to a place in this page or to a script only shows something. */
export const leadsAway = ({ url }: Item) => url !== undefined && !/#|^javascript:/.test(url);

export function focusedItem(snapshot: Snapshot): Item | undefined {
  const focused = snapshot.items.filter((item) => is(item, 'focused'));
  return focused.find(isSecret) ?? focused.find(isField) ?? focused.at(-1);
}

/** The same item in a later snapshot. A handle outlasts a change of label, and an id a rebuilt element. */
export function counterpart(item: Item, snapshot: Snapshot): Item | undefined {
  const byHandle = item.handle && snapshot.items.find(({ handle }) => handle === item.handle);
  return byHandle || snapshot.items.find(({ id }) => id === item.id);
}

/** What is in view now and was not before. */
export function appeared(before: Snapshot, after: Snapshot): Item[] {
  const known = new Set(before.items.filter(inView).map(({ id }) => id));
  return after.items.filter((item) => inView(item) && !known.has(item.id));
}
