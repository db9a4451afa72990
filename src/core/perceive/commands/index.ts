/** The command index: all that the front program can be told to do, read from a snapshot of everything. */
import { is } from '../../act/items.ts';
import type { Item, Snapshot } from '../snapshot.ts';

export interface Command {
  /** As a `command` step takes it, when joined by ` > `. */
  path: string[];
  shortcut?: string;
  /** Absent for a plain command that is enabled, and for any that is only remembered. */
  state?: 'on' | 'off' | 'disabled';
  description?: string;
  item: Item;
}

const stateOf = (item: Item): Command['state'] =>
  is(item, 'disabled') ? 'disabled' : is(item, 'checked') ? 'on' : is(item, 'unchecked') ? 'off' : undefined;

/** Menus' entries, then the toolbars' buttons that no entry stands for. */
export function commandsOf({ items }: Snapshot): Command[] {
  const commandOf = (item: Item, above: string[] = []): Command => ({
    path: [...above, item.label],
    shortcut: item.shortcut,
    state: stateOf(item),
    description: item.hints?.[0],
    item,
  });
  const named = items.filter(({ label }) => label !== '');
  const entries = named.filter(({ role }) => role === 'menuitem');
  const labels = new Set(entries.map(({ label }) => label));
  const tools = named.filter(({ role, chrome, label }) => role === 'button' && chrome && !labels.has(label));
  return [...entries.map((item) => commandOf(item, item.groups)), ...tools.map((item) => commandOf(item))];
}
