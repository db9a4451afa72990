/** Gathers marks into strips: stretches of one line of writing, which may still hold several labels. */
import type { Rect } from '../../../../native/protocol.ts';
import { shareWithin, union } from '../../geometry.ts';
import { join, rootOf } from './blobs.ts';
import { type Edges, FAINT_ACROSS } from './edges.ts';

/** In heights of the taller neighbour. A space between narrow letters in a terminal is nearly this wide. */
const WIDEST_GAP = 1.5;
/** A capital is about 1.4 times as tall as a small letter. */
const LIKE_HEIGHT = 1.6;
/** Each round can bring neighbours within reach, as a dash does for the words on its two sides. */
const ROUNDS = 3;

const gapAcross = (a: Rect, b: Rect) => Math.max(a.x - b.x - b.width, b.x - a.x - a.width);
const gapDown = (a: Rect, b: Rect) => Math.max(a.y - b.y - b.height, b.y - a.y - a.height);

/** Whether a border or a change of ground runs between the two. */
function walled({ bits, bitmap }: Edges, a: Rect, b: Rect): boolean {
  const top = Math.max(0, Math.min(a.y, b.y) - 1);
  const bottom = Math.max(a.y + a.height, b.y + b.height);
  for (let x = Math.min(a.x + a.width, b.x + b.width); x < Math.max(a.x, b.x); x++) {
    let y = top;
    while (y < bottom && (bits[y * bitmap.width + x] ?? 0) & FAINT_ACROSS) y++;
    if (y === bottom) return true;
  }
  return false;
}

/** Visits each pair that is near enough to matter, the taller first. `rects` are sorted by their tops. */
function eachPair(rects: Rect[], below: number, visit: (tall: number, short: number) => void): void {
  for (let i = 0; i < rects.length; i++) {
    const a = rects[i] as Rect;
    const limit = a.y + a.height + below;
    for (let j = i + 1; j < rects.length; j++) {
      const b = rects[j] as Rect;
      if (b.y >= limit) break;
      if (gapAcross(a, b) > WIDEST_GAP * Math.max(a.height, b.height)) continue;
      if (a.height >= b.height) visit(i, j);
      else visit(j, i);
    }
  }
}

function merged(rects: Rect[], link: (sorted: Rect[], parents: Int32Array) => void): Rect[] {
  const sorted = rects.toSorted((a, b) => a.y - b.y || a.x - b.x);
  const parents = new Int32Array(sorted.length).map((_, index) => index);
  link(sorted, parents);
  const groups = new Map<number, Rect>();
  sorted.forEach((rect, index) => {
    const root = rootOf(parents, index);
    groups.set(root, union(groups.get(root) ?? rect, rect));
  });
  return [...groups.values()];
}

function joinAlike(edges: Edges, rects: Rect[]): Rect[] {
  return merged(rects, (sorted, parents) =>
    eachPair(sorted, 0, (i, j) => {
      const tall = sorted[i] as Rect;
      const short = sorted[j] as Rect;
      if (tall.height > LIKE_HEIGHT * short.height || -gapDown(tall, short) < 0.6 * short.height) return;
      if (rootOf(parents, i) !== rootOf(parents, j) && !walled(edges, tall, short)) join(parents, i, j);
    }),
  );
}

/** How far `part` is from `host`, if it can belong there: punctuation, a dot or accent, a stroke, a low word. */
function distance(edges: Edges, host: Rect, part: Rect, scale: number): number | null {
  const across = gapAcross(host, part);
  const down = gapDown(host, part);
  if (across < 0 && shareWithin(part, host) >= 0.5) return -1;
  if (-down >= 0.3 * part.height) {
    const lowWord = host.width > 1.2 * host.height && host.height <= 2.3 * part.height;
    const isWord = part.width >= 2.5 * part.height && host.height > 3 * part.height;
    const punctuation = (part.width <= 1.5 * host.height && !isWord) || part.height <= 4 * scale;
    return (lowWord || punctuation) && !walled(edges, host, part) ? Math.max(0, across) : null;
  }
  if (-across < 0.5 * Math.min(part.width, host.width)) return null;
  const whole = union(host, part);
  const speck =
    part.height <= 5 * scale ||
    (part.height <= 0.3 * host.height && part.width <= 1.3 * part.height && part.y < host.y);
  const accent = speck && part.height <= 0.45 * host.height && part.width <= host.height && down <= 0.22 * host.height;
  // As in = and ÷, or a syllable whose parts lie one above the other.
  const stroke = part.height <= Math.max(5 * scale, 0.3 * whole.width) && whole.width <= 30 * scale;
  const stacked = stroke && host.height <= 0.8 * whole.width && whole.width <= 2.6 * whole.height;
  const close = down <= 0.35 * whole.width && whole.height <= 1.3 * whole.width;
  // A hairline can be too faint to hold a character together.
  const broken =
    down <= 0 && host.width <= 1.5 * host.height && whole.height <= 2.2 * whole.width && whole.height <= 16 * scale;
  return accent || broken || (stacked && close) ? Math.max(0, down) + 0.5 : null;
}

