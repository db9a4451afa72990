/** From edges to strips to read, and from what was read to lines, boxes and shapes. All in pixels. */
import type { Rect } from '../../../../native/protocol.ts';
import { area, centre, contains, intersection, shareWithin } from '../../geometry.ts';
import { type Bitmap, encloses, extent, grown, hashOf } from './bitmap.ts';
import { type Box, findBoxes, TALLEST_CONTROL, takesInput } from './boxes.ts';
import type { Edges } from './edges.ts';
import { findMarks } from './marks.ts';
import type { Reading, TextLine } from './pixel-reader.ts';
import { findStrips } from './strips.ts';
import type { Piece } from './transcriber.ts';

export interface Layout {
  /** Each with a margin of ground. */
  strips: Rect[];
  boxes: Box[];
  /** Boxes that would take input, if nothing turns out to be written in them. */
  inputs: Box[];
  figures: Rect[];
}

/** In points: anything smaller is a speck, not an icon. */
const SMALLEST_SHAPE = 8;
/** Hundreds of rectangles are tested against thousands of marks, so they are first sorted into bands of this height. */
const BAND = 32;

const plain = ({ x, y, width, height }: Rect): Rect => ({ x, y, width, height });

function coverTest(rects: Rect[]): (rect: Rect) => boolean {
  const bands: Rect[][] = [];
  for (const rect of rects) {
    for (let band = Math.floor(rect.y / BAND); band * BAND < rect.y + rect.height; band++) {
      bands[band] ??= [];
      bands[band]?.push(rect);
    }
  }
  return (rect) => bands[Math.floor(centre(rect).y / BAND)]?.some((cover) => shareWithin(rect, cover) >= 0.6) ?? false;
}

export function layOut(edges: Edges, hidden: Rect[], scale: number): Layout {
  edges.update();
  const whole = extent(edges.bitmap);
  const isHidden = coverTest(hidden);
  const boxes = findBoxes(edges, scale);
  const { marks, figures } = findMarks(edges, boxes, scale);
  const open = marks.filter((mark) => !isHidden(mark));
  const strips = findStrips(edges, open, figures, scale).flatMap(
    // An edge already reaches one pixel past its ink on the right and below.
    ({ x, y, width, height }) =>
      intersection(whole, { x: x - 1, y: y - 1, width: width + 1, height: height + 1 }) ?? [],
  );
  const bare = (figure: Rect) =>
    !marks.some((mark) => encloses(grown(figure, -2), mark) && area(mark) > 30 * scale ** 2);
  return {
    strips,
    boxes,
    inputs: boxes.filter(
      (box) =>
        takesInput(edges, box, scale) &&
        !hidden.some((rect) => shareWithin(rect, box) > 0.5 || shareWithin(box, rect) > 0.5),
    ),
    figures: figures
      .filter((figure) => Math.min(figure.width, figure.height) >= SMALLEST_SHAPE * scale)
      .filter((figure) => area(figure) < area(whole) / 4 && !isHidden(figure) && bare(figure))
      .map(plain),
  };
}

/** The nearest box, if it is of a control's size and holds no other writing. */
function boxAround(piece: Piece, written: Piece[], boxes: Box[], scale: number): Rect | undefined {
  const { bounds } = piece;
  const box = boxes.find((box) => encloses(grown(box, 1), bounds) && area(box) > 1.2 * area(bounds));
  if (!box || box.height > TALLEST_CONTROL * scale) return undefined;
  if (piece.kind === 'text' && box.height > 7 * bounds.height) return undefined;
  const shared = written.some(
    (other) => other !== piece && other.kind !== 'sign' && contains(box, centre(other.bounds)),
  );
  return shared ? undefined : plain(box);
}

/** Away from a key of its own, a dot or dash is a bullet, three dots are a menu, and a squarish letter is an icon. */
function isStray({ kind, text, bounds }: Piece, box: Rect | undefined): boolean {
  if (kind === 'mask') return !box && bounds.width < 6 * bounds.height;
  const keyed = box && box.width <= 5 * box.height && contains(grown(box, -0.25 * box.width, 0), centre(bounds));
  if (keyed) return false;
  if (kind === 'sign') return text !== '+';
  const aspect = bounds.width / bounds.height;
  if (/^[a-z<>?%]$/i.test(text)) return aspect > 0.8 || aspect < 0.35;
  return (
    (aspect < 1.25 && /^[a-z]\W$/i.test(text)) || (aspect < 1.1 && /^[a-z]{2}$/i.test(text) && !/[ijlftI]/.test(text))
  );
}

export function compose(
  bitmap: Bitmap,
  layout: Layout,
  pieces: Piece[],
  scale: number,
): Pick<Reading, 'lines' | 'emptyBoxes' | 'shapes'> {
  const written = pieces.filter(({ kind }) => kind !== 'shape');
  const lines: TextLine[] = [];
  const others = pieces.filter(({ kind }) => kind === 'shape');
  for (const piece of written) {
    const { kind, text, confidence, bounds } = piece;
    const box = boxAround(piece, written, layout.boxes, scale);
    if (isStray(piece, box)) others.push(piece);
    else lines.push({ text, confidence, bounds, ...(box && { box }), ...(kind === 'mask' && { masked: true }) });
  }
  const emptyBoxes = layout.inputs
    .filter((box) => !lines.some(({ bounds }) => intersection(box, bounds)))
    // A long field may hold an icon at its end, but a small box with a shape in it is a button or is ticked.
    .filter((box) => box.blank || box.width > 4 * box.height || !others.some(({ bounds }) => encloses(box, bounds)))
    .filter(
      (box) => !layout.boxes.some((other) => other !== box && other.width > box.width / 2 && encloses(box, other)),
    )
    .map(plain);
  const isEmptyBox = (shape: Rect) =>
    emptyBoxes.some((box) => area(box) > 0.5 * area(shape) && encloses(grown(box, 4 * scale), shape));
  const shapes = [...others.map(({ bounds }) => bounds), ...layout.figures]
    .filter(
      ({ width, height }) => Math.max(width, height) >= SMALLEST_SHAPE * scale && Math.min(width, height) >= 3 * scale,
    )
    .filter((shape) => !isEmptyBox(shape) && !lines.some(({ bounds }) => contains(shape, centre(bounds))))
    .map((bounds) => ({ bounds, hash: hashOf(bitmap, bounds) }));
  lines.sort((a, b) => a.bounds.y - b.bounds.y || a.bounds.x - b.bounds.x);
  return { lines, emptyBoxes, shapes };
}
