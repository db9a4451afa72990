import { attribute, closest, type Element, holds } from '../tree/outline.ts';
import type { TreeDraft } from './draft.ts';

/** Adds the nearest heading above an item to its groups, since most pages mark their sections in no other way. */
export function attachSections(drafts: TreeDraft[]): void {
  let open: { name: string; level: number; within: Element }[] = [];
  drafts.forEach(({ item, element }, at) => {
    open = open.filter(({ within }) => holds(within, element));
    if (item.role === 'heading') {
      const level = Number(attribute(element, 'level')) || 2;
      const next = drafts[at + 1]?.element;
      const wrapsOnlyIt = (one: Element) => !next || !holds(one, next);
      const within = closest(element.parent, (one) => !wrapsOnlyIt(one));
      open = open.filter((section) => section.level < level || section.within !== within);
      if (within) open.push({ name: item.label, level, within });
      return;
    }
    const section = open.at(-1);
    if (!section || item.groups?.includes(section.name) || item.dialog === section.name) return;
    const dialog = item.dialog === undefined ? null : closest(element, ({ kind }) => kind === 'dialog');
    if (!dialog || holds(dialog, section.within)) item.groups = [section.name, ...(item.groups ?? [])];
  });
}
