/** Cuts a strip into the labels and icons that it holds. */
import type { Rect } from '../../../../native/protocol.ts';
import { intersection, union } from '../../geometry.ts';
import { type Bitmap, extent, grown } from './bitmap.ts';
import { eraseBars, eraseUnderlines } from './decoration.ts';
import { cut, DRAWN, erase, groundsOf, type Ink, inkOf, normalised, profiles, stretches, tight } from './ink.ts';
import { fixedGrid, wordLengths } from './pitch.ts';
import { isArrowhead, isMask, isToggle } from './symbols.ts';

export interface Label {
  /** From the strip's top left. */
  bounds: Rect;
  ink: Ink;
  /** In a fixed-width font, how many characters each word has. */
  cells: number[] | null;
}

// In heights of a capital.
/** Narrower gaps lie between the letters of a word. */
const WORD_GAP = 0.3;
/** A space is about 0.45 and never reaches this, unless the font has a fixed width. */
const LABEL_GAP = 0.85;
/** The cosine between two inks' colours under which they differ, as a link does from its sentence. */
const SAME_HUE = 0.95;

type Hue = (word: Rect) => number[];

/** Lines so close that a tail touches a capital below it arrive as one strip, with a valley between them. */
function linesIn(ink: Ink, rect: Rect): Rect[] {
  const whole = tight(ink, rect, DRAWN / 2);
  if (!whole) return [];
  if (whole.height < 16 || whole.width < 1.25 * whole.height) return [whole];
  const { rows } = profiles(ink, whole, DRAWN / 2);
  const margin = 7;
  const inner = rows.slice(margin, -margin);
  const valley = Math.min(...inner);
  const at = margin + inner.lastIndexOf(valley);
  const peak = (part: number[]) => part.toSorted((a, b) => b - a)[4] ?? 0;
  if (valley > 0.12 * Math.min(peak(rows.slice(0, at)), peak(rows.slice(at)))) return [whole];
  if (valley === 0 && whole.width < 2.5 * whole.height && Math.min(at, whole.height - at) < 0.35 * whole.height)
    return [whole];
  const lower = { ...whole, y: whole.y + at, height: whole.height - at };
  return [...linesIn(ink, { ...whole, height: at }), ...linesIn(ink, lower)];
}

function piecesOf(ink: Ink, line: Rect, bridge: number): Rect[] {
  return stretches(profiles(ink, line, DRAWN / 2).columns, bridge).flatMap(
    ({ start, length }) => tight(ink, { ...line, x: line.x + start, width: length }, DRAWN / 2) ?? [],
  );
}

/** From the tops of the tall letters to the baseline, which is where most letters end. */
function capitalOf(letters: Rect[]): number {
  const tallest = Math.max(...letters.map(({ height }) => height));
  const bodies = letters.filter(({ height }) => height >= 0.4 * tallest);
  const quantile = (values: number[], share: number) =>
    values.sort((a, b) => a - b)[Math.floor(share * (values.length - 1))] ?? 0;
  const bottoms = bodies.map(({ y, height }) => y + height);
  const tops = bodies.map(({ y }) => y);
  return Math.max(quantile(bottoms, 0.3) - quantile(tops, 0.15), 0.55 * tallest);
}

function hueReader(bitmap: Bitmap, strip: Rect, grounds: Uint32Array): Hue {
  return (word) =>
    [0, 8, 16].map((shift) => {
      let sum = 0;
      for (let y = word.y; y < word.y + word.height; y++) {
        for (let x = Math.max(0, word.x - 1); x < Math.min(strip.width, word.x + word.width + 1); x++) {
          const colour = bitmap.data[(strip.y + y) * bitmap.width + strip.x + x] ?? 0;
          sum += ((colour >> shift) & 255) - (((grounds[x] ?? 0) >> shift) & 255);
        }
      }
      return sum;
    });
}

function alike(a: number[], b: number[]): boolean {
  const dot = a.reduce((sum, value, index) => sum + value * (b[index] ?? 0), 0);
  return dot >= SAME_HUE * Math.hypot(...a) * Math.hypot(...b);
}

/** An icon or tick box before or after a label: about square, and taller than the writing or set off from it. */
function isIcon(ink: Ink, word: Rect, rest: Rect): boolean {
  if (isArrowhead(ink, word) || isToggle(ink, word)) return true;
  if (word.width > 1.5 * word.height || word.width < 0.7 * word.height) return false;
  const capital = capitalOf(piecesOf(ink, rest, 0));
  const gap = Math.max(rest.x - word.x - word.width, word.x - rest.x - rest.width);
  const pieces = piecesOf(ink, word, 0).length;
  if (word.height > 1.15 * rest.height + 1) return true;
  if (pieces > 1) return false;
  const framed = profiles(ink, word, DRAWN / 2).rows.some((count) => count >= 0.9 * word.width);
  const large = Math.min(word.width, word.height) >= capital + 2;
  return (large && (gap >= 0.45 * capital || framed) && word.width <= 1.2 * word.height) || gap > 0.7 * capital;
}

