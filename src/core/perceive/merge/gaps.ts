/** Where the tree falls short, which is the only place that OCR is worth its cost. */
import type { Rect } from '../../../../native/protocol.ts';
import { area, shareWithin, union } from '../../geometry.ts';
import { AREAS, inView, type TreeDraft } from '../items/draft.ts';
import type { Described } from '../items/index.ts';
import { subtract } from '../layout.ts';
import type { OcrMode } from '../perceiver.ts';
import { closest, type Element } from '../tree/outline.ts';

/** The least that holds a word. An unlabelled control that is smaller, or square, shows an icon. */
const LEAST_WORD = { width: 28, height: 10 };
/** An element with nothing in it that fills this much of the window is drawn by the program itself. */
const BLANK_SHARE = 0.1;
/** A picture with no description is read from this size, where it may be a banner or a screenshot of text. */
const LEAST_PICTURE = { width: 120, height: 24 };

/** A column's head starts this near the top of its list. */
const HEAD_DEPTH = 8;
/** Margins, shadows and separators leave a menu's entries more of it than this. */
const MENU_FILL = 0.6;

const fits = (rect: Rect, least: { width: number; height: number }) =>
  rect.width >= least.width && rect.height >= least.height;

export function wantsInnerText({ item }: TreeDraft): boolean {
  const { role, label, bounds } = item;
  const pressed = role === 'button' || role === 'link' || role === 'tab' || role === 'menuitem' || role === 'listitem';
  return pressed && label === '' && inView(item) && fits(bounds, LEAST_WORD) && bounds.width > 1.6 * bounds.height;
}

/** What is part of a popup lies inside it, so what only reaches into one lies under it. */
export const isUnderPopup = (bounds: Rect, popups: Rect[]) =>
  popups.some((popup) => shareWithin(bounds, popup) > 0) && !popups.some((popup) => shareWithin(bounds, popup) > 0.9);

function isBlank({ kind, seen, node, web, parent }: Element, window: Rect): boolean {
  if (!seen || node.childCount > 0 || node.value) return false;
  if (kind === 'image') return web && node.name === '' && fits(seen, LEAST_PICTURE) && !parent?.node.name;
  // An empty box in a page is a backdrop or a spacer.
  const opaque =
    kind === 'document' ||
    (web ? node.role === 'embedded' : kind === 'generic' || kind === 'window' || kind === 'scroller');
  return opaque && area(seen) >= BLANK_SHARE * area(window);
}

function gapsIn({ outline, drafts }: Described, window: Rect, popups: Rect[]): Rect[] {
  // A window's own buttons and its menu bar come from the system, even for an app that describes nothing.
  const content = drafts.filter(
    ({ item, element }) => inView(item) && item.role !== 'menu' && !element.node.subrole?.endsWith('Button'),
  );
  if (content.length === 0) return [window];
  const surfaces = content.filter(
    ({ item }) =>
      (item.role === 'canvas' || (item.role === 'terminal' && !item.value?.trim())) && fits(item.bounds, LEAST_WORD),
  );
  // Toolkits stack empty layers over and under what they do describe.
  const unexplained = (rect: Rect) =>
    !content.some(({ item }) => item.role !== 'scrollarea' && shareWithin(item.bounds, rect) > 0.9);
  const blanks = outline.elements.flatMap((element) =>
    element.seen && isBlank(element, window) ? [element.seen] : [],
  );
  // A list that tells of its column heads and of none of its rows.
  const isMute = ({ kind, web, seen }: Element) =>
    kind === 'scroller' &&
    !web &&
    seen !== null &&
    area(seen) >= BLANK_SHARE * area(window) &&
    content.every(
      ({ item }) =>
        item.role === 'scrollarea' ||
        shareWithin(item.bounds, seen) < 0.5 ||
        (item.role === 'button' && item.bounds.y - seen.y < HEAD_DEPTH),
    );
  // Qt hides an entry, and all under it, that it first told of in another menu.
  const hasHoles = (popup: Rect) => {
    const over = drafts.filter(({ item }) => inView(item) && !item.coveredBy && shareWithin(item.bounds, popup) > 0.9);
    const entries = over.filter(({ item }) => item.role === 'menu' || item.role === 'menuitem');
    const told = entries.reduce((sum, { item }) => sum + item.bounds.height, 0);
    const isTold = outline.elements.some(
      ({ seen }) => seen && shareWithin(seen, popup) > 0.9 && shareWithin(popup, seen) > 0.5,
    );
    // Nor does it always count a dropdown's rows right.
    const rows = over
      .filter(({ item, element }) => item.role === 'option' && !element.web)
      .map(({ item }) => item.bounds.height);
    if (rows.length > 0) return popup.height - rows.reduce((sum, height) => sum + height) >= Math.max(...rows);
    return entries.length > 0 ? told < MENU_FILL * popup.height : !isTold || over.length === 0;
  };
  // A page's code editor hides the lines that it draws, and takes its keys in a sliver of a field.
  const editors = content.flatMap(({ item, element }) => {
    if (!element.web || item.role !== 'textarea' || fits(item.bounds, LEAST_WORD)) return [];
    const box = closest(element, ({ seen }) => seen !== null && fits(seen, LEAST_PICTURE));
    return (box?.kind !== 'document' && box?.seen) || [];
  });
  return [
    ...editors,
    ...popups.filter(hasHoles),
    ...outline.elements.filter(isMute).flatMap(({ seen }) => seen ?? []),
    ...[...surfaces, ...content.filter(wantsInnerText)].map(({ item }) => item.bounds),
    ...blanks.filter(unexplained),
  ];
}

/** What OCR is to leave alone; null when that is everything. Secret fields are in it in every mode. */
export function explainedAreas(described: Described, window: Rect, mode: OcrMode, popups: Rect[] = []): Rect[] | null {
  if (mode === 'never') return null;
  const shown = described.drafts.filter(({ item }) => inView(item));
  const hidden = shown.filter(({ item }) => item.states.includes('secret')).map(({ item }) => item.bounds);
  if (mode === 'always') return hidden;
  const gaps = gapsIn(described, window, popups);
  if (gaps.length === 0) return null;
  const known = shown.filter(
    (draft) =>
      !AREAS.has(draft.item.role) && draft.item.role !== 'image' && !wantsInnerText(draft) && !draft.item.coveredBy,
  );
  const inGaps = known
    .map(({ item }) => item.bounds)
    .filter((bounds) => gaps.some((gap) => shareWithin(bounds, gap) > 0) && !isUnderPopup(bounds, popups));
  return [...hidden, ...subtract(gaps.reduce(union, window), gaps), ...inGaps];
}
