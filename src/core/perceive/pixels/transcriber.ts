import type { Rect } from '../../../../native/protocol.ts';
import { intersection, union } from '../../geometry.ts';
import type { Desktop } from '../../ports.ts';
import { type Bitmap, extent, hashOf, shifted } from './bitmap.ts';
import type { Part } from './icons.ts';
import type { Ink } from './ink.ts';
import { cutLabels, type Label } from './labels.ts';
import { isLone, once, thrice } from './lone.ts';
import { withoutLookalikes } from './lookalikes.ts';
import { Memory } from './memory.ts';
import { sheetOf } from './sheet.ts';
import { isArrowhead, isMask, symbolOf } from './symbols.ts';
import { type ToggleState, toggleOf } from './toggles.ts';
import { believed, standsAsWord, type Wording, wordingOf } from './wording.ts';

/** `sign` was told by its shape alone, and `shape` is ink that is not writing. */
export interface Meaning extends Wording {
  kind: 'text' | 'sign' | 'mask' | 'shape';
  toggle?: ToggleState;
}

export interface Piece extends Meaning, Part {
  /** Of its ink, so the same wherever it is drawn. */
  hash: string;
  /** The engine read it this time. */
  fresh: boolean;
}

/** Some fifty full screens, in a few megabytes. */
const REMEMBERED = 10_000;
/** Bounds the size of a request, and the work that is lost when a read is stopped. */
const LABELS_PER_REQUEST = 48;
/** Loading Chinese and Korean and reading a request's worth of long lines, on a busy machine. */
const REQUEST_TIMEOUT_MS = 60_000;
/** Under this, a label is read again at another size, and the surer reading stands. */
const DOUBT = 0.8;
/** A long line costs more to read again, and one odd word is enough to bring its confidence down. */
const LONG_LINE = { aspect: 10, doubt: 0.6 };
const SIZES = [1, 1.2];
/** In pixels: nothing lower can be read. */
const LOWEST_TEXT = 5;

const SHAPE: Meaning = { kind: 'shape', text: '', confidence: 0 };

const aspectOf = ({ width, height }: Ink) => width / height;

function meaningByShape(ink: Ink): Meaning | null {
  if (isMask(ink)) return { kind: 'mask', text: '', confidence: 1 };
  const toggle = toggleOf(ink);
  if (toggle) return { ...SHAPE, toggle };
  const sign = symbolOf(ink);
  if (sign) return { kind: 'sign', text: sign, confidence: 0.9 };
  return ink.height < LOWEST_TEXT || ink.width < 3 || isArrowhead(ink, extent(ink)) ? SHAPE : null;
}

/** What might have been an icon goes back to its line if it was read as a word, and is a shape if not. */
function withLeads(pieces: Piece[]): Piece[] {
  const isWord = (piece?: Piece) => piece?.leads && piece.kind === 'text' && standsAsWord(piece.text);
  return pieces.flatMap((piece, index) => {
    const lead = pieces[index - 1];
    if (piece.leads) return !isWord(piece) ? { ...piece, ...SHAPE } : pieces[index + 1]?.kind === 'text' ? [] : piece;
    if (!lead || !isWord(lead) || piece.kind !== 'text') return piece;
    const text = `${lead.text} ${piece.text}`.trim();
    return { ...piece, kind: 'text', text, bounds: union(lead.bounds, piece.bounds), fresh: lead.fresh || piece.fresh };
  });
}

/** Says what strips of pixels hold. It remembers by pixels and never by place, so nothing it knows can go stale. */
export class Transcriber {
  readonly #desktop: Pick<Desktop, 'call'>;
  readonly #cuts = new Memory<(Part & { hash: string })[]>(REMEMBERED);
  readonly #meanings = new Memory<Meaning>(REMEMBERED);

  constructor(desktop: Pick<Desktop, 'call'>) {
    this.#desktop = desktop;
  }

  /** The bitmap is not looked at after the first wait, so it may change while the engine works. */
  async read(bitmap: Bitmap, strips: Rect[], hidden: Rect[], languages: string[], signal: AbortSignal) {
    const known = new Map<string, Meaning>();
    const unread = new Map<string, Label>();
    const keyOf = (hash: string) => `${hash} ${languages}`;
    const recall = (hash: string) => {
      const meaning = this.#meanings.get(keyOf(hash));
      if (meaning) known.set(hash, meaning);
      return meaning;
    };
    const learn = (hash: string, meaning: Meaning) => {
      known.set(hash, meaning);
      this.#meanings.set(keyOf(hash), meaning);
    };

    const labels = strips.flatMap((strip) => {
      const covered = hidden
        .flatMap((rect) => intersection(rect, strip) ?? [])
        .map((r) => shifted(r, -strip.x, -strip.y));
      const key = hashOf(bitmap, strip) + covered.map((rect) => Object.values(rect)).join();
      let cuts = this.#cuts.get(key);
      if (!cuts?.every(({ hash }) => recall(hash))) {
        cuts = cutLabels(bitmap, strip, covered).map((label) => {
          const { ink, cells, ...part } = label;
          const hash = hashOf(ink, extent(ink)) + (cells?.join() ?? '');
          const meaning = recall(hash) ?? meaningByShape(ink);
          if (meaning) learn(hash, meaning);
          else unread.set(hash, label);
          return { ...part, hash };
        });
        this.#cuts.set(key, cuts);
      }
      return cuts.map((part) => ({ ...part, bounds: shifted(part.bounds, strip.x, strip.y) }));
    });

    // Like widths share a sheet, which keeps it small, and the longest start first, which keeps every engine busy.
    const queue = [...unread].sort(([, a], [, b]) => aspectOf(b.ink) - aspectOf(a.ink));
    for (let start = 0; start < queue.length; start += LABELS_PER_REQUEST) {
      const batch = queue.slice(start, start + LABELS_PER_REQUEST);
      const meanings = await this.#recognize(
        batch.map(([, label]) => label),
        languages,
        signal,
      );
      for (const [index, [hash]] of batch.entries()) learn(hash, meanings[index] ?? SHAPE);
    }
    return withLeads(
      labels.map((label) => ({ ...label, ...(known.get(label.hash) ?? SHAPE), fresh: unread.has(label.hash) })),
    );
  }

  async #recognize(labels: Label[], languages: string[], signal: AbortSignal): Promise<Meaning[]> {
    const tries = labels.map((label) => ({ ...label, lone: isLone(label.ink), best: SHAPE }));
    let doubtful = tries;
    for (const size of SIZES) {
      if (doubtful.length === 0) break;
      const inks = doubtful.map(({ ink, lone }) => (lone ? thrice(ink) : ink));
      const request = { ...sheetOf(inks, size), layout: 'line' as const, languages };
      const { results } = await this.#desktop.call('recognize', request, { signal, timeoutMs: REQUEST_TIMEOUT_MS });
      doubtful.forEach((attempt, index) => {
        const read = wordingOf(results[index] ?? [], attempt.cells);
        const wording = believed(attempt.lone ? once(read) : read, aspectOf(attempt.ink));
        if (wording && wording.confidence > attempt.best.confidence) attempt.best = { kind: 'text', ...wording };
      });
      doubtful = doubtful.filter(
        ({ ink, best }) => best.confidence < (aspectOf(ink) > LONG_LINE.aspect ? LONG_LINE.doubt : DOUBT),
      );
    }
    return tries.map(({ best, ink, cells }) => ({ ...best, text: withoutLookalikes(best.text, ink, cells !== null) }));
  }
}
