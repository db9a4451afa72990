import { holds, type Outline } from '../tree/outline.ts';
import type { TreeDraft } from './draft.ts';

/** Gives each selection to the item in which it starts, unless that is a secret field. */
export function attachSelections(drafts: TreeDraft[], { elements }: Outline): void {
  for (const holder of elements) {
    const { selection } = holder.node;
    if (!selection) continue;
    const start = elements.find(({ node }) => node.handle === selection.from);
    // A run of text is known by its first scrap, and a selection can start in a later one, or out of view.
    const inside = drafts.filter(({ element }) => holds(holder, element) && element.kind !== 'document');
    const draft =
      drafts.findLast(({ element, item }) => holds(element, holder) && item.role !== 'scrollarea') ??
      (start ? inside.findLast(({ element }) => element.order <= start.order) : undefined) ??
      inside.find(({ item }) => item.label !== '' && selection.text.includes(item.label));
    if (!draft || draft.item.states.includes('secret')) continue;
    draft.item.selection = selection.text;
    if (selection.format) draft.item.format = selection.format;
  }
}
