import type { RawNode } from '../../../../native/protocol.ts';
import { shorten } from '../../../core/perceive/words.ts';
import type { Masking } from './masking.ts';

const MOST_LINES = 600;
const LONGEST_TEXT = 80;

/** A window's tree as the system gave it, a line for each element, to mend a job by without a Mac at hand. */
export function treeLines(nodes: RawNode[], masking: Masking): string[] {
  const byHandle = new Map(nodes.map((node) => [node.handle, node]));
  const quoted = (text?: string) => text && JSON.stringify(shorten(masking.label(text), LONGEST_TEXT));
  const linesOf = (node: RawNode | undefined, depth: number): string[] => {
    if (!node) return [];
    const { role, subrole, name, value, states, actions, bounds, children, childCount } = node;
    const parts = [
      role,
      subrole,
      quoted(name),
      value && `= ${quoted(value)}`,
      states.join(','),
      // An app names its own actions as it likes.
      actions.map((action) => (/^AX[A-Za-z]+$/.test(action) ? action : quoted(action))).join(','),
      bounds && [bounds.x, bounds.y, bounds.width, bounds.height].map(Math.round).join(','),
      childCount > children.length && `+${childCount - children.length} unread`,
    ];
    const own = ' '.repeat(depth) + parts.filter(Boolean).join(' ');
    return [own, ...children.flatMap((child) => linesOf(byHandle.get(child), depth + 1))];
  };
  return nodes
    .filter(({ parent }) => parent === null)
    .flatMap((root) => linesOf(root, 0))
    .slice(0, MOST_LINES);
}
