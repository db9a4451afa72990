/** Works out what lies over what. Neither system reports stacking, so it is read from roles, markup and overlap. */
import vocabulary from '../../../../resources/perceive/words.json' with { type: 'json' };
import { area, centre, contains, shareWithin } from '../../geometry.ts';
import { closest, type Element, has, holds, type Outline } from '../tree/outline.ts';
import { shorten } from '../words.ts';
import { AREAS, inView, type TreeDraft } from './draft.ts';
import { markupWords, nameOf } from './naming.ts';

const OVERLAY_WORDS = new Set(vocabulary.overlays);
const DIALOG_WORDS = new Set(['modal', 'dialog', 'lightbox']);
const LONGEST_NAME = 60;

function floats(element: Element): boolean {
  if (!element.seen) return false;
  if (element.kind === 'dialog' || element.kind === 'popup') return element.parent !== null || element.order > 0;
  return element.web && element.kind === 'generic' && markupWords(element).some((word) => OVERLAY_WORDS.has(word));
}

/** Later siblings are painted later: one that has controls and lies across an earlier one's items is on top of them. */
function liesOverEarlier(element: Element, shown: TreeDraft[]): boolean {
  const { seen, parent, web, kind } = element;
  if (!web || !seen || !parent || (kind !== 'generic' && kind !== 'list' && kind !== 'listbox' && kind !== 'form'))
    return false;
  const earlier = parent.children.filter(
    (one) => one.order < element.order && one.seen && shareWithin(seen, one.seen) + shareWithin(one.seen, seen) > 0.3,
  );
  if (earlier.length === 0) return false;
  const own = shown.filter((draft) => holds(element, draft.element));
  const beneath = shown.filter(
    (draft) => earlier.some((one) => holds(one, draft.element)) && contains(seen, centre(draft.item.bounds)),
  );
  // Text flows around a float, whose box it then seems to cover; its words do not touch the float's.
  return (
    own.some(({ item }) => item.role === 'button' || item.role === 'option') &&
    beneath.length > 0 &&
    area(seen) > 0 &&
    !own.some(({ item }) => item.role === 'text' && item.label.length > 400)
  );
}

export function markCovered(drafts: TreeDraft[], outline: Outline): void {
  const shown = drafts.filter(({ item }) => inView(item) && !AREAS.has(item.role));
  const overlays = outline.elements.filter((element) => floats(element) || liesOverEarlier(element, shown));
  for (const overlay of overlays) {
    const own = shown.filter(({ element }) => holds(overlay, element));
    const lead = own.find(({ item }) => item.role === 'heading') ?? own.find(({ item }) => item.role === 'text');
    // A bare backdrop goes by the name of the dialog that stands on it.
    const next = own.length === 0 ? overlays.find((one) => one.order > overlay.end) : undefined;
    const name = shorten(
      nameOf(next ?? overlay) || lead?.item.label || (overlay.kind === 'popup' ? 'a menu' : 'an overlay'),
      LONGEST_NAME,
    );
    if (overlay.kind === 'generic' && markupWords(overlay).some((word) => DIALOG_WORDS.has(word))) {
      for (const { item } of own) item.dialog ??= name;
    }
    const page = closest(overlay, ({ kind }) => kind === 'document' || kind === 'window');
    const modal = has(overlay, 'modal') && overlay.kind === 'dialog' && page;
    for (const { item, element } of shown) {
      if (holds(overlay, element) || holds(element, overlay) || item.coveredBy || (overlay.web && !element.web))
        continue;
      const above = overlays.some(
        (other) =>
          holds(other, element) &&
          !holds(other, overlay) &&
          (other.order > overlay.order || own.length === 0 || (other.kind === 'dialog' && overlay.kind === 'generic')),
      );
      const under = modal ? holds(page, element) : overlay.seen && contains(overlay.seen, centre(item.bounds));
      if (above || !under) continue;
      item.states.push('covered');
      item.coveredBy = name;
    }
  }
}