/** Each part goes to its nearest host alone, so a dot between two lines cannot tie them together. */
function joinParts(edges: Edges, rects: Rect[], scale: number): Rect[] {
  return merged(rects, (sorted, parents) => {
    const nearest = new Map<number, { host: number; away: number }>();
    eachPair(sorted, 10 * scale, (host, part) => {
      const away = distance(edges, sorted[host] as Rect, sorted[part] as Rect, scale);
      if (away !== null && away < (nearest.get(part)?.away ?? Infinity)) nearest.set(part, { host, away });
    });
    for (const [part, { host }] of nearest) join(parents, part, host);
  });
}

/** A tail that touches a tall letter below it makes one mark of two lines. The lines beside it show where to cut. */
function untangled(rects: Rect[]): Rect[] {
  const lines = rects.filter((rect) => rect.width >= 1.5 * rect.height && rect.height >= 6);
  return rects.flatMap((rect) => {
    if (rect.height < 16 || rect.width > 4 * rect.height) return rect;
    const beside = lines.filter(
      (line) =>
        -gapDown(rect, line) >= 0.6 * line.height &&
        rect.height > 1.5 * line.height &&
        gapAcross(rect, line) < line.height,
    );
    const stack = beside
      .sort((a, b) => a.y - b.y)
      .filter((line, index) => index === 0 || gapDown(beside[index - 1] as Rect, line) > -0.35 * line.height);
    // An icon beside two stacked labels stands clear of them, and is wider than a letter.
    const lettered = beside.some(
      (line) => gapAcross(rect, line) <= 0.2 * line.height || rect.width < 0.8 * line.height,
    );
    // The upper and lower parts of a few Korean syllables look like two short lines.
    const long = beside.some((line) => line.width >= Math.min(3 * rect.height, 7 * line.height));
    if (stack.length < 2 || !lettered || !long) return rect;
    const cuts = stack.map((line, index) => {
      const above = stack[index - 1];
      return above ? Math.round((above.y + above.height + line.y) / 2) : rect.y;
    });
    return cuts.map((y, index) => ({ ...rect, y, height: (cuts[index + 1] ?? rect.y + rect.height) - y }));
  });
}

/** An underline is taken in, because it tells one link from the next. */
function withUnderlines(strip: Rect, rules: Rect[]): Rect {
  const under = (rule: Rect) =>
    rule.y > strip.y + 0.6 * strip.height &&
    gapDown(strip, rule) <= 0.2 * strip.height &&
    rule.height <= 0.3 * strip.height + 1 &&
    rule.x >= strip.x - 0.3 * strip.height &&
    rule.x + rule.width <= strip.x + strip.width + 0.3 * strip.height;
  return rules.filter(under).reduce(union, strip);
}

export function findStrips(edges: Edges, marks: Rect[], figures: Rect[], scale: number): Rect[] {
  let strips = joinParts(edges, joinAlike(edges, untangled(joinAlike(edges, marks))), scale);
  for (let round = 1, before = Infinity; round < ROUNDS && strips.length < before; round++) {
    before = strips.length;
    strips = joinParts(edges, joinAlike(edges, strips), scale);
  }
  const rules = figures.filter((figure) => figure.height <= 4 * scale);
  return strips.map((strip) => withUnderlines(strip, rules));
}
