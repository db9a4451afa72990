/** From a watched window to its items: the tree's, then what OCR adds where the tree falls short. */
import type { Rect } from '../../../native/protocol.ts';
import type { Clock, Progress } from '../ports.ts';
import { FactFinder } from './facts/index.ts';
import { againIfFailed, failedWith } from './faults.ts';
import { type Draft, newItem } from './items/draft.ts';
import { assignIds } from './items/ids.ts';
import { thinSheet } from './items/sheets.ts';
import { ninth } from './layout.ts';
import { explainedAreas } from './merge/gaps.ts';
import { mergeReading } from './merge/merge.ts';
import type { ObserveOptions } from './perceiver.ts';
import type { PixelReader, Reading } from './pixels/pixel-reader.ts';
import type { Snapshot } from './snapshot.ts';
import { isTerminal } from './target/naming.ts';
import type { Watch } from './watch.ts';

export type Contents = Pick<
  Snapshot,
  'items' | 'url' | 'loading' | 'omitted' | 'searched' | 'skimmed' | 'ocr' | 'ocrRegions'
>;

export function noContents(): Contents {
  return {
    items: [],
    url: null,
    loading: false,
    omitted: 0,
    ocr: { seconds: 0, fraction: 0, rects: 0 },
    ocrRegions: [],
  };
}

/** A terminal with no tree is still one place to type, and the guard has to know that it runs what is typed. */
function terminalDraft(bounds: Rect): Draft {
  return { item: { ...newItem('terminal', '', bounds, 'ocr'), actions: ['type'] }, element: null, scope: [] };
}

export class Assembler {
  readonly #pixels: PixelReader;
  readonly #clock: Clock;
  readonly #facts = new FactFinder();

  constructor(pixels: PixelReader, clock: Clock) {
    this.#pixels = pixels;
    this.#clock = clock;
  }

  async contents(
    watch: Watch,
    options: ObserveOptions & { goal: string; languages: string[] },
    progress: Progress,
  ): Promise<Contents> {
    const { reach = 'view', ocr = 'auto', sought = [], goal, languages } = options;
    const { window } = watch;
    const described = await watch.describe(reach, progress.signal, options.rowsSought);
    const kept = reach === 'view' ? thinSheet(described.drafts, goal) : described.drafts;
    let drafts: Draft[] = kept.map((draft) => ({ ...draft, item: { ...draft.item } }));
    if (drafts.length === 0 && isTerminal(window)) drafts.push(terminalDraft(window.bounds));

    const explained =
      watch.captures && !window.minimized ? explainedAreas(described, window.bounds, ocr, watch.popups) : null;
    const reading = explained && (await this.#read(explained, languages, progress));
    if (reading) drafts = mergeReading(drafts, reading, watch.popups);

    assignIds(window.appId || window.app, drafts);
    const items = drafts.map(({ item }) => item);
    for (const item of items) {
      item.where ||= ninth(item.bounds, window.bounds);
      if (window.kind === 'dialog' || described.outline.roots[0]?.kind === 'dialog') item.dialog ??= window.title;
    }
    if (reach === 'all') await Promise.all(items.map((item) => watch.completeText(item, sought, progress.signal)));
    this.#facts.attach(items, this.#clock.now());
    const { url, loading, unread, searched } = described;
    return {
      ...noContents(),
      items,
      url,
      loading,
      omitted: unread,
      ...(searched && { searched }),
      ...(ocr === 'auto' && watch.captures && url === null && kept.length > 0 && { skimmed: true }),
      ...(reading && { ocr: reading.cost, ocrRegions: reading.regions }),
    };
  }

  async #read(explained: Rect[], languages: string[], progress: Progress): Promise<Reading | null> {
    try {
      return await againIfFailed(() => this.#pixels.read({ explained, languages }, progress));
    } catch (error) {
      if (!failedWith(error, 'no-ocr', 'failed', 'timeout')) throw error;
      progress.notice(`Drawn text cannot be read, so only the accessibility tree is. ${(error as Error).message}`);
      return null;
    }
  }
}
