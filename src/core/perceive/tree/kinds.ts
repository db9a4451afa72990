/** What a raw node is, in words that mean the same on both systems. The tables are in `resources/perceive`. */
import { onlyOnLinux } from '../../../../native/attributes.ts';
import type { RawNode } from '../../../../native/protocol.ts';
import table from '../../../../resources/perceive/roles.json' with { type: 'json' };

export type Kind = keyof typeof table.roles | 'option' | 'generic';

function invert(lists: Partial<Record<Kind, string[]>>): Map<string | undefined, Kind> {
  return new Map(Object.entries(lists).flatMap(([kind, names]) => names.map((name) => [name, kind as Kind] as const)));
}

const BY_ROLE = invert(table.roles);
const BY_SUBROLE = invert(table.subroles);
const BY_ARIA_ROLE = invert(table.ariaRoles);
const BY_TAG = invert(table.tags);
const PRESS_ACTIONS = new Set(table.pressActions.map((action) => action.toLowerCase()));
const SUBROLE_LABELS = new Map<string | undefined, string>(Object.entries(table.subroleLabels));

export function kindOf(node: RawNode): Kind {
  const { role, subrole, attributes, states } = node;
  if (states.includes('secure')) return 'password';
  // Catalyst and SwiftUI give this role to whatever has no other, and its name is all that tells what it is.
  if (role === 'AXGenericElement' && node.name && takesPress(node)) return 'button';
  if (role === 'AXGenericElement' && node.name && node.childCount === 0) return 'text';
  const kind = BY_SUBROLE.get(subrole) ?? BY_ARIA_ROLE.get(attributes?.['aria-role']) ?? BY_ROLE.get(role);
  if (kind === 'image' && onlyOnLinux(node, 'tag') === 'canvas') return 'canvas';
  return kind ?? BY_TAG.get(onlyOnLinux(node, 'tag')) ?? 'generic';
}

/** Chromium gives inert nodes actions too, so only these count. */
export function takesPress(node: RawNode): boolean {
  return node.actions.some((action) => PRESS_ACTIONS.has(action.toLowerCase()));
}

/** The name of a standard control that has only a subrole, such as a window's close button. */
export function standardLabel(node: RawNode): string {
  return SUBROLE_LABELS.get(node.subrole) ?? '';
}
