/** Works out what lies over what. Neither system reports stacking, so it is read from roles, markup and overlap. */
import vocabulary from '../../../../resources/perceive/words.json' with { type: 'json' };
import { centre, contains, shareWithin } from '../../geometry.ts';
import type { Kind } from '../tree/kinds.ts';
import { attribute, closest, type Element, has, holds, type Outline } from '../tree/outline.ts';
import { shorten, wordsOfIdentifier } from '../words.ts';
import { AREAS, inView, type TreeDraft } from './draft.ts';
import { nameOf } from './naming.ts';

const OVERLAY_WORDS = new Set(vocabulary.overlays);
const DIALOG_WORDS = new Set(['modal', 'dialog', 'lightbox']);
const BACKDROP_WORDS = new Set(['backdrop', 'overlay', 'modal']);
const BOXES: ReadonlySet<Kind> = new Set(['generic', 'list', 'listbox', 'form', 'alert']);
/** These are on top wherever they stand in the tree. */
const RAISED: ReadonlySet<Kind> = new Set(['dialog', 'popup']);
const LONGEST_NAME = 60;
/** Neighbours overlap by a margin or a border. More than this, counting both ways, and one lies on the other. */
const LEAST_OVERLAP = 0.3;

/** A name's last word says what the thing is: `cookie-banner` floats, and `dialog-title` is only part of what does. */
function marked(element: Element, words: Set<string>): boolean {
  if (element.kind !== 'generic') return false;
  const names = `${attribute(element, 'id')} ${attribute(element, 'class')}`.split(' ');
  return names.some((name) => words.has(wordsOfIdentifier(name).at(-1) ?? ''));
}

/** Later siblings are painted later: one with controls of its own that lies across an earlier one is on top of it. */
function liesOverEarlier(element: Element, shown: TreeDraft[]): boolean {
  const { seen, parent, kind } = element;
  if (!seen || !parent || !BOXES.has(kind)) return false;
  const across = (one: Element) =>
    one.order < element.order && one.seen && shareWithin(seen, one.seen) + shareWithin(one.seen, seen) > LEAST_OVERLAP;
  // Text flows around a float, and its box then holds the float without covering it.
  const earlier = parent.children.filter(
    (one) =>
      across(one) &&
      !(one.seen && one.seen.y === seen.y && shareWithin(one.seen, seen) === 1 && one.seen.width < seen.width),
  );
  if (earlier.length === 0) return false;
  return shown.some(
    ({ item, element: own }) =>
      holds(element, own) && (item.role === 'button' || item.role === 'option' || item.role === 'menuitem'),
  );
}

function floats(element: Element, shown: TreeDraft[]): boolean {
  if (!element.seen) return false;
  if (element.kind === 'dialog' || element.kind === 'popup') return element.order > 0;
  return element.web && (marked(element, OVERLAY_WORDS) || liesOverEarlier(element, shown));
}

/** Marks the items that something lies over, and gives what floats. */
export function markCovered(drafts: TreeDraft[], outline: Outline): Element[] {
  const shown = drafts.filter(({ item }) => inView(item) && !AREAS.has(item.role));
  const overlays = outline.elements.filter((element) => floats(element, shown));
  const covering: Element[] = [];
  for (const overlay of overlays) {
    const own = shown.filter(({ element }) => holds(overlay, element));
    // An empty layer is a backdrop if it says so, and is otherwise a see-through holder for toasts.
    if (own.length === 0 && overlay.kind === 'generic' && !marked(overlay, BACKDROP_WORDS)) continue;
    const lead = own.find(({ item }) => item.role === 'heading') ?? own.find(({ item }) => item.role === 'text');
    // A bare backdrop goes by the name of the dialog that stands on it.
    const standing = own.length === 0 ? overlays.findLast(({ kind }) => kind === 'dialog') : undefined;
    const name = shorten(
      nameOf(standing ?? overlay) || lead?.item.label || (overlay.kind === 'popup' ? 'a menu' : 'an overlay'),
      LONGEST_NAME,
    );
    if (marked(overlay, DIALOG_WORDS)) for (const { item } of own) item.dialog ??= name;

    const higher = overlays.filter(
      (other) =>
        !holds(other, overlay) &&
        (other.order > overlay.order || own.length === 0 || (RAISED.has(other.kind) && !RAISED.has(overlay.kind))),
    );
    const blocked =
      overlay.kind === 'dialog' && has(overlay, 'modal')
        ? closest(overlay.parent, ({ kind }) => kind === 'document' || kind === 'window')
        : null;
    const beneath = shown.filter(({ item, element }) => {
      if (holds(overlay, element) || holds(element, overlay) || (overlay.web && !element.web)) return false;
      if (higher.some((other) => holds(other, element))) return false;
      return blocked ? holds(blocked, element) : overlay.seen !== null && contains(overlay.seen, centre(item.bounds));
    });
    for (const { item } of beneath.filter((draft) => !draft.item.coveredBy)) {
      item.states.push('covered');
      item.coveredBy = name;
    }
    if (beneath.length > 0 || overlay.kind === 'dialog') covering.push(overlay);
  }
  return covering;
}
