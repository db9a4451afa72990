import type { Rect } from '../../../../native/protocol.ts';
import { area, shareWithin } from '../../geometry.ts';
import { AREAS, type Draft, inView, TEXTS } from '../items/draft.ts';
import { labelDistance } from '../items/labels.ts';
import { inReadingOrder } from '../layout.ts';
import type { Reading, TextLine } from '../pixels/pixel-reader.ts';
import { tidy, wordsOf } from '../words.ts';
import { drawnItems } from './drawn.ts';
import { isUnderPopup } from './gaps.ts';

/** OCR's boxes and the tree's never agree to the pixel. */
const INSIDE = 0.6;
const SURE = 0.9;

function smallestAround(rect: Rect, drafts: Draft[]): Draft | undefined {
  return drafts
    .filter(({ item }) => shareWithin(rect, item.bounds) >= INSIDE)
    .sort((a, b) => area(a.item.bounds) - area(b.item.bounds))[0];
}

/** Whether most of a line's words are in `known`, which allows for a misread word. */
function repeats(line: TextLine, known: string): boolean {
  const letters = wordsOf(known).join('');
  const words = wordsOf(line.text);
  if (words.length === 0) return known.includes(line.text.trim());
  return words.filter((word) => letters.includes(word)).length >= 0.6 * words.length;
}

/** Folds what OCR read into the tree's items, so that nothing is listed twice. The items of `drafts` are changed. */
export function mergeReading(drafts: Draft[], reading: Reading, popups: Rect[]): Draft[] {
  const shown = drafts.filter(({ item }) => inView(item));
  const solid = shown.filter(({ item }) => !AREAS.has(item.role) && item.role !== 'image' && !item.coveredBy);
  const unlabelled = new Set(
    solid.filter(({ item }) => item.label === '' && item.value === null && item.role !== 'password'),
  );
  const fresh: TextLine[] = [];
  for (const line of inReadingOrder(reading.lines, ({ bounds }) => bounds)) {
    const inPopup = popups.filter((popup) => shareWithin(line.bounds, popup) > 0.9);
    const host = smallestAround(
      line.bounds,
      solid.filter(({ item }) => !isUnderPopup(item.bounds, inPopup)),
    );
    if (host) {
      const { item } = host;
      // An icon can read as a stray letter or two.
      if (unlabelled.has(host) && (/[\p{L}\p{N}]{2}/u.test(line.text) || line.confidence >= SURE))
        item.label = tidy(`${item.label} ${line.text}`);
      if (repeats(line, `${item.label} ${item.value ?? ''}`)) item.source = 'ax+ocr';
      continue;
    }
    // The line may be a label that its control took, or run across several items, as a sentence with a link does.
    const near = shown.filter(
      ({ item }) =>
        (item.role !== 'scrollarea' &&
          shareWithin(item.bounds, line.bounds) + shareWithin(line.bounds, item.bounds) > 0.2) ||
        (!TEXTS.has(item.role) &&
          labelDistance(item.bounds, line.bounds, item.value === null) !== null &&
          repeats(line, item.label)),
    );
    if (near.length > 0 && repeats(line, near.map(({ item }) => `${item.label} ${item.value ?? ''}`).join(' '))) {
      for (const { item } of near) item.source = 'ax+ocr';
    } else fresh.push(line);
  }

  const unknown = (box: Rect) =>
    !solid.some(({ item }) => shareWithin(box, item.bounds) + shareWithin(item.bounds, box) > INSIDE);
  const drawn = {
    lines: fresh,
    emptyBoxes: reading.emptyBoxes.filter(unknown),
    toggles: reading.toggles.filter(({ bounds }) => unknown(bounds)),
  };
  const areas = shown.filter(({ item }) => item.role === 'canvas' || item.role === 'terminal' || item.role === 'image');
  const hosted = new Map<Draft | undefined, Draft[]>();
  for (const draft of inReadingOrder(drawnItems(drawn, shown), ({ item }) => item.bounds)) {
    const host = smallestAround(draft.item.bounds, areas);
    if (host?.item.dialog !== undefined) draft.item.dialog = host.item.dialog;
    hosted.set(host, [...(hosted.get(host) ?? []), draft]);
  }
  return [...drafts.flatMap((draft) => [draft, ...(hosted.get(draft) ?? [])]), ...(hosted.get(undefined) ?? [])];
}
