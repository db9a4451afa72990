/** Cuts a strip into the labels and icons that it holds. */
import type { Rect } from '../../../../native/protocol.ts';
import { intersection, union } from '../../geometry.ts';
import { type Bitmap, extent, grown } from './bitmap.ts';
import { eraseBars, eraseUnderlines } from './decoration.ts';
import { type Part, withoutIcons } from './icons.ts';
import { cut, DRAWN, erase, groundsOf, type Ink, inkOf, normalised, profiles, tight } from './ink.ts';
import { capitalOf, piecesOf } from './letters.ts';
import { fixedGrid, type Grid, wordLengths } from './pitch.ts';
import { isMask } from './symbols.ts';

/** Its bounds are from the strip's top left. */
export interface Label extends Part {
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

/** The grid of a fixed-width font. It is only sought where a gap is wide enough for the answer to matter. */
function gridOf(ink: Ink, words: Rect[], widestGap: number, capital: number): Grid | null {
  const whole = words.reduce(union);
  const grid = widestGap > 0.6 * capital ? fixedGrid(profiles(ink, whole).columns, capital) : null;
  // Chinese has a fixed width too, but no spaces as wide as its characters.
  if (!grid || (grid.pitch > 0.85 * whole.height && widestGap < 1.1 * grid.pitch)) return null;
  const [first = whole] = words;
  const icon =
    first.width > 1.3 * grid.pitch && first.width < 1.5 * first.height && piecesOf(ink, first, 0).length === 1;
  return icon && words.length <= 3 ? null : grid;
}

function labelsIn(ink: Ink, line: Rect, hue: Hue): Omit<Label, 'ink'>[] {
  const drawn = ink.data.slice();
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
  const grid = gridOf(ink, words, Math.max(0, ...gaps.map(({ width }) => width)), capital);
  const pitch = grid?.pitch;
  const dividers = bars.filter((bar) => gaps.some((gap) => intersection(grown(gap, -2, 0), bar)));
  // Among fixed-width words a bar is a pipe.
  if (pitch && dividers.length > 0 && dividers.length === bars.length && (bars[0]?.width ?? 0) < pitch / 2)
    ink.data.set(before);
  const underline = (word: Rect) => underlines.find((rule) => intersection(grown(word, -1, line.height), rule));
  /** One link's underline runs on through its spaces, and stops between two links. */
  const endsIn = (gap: Rect, rule?: Rect) =>
    rule !== undefined && (drawn[rule.y * ink.width + gap.x + (gap.width >> 1)] ?? 0) < DRAWN / 2;

  const groups: Rect[][] = [words.slice(0, 1)];
  gaps.forEach((gap, index) => {
    const [left, right] = [words[index] as Rect, words[index + 1] as Rect];
    const divided = dividers.some((bar) => intersection(bar, gap));
    const solid = Math.min(left.height, right.height) >= 0.5 * capital;
    const restyled = () => solid && (endsIn(gap, underline(left) ?? underline(right)) || !alike(hue(left), hue(right)));
    const apart = pitch
      ? gap.width > (divided ? 3.95 : 1.95) * pitch
      : gap.width > LABEL_GAP * capital || divided || restyled();
    if (apart) groups.push([right]);
    else groups.at(-1)?.push(right);
  });
  if (!grid) return groups.flatMap((group) => withoutIcons(ink, group)).map((part) => ({ ...part, cells: null }));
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
  return labelsWithin(ink, inner, hue).map((label) => ({ ...label, ink: normalised(cut(ink, label.bounds)) }));
}
