import { readdir } from 'node:fs/promises';
import { HelperError, type Params, type RecognizedLine, type Rect, type Result } from '../../protocol.ts';
import { MOST_ENGINES, withEngine } from './engine-pool.ts';
import { dataNameOf, packageOf, tagsOf } from './languages.ts';
import { Engine, type Grey } from './tesseract.ts';

const DATA_SUFFIX = '.traineddata';
/** Tesseract keeps coordinates in 16 bits. */
const LONGEST_SIDE = 32_000;

/** Lighter than this is not ink. */
const PAPER = 200;

const SQUARE_DATA = /^(chi_|kor|jpn)/;

let dataFolder: string | undefined;

async function installedData(): Promise<string[]> {
  dataFolder ??= await Engine.dataFolder();
  const files = await readdir(dataFolder).catch(() => []);
  return files.filter((file) => file.endsWith(DATA_SUFFIX)).map((file) => file.slice(0, -DATA_SUFFIX.length));
}

/** The languages that can be read, as BCP 47 tags. None when Tesseract is missing. */
export async function ocrLanguages(): Promise<string[]> {
  return tagsOf(await installedData().catch(() => []));
}

async function dataNamesFor(tags: string[]): Promise<string[]> {
  const installed = await installedData();
  const names = (tags.length > 0 ? tags : ['en']).map((tag) => {
    const name = dataNameOf(tag);
    if (!name) throw new HelperError('no-ocr', `OCR does not know the language '${tag}': take it out of the settings.`);
    if (installed.includes(name)) return name;
    throw new HelperError('no-ocr', `OCR has no data for '${tag}': install ${packageOf(name)}.`);
  });
  // Tesseract keeps what its first model reads if that is passable, and a Latin model passes off a syllable as digits.
  return [...new Set(names)].sort((a, b) => Number(SQUARE_DATA.test(b)) - Number(SQUARE_DATA.test(a)));
}

function check({ width, height, pixels, rects }: Params<'recognize'>): void {
  if (![width, height].every(Number.isInteger) || width < 0 || pixels.length !== width * height)
    throw new HelperError('bad-request', `An image of ${width}×${height} cannot have ${pixels.length} grey pixels.`);
  for (const rect of rects) {
    const inside = rect.x >= 0 && rect.y >= 0 && rect.x + rect.width <= width && rect.y + rect.height <= height;
    if (!inside || Math.min(rect.width, rect.height) < 0)
      throw new HelperError('bad-request', 'A rectangle to read lies outside the image.');
    if (Math.max(rect.width, rect.height) > LONGEST_SIDE)
      throw new HelperError('bad-request', `A rectangle to read is longer than ${LONGEST_SIDE} pixels.`);
  }
}

function cut(image: Grey, { x, y, width, height }: Rect): Grey {
  const pixels = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    const start = (y + row) * image.width + x;
    pixels.set(image.pixels.subarray(start, start + width), row * width);
  }
  return { width, height, pixels };
}

/** Takes the ground to be what most of the image is. */
function darkOnLight(image: Grey): Grey {
  let dark = 0;
  for (const value of image.pixels) if (value < 128) dark++;
  return dark * 2 > image.pixels.length ? { ...image, pixels: image.pixels.map((value) => 255 - value) } : image;
}

/**
 * The columns to read, if the image is a clean line that fills its height. That can go straight to the network, which
 * is faster and keeps lone characters. Its side margins are cut off, since the network reads quotes and commas into them.
 */
function cleanLine({ width, height, pixels }: Grey): Rect | null {
  let [left, right, top, bottom] = [width, -1, height, -1];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if ((pixels[y * width + x] ?? 0) >= PAPER) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = y;
    }
  }
  if (top < 1 || bottom >= height - 1 || bottom - top < 0.4 * height) return null;
  const x = Math.max(0, left - 1);
  return { x, y: 0, width: Math.min(width, right + 2) - x, height };
}

async function readRect(engine: Engine, params: Params<'recognize'>, asked: Rect): Promise<RecognizedLine[]> {
  const { floor } = Math;
  const rect = { x: floor(asked.x), y: floor(asked.y), width: floor(asked.width), height: floor(asked.height) };
  if (rect.width === 0 || rect.height === 0) return [];
  const image = darkOnLight(cut(params, rect));
  const clean = params.layout === 'line' ? cleanLine(image) : null;
  const lines = await (clean ? engine.read(cut(image, clean), 'raw') : engine.read(image, params.layout));
  const placed = <T extends { bounds: Rect }>(part: T): T => ({
    ...part,
    bounds: { ...part.bounds, x: part.bounds.x + rect.x + (clean?.x ?? 0), y: part.bounds.y + rect.y },
  });
  return lines.map((line) => ({ ...placed(line), words: line.words.map(placed) }));
}

/** Rectangles are shared among warm engines. A cancelled request ends before its next rectangle. */
export async function recognize(params: Params<'recognize'>, signal: AbortSignal): Promise<Result<'recognize'>> {
  check(params);
  const dataNames = await dataNamesFor(params.languages);
  const results: RecognizedLine[][] = params.rects.map(() => []);
  const queue = params.rects.entries();
  const drain = async (engine: Engine) => {
    for (const [index, rect] of queue) {
      signal.throwIfAborted();
      results[index] = await readRect(engine, params, rect);
    }
  };
  // A request with no rectangles still loads an engine, which is how a caller warms it.
  const engines = Math.max(1, Math.min(MOST_ENGINES, params.rects.length));
  await Promise.all(Array.from({ length: engines }, () => withEngine(dataNames, drain)));
  return { results };
}