function withoutIcons(ink: Ink, words: Rect[]): Rect[] {
  const first = words[0];
  const last = words.at(-1);
  if (!first || !last || first === last) return words;
  const tail = words.slice(1);
  if (isIcon(ink, first, tail.reduce(union))) return [first, ...withoutIcons(ink, tail)];
  const head = words.slice(0, -1);
  if (isIcon(ink, last, head.reduce(union))) return [...withoutIcons(ink, head), last];
  return [words.reduce(union)];
}

function labelsIn(ink: Ink, line: Rect, hue: Hue): Omit<Label, 'ink'>[] {
  const underlines = eraseUnderlines(ink, line);
  const written = tight(ink, line);
  if (!written) return [];
  const before = ink.data.slice();
  const bars = eraseBars(ink, written);
  const letters = piecesOf(ink, line, 0);
  if (letters.length === 0) return [];
  const capital = capitalOf(letters);
  const words = piecesOf(ink, line, WORD_GAP * capital);
  const gaps = words.slice(1).map((word, index) => {
    const previous = words[index] as Rect;
    return { ...line, x: previous.x + previous.width, width: word.x - previous.x - previous.width };
  });
  const whole = words.reduce(union);
  if (isMask(cut(ink, whole))) return [{ bounds: whole, cells: null }];
  const spaced = gaps.some((gap) => gap.width > 0.6 * capital);
  const grid = spaced ? fixedGrid(profiles(ink, whole).columns, capital) : null;
  const pitch = grid?.pitch;
  const dividers = bars.filter((bar) => gaps.some((gap) => intersection(grown(gap, -2, 0), bar)));
  // Among fixed-width words a bar is a pipe.
  if (pitch && dividers.length > 0 && dividers.length === bars.length && (bars[0]?.width ?? 0) < pitch / 2)
    ink.data.set(before);
  const underline = (word: Rect) => underlines.find((rule) => intersection(grown(word, -1, line.height), rule));

  const groups: Rect[][] = [words.slice(0, 1)];
  gaps.forEach((gap, index) => {
    const [left, right] = [words[index] as Rect, words[index + 1] as Rect];
    const divided = dividers.some((bar) => intersection(bar, gap));
    const solid = Math.min(left.height, right.height) >= 0.5 * capital;
    const restyled = () => solid && (underline(left) !== underline(right) || !alike(hue(left), hue(right)));
    const apart = pitch
      ? gap.width > (divided ? 3.95 : 1.95) * pitch
      : gap.width > LABEL_GAP * capital || divided || restyled();
    if (apart) groups.push([right]);
    else groups.at(-1)?.push(right);
  });
  if (!grid) return groups.flatMap((group) => withoutIcons(ink, group)).map((bounds) => ({ bounds, cells: null }));
  const { columns } = profiles(ink, whole, DRAWN / 2);
  return groups.map((group) => {
    const bounds = group.reduce(union);
    return { bounds, cells: wordLengths(columns, grid, bounds.x - whole.x, bounds.x + bounds.width - whole.x) };
  });
}

/** Something tall can tie several lines into one strip. Each cut may then make room for another, the other way. */
function labelsWithin(ink: Ink, rect: Rect, hue: Hue): Omit<Label, 'ink'>[] {
  return linesIn(ink, rect).flatMap((line) => {
    const labels = labelsIn(ink, line, hue);
    if (labels.length < 2) return labels;
    return labels.flatMap((label) => {
      const tied = label.bounds.height < 0.5 * line.height || linesIn(ink, label.bounds).length > 1;
      return tied && label.bounds.width > (3 * label.bounds.height) / 2 ? labelsWithin(ink, label.bounds, hue) : label;
    });
  });
}

/** `strip` has a margin of ground all round. `hidden` is what must not be read, from the strip's top left. */
export function cutLabels(bitmap: Bitmap, strip: Rect, hidden: Rect[]): Label[] {
  const grounds = groundsOf(bitmap, strip);
  const raw = inkOf(bitmap, strip, grounds);
  for (const rect of hidden) erase(raw, rect);
  const ink = normalised(raw);
  // The margin can hold the border that the writing touches.
  const inner = intersection(extent(ink), grown(extent(ink), -1));
  if (!inner) return [];
  const hue = hueReader(bitmap, strip, grounds);
  return labelsWithin(ink, inner, hue).map(({ bounds, cells }) => ({
    bounds,
    cells,
    ink: normalised(cut(ink, bounds)),
  }));
}
