/** From edges to strips to read, and from what was read to lines, boxes and shapes. All in pixels. */
import type { Rect } from '../../../../native/protocol.ts';
import { area, centre, contains, intersection, shareWithin } from '../../geometry.ts';
import { type Bitmap, encloses, extent, grown, hashOf } from './bitmap.ts';
import { type Box, findBoxes, TALLEST_CONTROL, takesInput } from './boxes.ts';
import type { Edges } from './edges.ts';
import { findMarks } from './marks.ts';
import type { Reading, TextLine, Toggle } from './pixel-reader.ts';
import { withShades } from './shade.ts';
import { findStrips } from './strips.ts';
import { findSwitches } from './toggles.ts';
import type { Piece } from './transcriber.ts';

export interface Layout {
  /** Each with a margin of ground. */
  strips: Rect[];
  boxes: Box[];
  /** Boxes that would take input, if nothing turns out to be written in them. */
  inputs: Box[];
  figures: Rect[];
  switches: Toggle[];
}

/** In points: anything smaller is a speck, not an icon. */
const SMALLEST_SHAPE = 8;
/** Hundreds of rectangles are tested against thousands of marks, so they are first sorted into bands of this height. */
const BAND = 32;
const SURE = 0.9;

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
  const switches = findSwitches(edges.bitmap, boxes, figures).filter(({ bounds }) => !isHidden(bounds));
  const inSwitch = (rect: Rect) => switches.some(({ bounds }) => contains(bounds, centre(rect)));
  const open = marks.filter((mark) => !isHidden(mark) && !inSwitch(mark));
  const strips = findStrips(edges, open, figures, scale).flatMap(
    // An edge already reaches one pixel past its ink on the right and below.
    ({ x, y, width, height }) =>
      intersection(whole, { x: x - 1, y: y - 1, width: width + 1, height: height + 1 }) ?? [],
  );
  const bare = (figure: Rect) =>
    !marks.some((mark) => encloses(grown(figure, -2), mark) && area(mark) > 30 * scale ** 2);
  return {
    strips,
    switches,
    boxes,
    inputs: boxes.filter(
      (box) =>
        takesInput(edges, box, scale) &&
        !inSwitch(box) &&
        !hidden.some((rect) => shareWithin(rect, box) > 0.5 || shareWithin(box, rect) > 0.5),
    ),
    figures: figures
      .filter((figure) => Math.min(figure.width, figure.height) >= SMALLEST_SHAPE * scale)
      .filter((figure) => area(figure) < area(whole) / 4 && !isHidden(figure) && !inSwitch(figure) && bare(figure))
      .map(plain),
  };
}

/** A table's cell shares its borders with others both ways. So may a key, but its short label is in its middle. */
function isCell(box: Rect, text: Rect, boxes: Box[], scale: number): boolean {
  const keyed = Math.abs(centre(text).x - centre(box).x) <= 2 * scale + 1 && text.width < 0.6 * box.width;
  if (keyed) return false;
  const abutting = boxes.filter((other) => other !== box && intersection(grown(box, 4 * scale + 1), other));
  return (
    abutting.some(({ x, width }) => x === box.x && width === box.width) &&
    abutting.some(({ y, height }) => y === box.y && height === box.height)
  );
}

