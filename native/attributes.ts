/**
 * What a node's `attributes` hold. Shared code sees only the names that both helpers give, and the conformance suite
 * asks each helper for every one of them.
 */
export const SHARED_ATTRIBUTES = [
  'placeholder',
  /** Of a link or a page. */
  'url',
  /** Of a picture. */
  'src',
  'id',
  'class',
  /**
   * Words: the value of `aria-autocomplete`, then `cc-number` or `new-password` where Safari offers to fill a field so.
   * Neither system passes on HTML's own `autocomplete` reliably.
   */
  'autocomplete',
  /** At least `listbox` and `option`, where a page's author wrote them. */
  'aria-role',
  'shortcut',
  /** Of a heading or a tree's row, from 1. */
  'level',
  /** Of a cell, from 0. In a page they may be lacking. */
  'row',
  'column',
  /** A slider's value in words. */
  'value-text',
] as const;
export type SharedAttribute = (typeof SHARED_ATTRIBUTES)[number];
export type Attributes = Partial<Record<SharedAttribute, string>>;

/** macOS tells nothing of a page's markup. */
export const LINUX_ATTRIBUTES = ['tag', 'input-type'] as const;

/** Always empty on a Mac, so it may refine a decision, and the decision has to be sound without it. */
export function onlyOnLinux(
  node: { attributes?: Attributes } | undefined,
  name: (typeof LINUX_ATTRIBUTES)[number],
): string {
  const all: Partial<Record<string, string>> = node?.attributes ?? {};
  return all[name] ?? '';
}
