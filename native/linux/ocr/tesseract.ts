/** libtesseract's C interface. Loading a model and recognising run on the thread pool; the rest takes microseconds. */
import { promisify } from 'node:util';
import koffi from 'koffi';
import { HelperError, type RecognizedLine, type Rect } from '../../protocol.ts';

const LIBRARIES = ['libtesseract.so.5', 'libtesseract.so.5.5', 'libtesseract.so.4', 'libtesseract.so'];
const LSTM_ONLY = 1;
/** Tesseract's page segmentation modes. */
const MODES = { block: 3, line: 7, raw: 13 } as const;
export type Mode = keyof typeof MODES;

const SETTINGS = {
  // Its warnings would fill the helper's log.
  debug_file: '/dev/null',
  // Callers send dark text on a light ground, so a second try with the image inverted only doubles the cost.
  tessedit_do_invert: '0',
  // Without it, each image's resolution is guessed anew from its text.
  user_defined_dpi: '192',
  // Otherwise every Chinese character and Korean syllable is set apart as a word.
  preserve_interword_spaces: '1',
};

function openLibrary() {
  // OpenMP reads this as it loads. Its threads spin on images as small as ours, at several times the cost.
  koffi.load('libc.so.6').func('int setenv(const char *, const char *, int)')('OMP_THREAD_LIMIT', '1', 1);
  for (const name of LIBRARIES) {
    try {
      return koffi.load(name);
    } catch {
      // The next name may be the one that this distribution uses.
    }
  }
  throw new HelperError('no-ocr', 'Tesseract is not installed: run `npm run setup`, or install tesseract-ocr.');
}

function bind() {
  const library = openLibrary();
  const ownedText = koffi.disposable('str', library.func('void TessDeleteText(void *)'));
  return {
    create: library.func('void *TessBaseAPICreate()'),
    destroy: library.func('void TessBaseAPIDelete(void *)'),
    init: promisify(library.func('int TessBaseAPIInit2(void *, const char *, const char *, int)').async),
    dataPath: library.func('const char *TessBaseAPIGetDatapath(void *)'),
    set: library.func('int TessBaseAPISetVariable(void *, const char *, const char *)'),
    setMode: library.func('void TessBaseAPISetPageSegMode(void *, int)'),
    setImage: library.func('void TessBaseAPISetImage(void *, const uint8_t *, int, int, int, int)'),
    recognize: promisify(library.func('int TessBaseAPIRecognize(void *, void *)').async),
    table: library.func('TessBaseAPIGetTsvText', ownedText, ['void *', 'int']),
    text: library.func('TessBaseAPIGetUTF8Text', ownedText, ['void *']),
    clear: library.func('void TessBaseAPIClear(void *)'),
  };
}

let bound: ReturnType<typeof bind> | undefined;

export interface Grey {
  width: number;
  height: number;
  pixels: Uint8Array;
}

/** One loaded set of models. It reads one image at a time. */
export class Engine {
  readonly #api: ReturnType<typeof bind>;
  readonly #handle: unknown;

  private constructor() {
    bound ??= bind();
    this.#api = bound;
    this.#handle = bound.create();
    for (const [name, value] of Object.entries(SETTINGS)) bound.set(this.#handle, name, value);
  }

  static async load(dataNames: string[]): Promise<Engine> {
    const engine = new Engine();
    if ((await engine.#api.init(engine.#handle, null, dataNames.join('+'), LSTM_ONLY)) !== 0) {
      engine.close();
      throw new HelperError('no-ocr', `Tesseract cannot load its data for ${dataNames.join(', ')}: reinstall it.`);
    }
    return engine;
  }

  /** Where this build of the library looks for language data. Asking for no language loads no model. */
  static async dataFolder(): Promise<string> {
    const engine = new Engine();
    await engine.#api.init(engine.#handle, null, '~eng', LSTM_ONLY);
    const folder: string | null = engine.#api.dataPath(engine.#handle);
    engine.close();
    return folder ?? '';
  }

  async read({ width, height, pixels }: Grey, mode: Mode): Promise<RecognizedLine[]> {
    const api = this.#api;
    api.setMode(this.#handle, MODES[mode]);
    api.setImage(this.#handle, pixels, width, height, 1, width);
    try {
      if ((await api.recognize(this.#handle, null)) !== 0) return [];
      return linesOf(api.table(this.#handle, 0) ?? '', api.text(this.#handle) ?? '');
    } finally {
      api.clear(this.#handle);
    }
  }

  close(): void {
    this.#api.destroy(this.#handle);
  }
}

const LINE_ROW = '4';
const WORD_ROW = '5';

/** The table has places and confidences. Only the plain text says where spaces are, which Korean needs. */
function linesOf(table: string, plain: string): RecognizedLine[] {
  const lines: RecognizedLine[] = [];
  for (const row of table.split('\n')) {
    const cells = row.split('\t');
    const [x = 0, y = 0, width = 0, height = 0, percent = 0] = cells.slice(6, 11).map(Number);
    const bounds: Rect = { x, y, width, height };
    const text = cells[11]?.trim();
    if (cells[0] === LINE_ROW) lines.push({ text: '', confidence: 0, bounds, words: [] });
    if (cells[0] === WORD_ROW && text) lines.at(-1)?.words.push({ text, confidence: percent / 100, bounds });
  }
  const texts = plain.split('\n').filter((text) => text.trim());
  return lines
    .filter(({ words }) => words.length > 0)
    .map((line, index) => ({
      ...line,
      text: (texts[index] ?? '').trim().replace(/\s+/g, ' '),
      confidence: line.words.reduce((sum, word) => sum + word.confidence, 0) / line.words.length,
    }));
}
