import { is } from '../../../act/items.ts';
import { operate } from '../propose/controls.ts';
import { propose, whole } from '../propose/proposal.ts';
import { contentOf } from '../read/words.ts';
import type { Proposal, Task } from '../task.ts';
import { Matcher } from './overlap.ts';

const SIDES: Record<string, number> = { after: 1, below: 1, 'next to': 1, beside: 1, before: -1, above: -1 };

/** A control that is named only by its kind and by what it stands beside: `the box after Banana`. */
export function proposeNeighbours(task: Task): Proposal[] {
  const { clause, scene } = task;
  const [what, where, ...more] = clause.segments;
  const { roles } = clause.qualifiers;
  const side = SIDES[where?.link ?? ''];
  if (!what || !where || !side || !roles || more.length > 0 || clause.verbClass === 'enter') return [];
  if (contentOf(what.words).some((word) => !word.generic && !roles.words.includes(word))) return [];
  const targets = scene.targets.filter(
    ({ item, option }) => !item.chrome && option === null && !is(item, 'in-closed-menu'),
  );
  const matcher = new Matcher(where.words);
  const at = targets.findIndex(({ label }) => matcher.with(label).exact);
  const anchor = targets[at];
  // In a row or beside a caption, the words are the control's own context.
  if (!anchor || anchor.row || !roles.roles.includes(anchor.item.role)) return [];
  const sides = /^(?:next to|beside)$/.test(where.link) ? [1, -1] : [side];
  const neighbour = sides.map((step) => targets[at + step]).find((other) => other?.item.role === anchor.item.role);
  if (!neighbour) return [];
  const achieves = { ...whole(task), ...(neighbour.kind === 'toggle' && { fills: neighbour.item }) };
  return [propose(task, operate(neighbour, task), { spelledOut: 1.5 }, achieves)];
}
