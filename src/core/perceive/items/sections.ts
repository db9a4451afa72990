import { attribute, closest, type Element, holds } from '../tree/outline.ts';
import type { TreeDraft } from './draft.ts';

/** A card's title, and the section that the card is in. */
const MOST_SECTIONS = 2;

/** Adds the nearest headings above an item to its groups, since most pages mark their sections in no other way. */
export function attachSections(drafts: TreeDraft[], overlays: Element[]): void {
  let open: { name: string; level: number; within: Element }[] = [];
  const mainHeadings = drafts.filter(
    ({ item, element }) => item.role === 'heading' && attribute(element, 'level') === '1',
  ).length;
  drafts.forEach(({ item, element }, at) => {
    open = open.filter(({ within }) => holds(within, element));
    if (item.role === 'heading') {
      const level = Number(attribute(element, 'level')) || 2;
      const next = drafts[at + 1]?.element;
      const wrapsOnlyIt = (one: Element) => !next || !holds(one, next);
      const within = closest(element.parent, (one) => !wrapsOnlyIt(one));
      open = open.filter((section) => section.level < level || section.within !== within);
      // A page's one main heading is over everything, and so tells nothing apart.
      if (within && (level > 1 || mainHeadings > 1)) open.push({ name: item.label, level, within });
      return;
    }
    if (open.length === 0) return;
    // What floats over the page belongs to none of the page's sections.
    const layer = overlays.findLast((overlay) => holds(overlay, element));
    const names = open
      .filter(
        ({ name, within }) => (!layer || holds(layer, within)) && name !== item.dialog && !item.groups?.includes(name),
      )
      .map(({ name }) => name);
    if (names.length > 0) item.groups = [...names.slice(-MOST_SECTIONS), ...(item.groups ?? [])];
  });
}

/** What stands above a card's title comes after the title of the card before, and was put under that one. */
export function retitleCards(cards: TreeDraft[][]): void {
  const titles = cards.map((card) => card.find(({ item }) => item.role === 'heading'));
  cards.forEach((card, at) => {
    const [before, own] = [titles[at - 1], titles[at]];
    if (!before || !own) return;
    for (const { item } of card.slice(0, card.indexOf(own)))
      item.groups &&= item.groups.map((name) => (name === before.item.label ? own.item.label : name));
  });
}