/** The nearest box, if it is of a control's size and holds no other writing. */
function boxAround(piece: Piece, written: Piece[], boxes: Box[], scale: number): Rect | undefined {
  const { bounds } = piece;
  const box = boxes.find((box) => encloses(grown(box, 1), bounds) && area(box) > 1.2 * area(bounds));
  if (!box || box.height > TALLEST_CONTROL * scale) return undefined;
  if (piece.kind === 'text' && box.height > 7 * bounds.height) return undefined;
  const shared = written.some(
    (other) =>
      other !== piece && contains(box, centre(other.bounds)) && other.kind !== 'sign' && !isStray(other, undefined),
  );
  return shared || (piece.kind === 'text' && isCell(box, bounds, boxes, scale)) ? undefined : plain(box);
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

/** A letter or two, about square, in a row of icons of the same size, is one more icon. */
function isAmongIcons({ text, bounds }: Piece, icons: Piece[]): boolean {
  if ([...text].length > 2 || bounds.width < 0.7 * bounds.height || bounds.width > 1.35 * bounds.height) return false;
  return icons.some(
    ({ bounds: icon, toggle }) =>
      !toggle &&
      Math.abs(centre(icon).y - centre(bounds).y) <= 0.2 * bounds.height &&
      Math.abs(Math.max(icon.width, icon.height) - bounds.height) <= 0.25 * bounds.height &&
      Math.abs(centre(icon).x - centre(bounds).x) <= 5 * bounds.height,
  );
}

/** The engine makes words of the half letters of a line that the window's edge cuts through. */
function isCutOff({ kind, bounds, confidence }: Piece, bitmap: Bitmap): boolean {
  return kind === 'text' && confidence < SURE && (bounds.y <= 1 || bounds.y + bounds.height >= bitmap.height - 1);
}

/** The lens of a magnifier or the body of a bell is a hollow in an icon. A tick box's hollow is in its middle. */
function isHollowOf(box: Rect, { bounds, toggle }: Piece): boolean {
  if (!encloses(grown(bounds, 1), box)) return false;
  const [a, b] = [centre(box), centre(bounds)];
  return toggle !== undefined || Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) > 1.5;
}

export function compose(
  bitmap: Bitmap,
  layout: Layout,
  pieces: Piece[],
  scale: number,
): Pick<Reading, 'lines' | 'emptyBoxes' | 'toggles' | 'shapes'> {
  const written = pieces.filter(({ kind }) => kind !== 'shape');
  const lines: TextLine[] = [];
  const icons = pieces.filter(({ kind }) => kind === 'shape');
  const others = [...icons];
  for (const piece of written.filter((piece) => !isCutOff(piece, bitmap))) {
    const { kind, text, confidence, bounds } = piece;
    const box = boxAround(piece, written, layout.boxes, scale);
    if (isStray(piece, box) || (!box && isAmongIcons(piece, icons))) others.push(piece);
    else lines.push({ text, confidence, bounds, ...(box && { box }), ...(kind === 'mask' && { masked: true }) });
  }
  const emptyBoxes = layout.inputs
    .filter((box) => !lines.some(({ bounds }) => intersection(box, bounds)))
    .filter((box) => box.width > 1.5 * box.height || !others.some((piece) => isHollowOf(box, piece)))
    // A long field may hold an icon at its end, but a small box with a shape in it is a button or is ticked.
    .filter((box) => box.blank || box.width > 4 * box.height || !others.some(({ bounds }) => encloses(box, bounds)))
    .filter(
      (box) => !layout.boxes.some((other) => other !== box && other.width > box.width / 2 && encloses(box, other)),
    )
    .map(plain);
  const isEmptyBox = (shape: Rect) =>
    emptyBoxes.some((box) => area(box) > 0.5 * area(shape) && encloses(grown(box, 4 * scale), shape));
  const shapes = [...others.flatMap(({ bounds, toggle }) => (toggle ? [] : bounds)), ...layout.figures]
    .filter(
      ({ width, height }) => Math.max(width, height) >= SMALLEST_SHAPE * scale && Math.min(width, height) >= 3 * scale,
    )
    .filter((shape) => !isEmptyBox(shape) && !lines.some(({ bounds }) => contains(shape, centre(bounds))))
    .map((bounds) => ({ bounds, hash: hashOf(bitmap, bounds) }));
  lines.sort((a, b) => a.bounds.y - b.bounds.y || a.bounds.x - b.bounds.x);
  const toggles = icons.flatMap(({ bounds, toggle }) => (toggle ? { ...toggle, bounds } : []));
  return { lines: withShades(bitmap, lines), emptyBoxes, toggles: [...toggles, ...layout.switches], shapes };
}
