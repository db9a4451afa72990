import type { Item, Snapshot } from '../perceive/snapshot.ts';
import type { Target } from './routine.ts';

/** Lower-case words with a space before and after each, so that `Ann` is not found in `Anna`. */
function spaced(text: string): string {
  return ` ${(text.toLowerCase().match(/[\p{L}\p{N}]+|[^\s\p{L}\p{N}]/gu) ?? []).join(' ')} `;
}

export function holds(text: string, words: string): boolean {
  return spaced(text).includes(spaced(words));
}

export function sameText(a: string, b: string): boolean {
  return spaced(a) === spaced(b);
}

/** Whether an item is of the target's kind, in whichever row. */
export function isLike(item: Item, target: Target): boolean {
  if (item.role !== target.role || !sameText(item.label, target.label)) return false;
  return (target.hints ?? []).every((hint) => item.hints?.includes(hint));
}

export function isTarget(item: Item, target: Target): boolean {
  return (
    isLike(item, target) &&
    (target.row ?? []).every((words) => holds(item.row?.text ?? '', words)) &&
    (target.column === undefined || item.column === target.column) &&
    (target.group === undefined || (item.groups ?? []).some((group) => sameText(group, target.group ?? '')))
  );
}

/** The one item that is the target and can be used. With two that fit, neither is taken. */
export function findTarget(target: Target, { items }: Snapshot): Item | null {
  const usable = items.filter((item) => isTarget(item, target) && !item.states.includes('covered'));
  const [found, other] = usable;
  return found && !other && !found.states.includes('disabled') ? found : null;
}
