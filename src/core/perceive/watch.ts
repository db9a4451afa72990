import { addDamage } from '../../../native/damage.ts';
import { MAX_TEXT, type Rect, type WindowInfo } from '../../../native/protocol.ts';
import { messageOf } from '../errors.ts';
import type { Clock, Desktop, DesktopEvent, Progress } from '../ports.ts';
import { againIfFailed, failedWith } from './faults.ts';
import { type Described, describeTree } from './items/index.ts';
import { extend } from './long-text.ts';
import type { PixelReader } from './pixels/pixel-reader.ts';
import { isPrompt, type Settling } from './settle.ts';
import type { Item, Reach } from './snapshot.ts';
import type { Handles } from './tree/handles.ts';
import { LiveTree } from './tree/live-tree.ts';
import { type RawTree, sameRect } from './tree/raw-tree.ts';
import { TreeReader } from './tree/reader.ts';

interface Unread {
  unread: number;
  /** No row that was left out holds any of these. */
  searched?: string[];
}

/** One window under watch: its tree and its picture, kept up to date together. */
export class Watch {
  window: WindowInfo;
  readonly tree: LiveTree;
  /** Whether the helper reports damage. Without it, captures are compared. */
  reportsDamage = false;
  /** False once a capture has been refused, or has failed. */
  captures: boolean;
  /** Why it failed. */
  captureFault: string | null = null;
  readonly #desktop: Desktop;
  readonly #pixels: PixelReader;
  /** Null when anything may have changed. */
  #damage: Rect[] | null = null;
  #popups: WindowInfo[] = [];
  #started = false;
  #heard = false;
  readonly #described: Partial<Record<Reach, { tree: RawTree; value: Described }>> = {};

  constructor(
    window: WindowInfo,
    parts: { desktop: Desktop; pixels: PixelReader; handles: Handles; clock: Clock },
    captures: boolean,
  ) {
    this.window = window;
    this.captures = captures;
    this.#desktop = parts.desktop;
    this.#pixels = parts.pixels;
    this.tree = new LiveTree(new TreeReader(parts.desktop, parts.handles), parts.clock);
  }

  note(event: DesktopEvent): void {
    this.#heard = true;
    if (event.event === 'lost') this.tree.wider.forget();
    if (event.event === 'node') this.tree.note(event);
    if (event.event === 'damage' && this.#damage) this.#damage = event.rects.reduce(addDamage, this.#damage);
  }

  /** Another window of its program is watched for a while. Only the tree's events go on. */
  setAside(): void {
    this.#started = false;
    this.#damage = null;
    this.tree.invalidate();
    this.tree.wider.drop();
  }

  /**
   * Catches up with the window, and gives the rectangles whose pixels changed. `standing` is for the first look at a
   * window that was there before: its picture is new only to us, so its tree has nothing to catch up with.
   */
  async refresh(window: WindowInfo, all: WindowInfo[], standing: boolean, progress: Progress): Promise<Rect[]> {
    const { signal } = progress;
    this.#heard = false;
    const isFirst = !this.#started;
    if (isFirst) {
      this.reportsDamage = (await this.#desktop.call('watch', { window: window.id }, { signal })).damage;
      this.#started = true;
    }
    const popups = all.filter(({ kind, pid }) => kind === 'popup' && pid === window.pid);
    if (
      popups.map(({ id }) => id).join() !== this.#popups.map(({ id }) => id).join() ||
      !sameRect(window.bounds, this.window.bounds)
    ) {
      this.tree.invalidate();
      this.#damage = null;
    }
    this.#popups = popups;
    this.window = window;
    const changed = await this.#refreshPicture(progress);
    await this.tree.sync(window, standing ? null : changed, signal);
    // A browser's new window has no page yet to show that it lags.
    if (isFirst && window.kind !== 'normal' && isPrompt(this.expects)) this.tree.caughtUp();
    return changed ?? [];
  }

  /** What the tree says. Its items are shared between calls, and are not to be changed. */
  get described(): Described {
    return this.#describe(this.tree.view, 'view');
  }

  /** Where its open menus and lists are. */
  get popups(): Rect[] {
    return this.#popups.map(({ bounds }) => bounds);
  }

  /** Which signs a change in this window gives. A browser holds its tree's updates back, so they can lag. */
  get expects(): Settling['expects'] {
    const { drafts, outline } = this.described;
    return { tree: drafts.length > 0, pixels: this.reportsDamage, lag: outline.elements.some(({ web }) => web) };
  }

  /** Where the program draws what its tree never speaks of. */
  get canvases(): Rect[] {
    return this.described.drafts.filter(({ item }) => item.role === 'canvas').map(({ item }) => item.bounds);
  }

  /** The boxes that scroll inside a page. */
  get scrollers(): Rect[] {
    return this.described.outline.elements.flatMap(({ web, kind, scrolls, seen }) =>
      web && seen && kind !== 'document' && (scrolls || kind === 'listbox') ? [seen] : [],
    );
  }

  /** Nothing has been heard since the last refresh began. */
  get upToDate(): boolean {
    return !this.#heard;
  }

  async describe(reach: Reach, signal: AbortSignal, rowsSought?: string[]): Promise<Described & Unread> {
    const tree = reach === 'view' ? this.tree.view : await this.tree.everything(this.window, signal, rowsSought);
    const cut =
      reach === 'view' && !tree.truncated
        ? []
        : [...tree.nodes.values()].filter(({ searched }) => tree.truncated || searched);
    const searched = cut[0]?.searched?.filter((word) => cut.every((node) => node.searched?.includes(word)));
    return {
      ...this.#describe(tree, reach),
      unread: cut.reduce((sum, node) => sum + Math.max(0, node.childCount - node.children.length), 0),
      ...(searched && { searched }),
    };
  }

  /** A node carries only the start of a long document. */
  async completeText(item: Item, sought: string[], signal: AbortSignal): Promise<void> {
    if (!item.handle || !item.cut || (item.value === null && sought.length === 0)) return;
    const { text } = await this.#desktop.call('text', { node: item.handle, maxLength: MAX_TEXT }, { signal });
    // A text that fills the message may go on, so no search of it is complete.
    extend(item, text, text.length < MAX_TEXT - 1 ? sought : []);
  }

  #describe(tree: RawTree, reach: Reach): Described {
    const known = this.#described[reach];
    const value = known?.tree === tree ? known.value : describeTree(tree, this.window, reach);
    this.#described[reach] = { tree, value };
    return value;
  }

  async #refreshPicture(progress: Progress): Promise<Rect[] | null> {
    if (!this.captures || this.window.minimized) return null;
    const damage = this.reportsDamage ? this.#damage : null;
    this.#damage = [];
    try {
      return await againIfFailed(() => this.#pixels.refresh(this.window, damage, progress));
    } catch (error) {
      // The picture may have been renewed all the same, and then its changes would never be told.
      this.#damage = null;
      this.tree.invalidate();
      if (!failedWith(error, 'no-screen', 'failed', 'timeout')) throw error;
      if (!failedWith(error, 'no-screen')) this.captureFault = messageOf(error);
      this.captures = false;
      return null;
    }
  }
}
