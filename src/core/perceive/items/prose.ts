/** A page's text arrives in scraps, one for each change of style. These are joined as a reader would join them. */
import { onlyOnLinux } from '../../../../native/attributes.ts';
import type { Rect } from '../../../../native/protocol.ts';
import { union } from '../../geometry.ts';
import { bottom, onOneLine, right } from '../layout.ts';
import { takesPress } from '../tree/kinds.ts';
import type { Element } from '../tree/outline.ts';
import { rawTextOf } from './naming.ts';

const INLINE_TAGS = new Set([
  'b',
  'strong',
  'i',
  'em',
  'u',
  's',
  'span',
  'mark',
  'code',
  'small',
  'sub',
  'sup',
  'abbr',
  'time',
  'font',
  'kbd',
  'del',
  'ins',
  'q',
  'cite',
]);
/** Scraps of one sentence touch. With more than this between them, they were set apart. */
const WIDEST_JOIN = 3;

export interface Run {
  scraps: [Element, ...Element[]];
  text: string;
}

/** The scraps of text in an element that holds nothing else and listens for nothing; otherwise null. */
export function scrapsOf(element: Element): Element[] | null {
  if (takesPress(element.node)) return null;
  if (element.kind === 'text' && element.children.length === 0) return [element];
  if (element.kind !== 'text' && !(element.kind === 'generic' && INLINE_TAGS.has(onlyOnLinux(element.node, 'tag'))))
    return null;
  const inner = element.children.map(scrapsOf);
  return inner.length > 0 && inner.every((scraps) => scraps !== null) ? inner.flat() : null;
}

function continues(before: Rect | null, after: Rect | null, spaced: boolean): boolean {
  if (!before || !after) return spaced;
  const wraps = Math.max(before.height, after.height) > 1.6 * Math.min(before.height, after.height);
  if (onOneLine(before, after)) return wraps || after.x - right(before) <= WIDEST_JOIN;
  return spaced && after.y - bottom(before) < Math.min(before.height, after.height);
}

/** Joins neighbouring scraps. A line break or a gap ends a run. */
export function runsOf(scraps: Element[]): Run[] {
  const runs: Run[] = [];
  let open: Run | null = null;
  for (const scrap of scraps) {
    const text = rawTextOf(scrap);
    const spaced = /\s$/.test(open?.text ?? '') || /^\s/.test(text);
    if (/^\n+$/.test(text)) open = null;
    else if (open && continues(open.scraps.at(-1)?.bounds ?? null, scrap.bounds, spaced)) {
      open.scraps.push(scrap);
      open.text += text;
    } else {
      open = { scraps: [scrap], text };
      runs.push(open);
    }
  }
  return runs;
}

export function spanOf(rects: (Rect | null)[]): Rect | null {
  return rects.reduce((all, rect) => (all && rect ? union(all, rect) : (all ?? rect)), null);
}

/** A list's bullet or number, which hangs to the left of its entry. */
export function isMarker(element: Element): boolean {
  const { kind, bounds, parent } = element;
  if (kind !== 'text' || !bounds || !parent?.bounds || parent.children[0] !== element) return false;
  return onlyOnLinux(parent.node, 'tag') === 'li' && right(bounds) <= parent.bounds.x + 1;
}
