import type { Rect, WindowInfo } from '../../../native/protocol.ts';
import type { Clock, Desktop, DesktopEvent, Progress } from '../ports.ts';
import type { Settings } from '../settings.ts';
import { Activity } from './activity.ts';
import { Assembler, noContents } from './assemble.ts';
import { explain, failedWith, noAccessibility, noScreenNotice } from './faults.ts';
import { inView } from './items/draft.ts';
import { ocrLanguages } from './merge/languages.ts';
import type { ObserveOptions, Perceiver, Picture, Settled, SettleOptions, TargetQuery } from './perceiver.ts';
import type { PixelReader } from './pixels/pixel-reader.ts';
import { findAgain } from './recheck.ts';
import { settle } from './settle.ts';
import type { Item, Snapshot } from './snapshot.ts';
import { candidateWindows, chooseTarget, type OwnProcesses } from './target/choice.ts';
import { requireOnThisSpace } from './target/spaces.ts';
import { Trail } from './target/trail.ts';
import { WindowList } from './target/window-list.ts';
import { Handles } from './tree/handles.ts';
import { Watch } from './watch.ts';

export interface PerceiverParts {
  desktop: Desktop;
  clock: Clock;
  pixels: PixelReader;
  settings(): Settings;
  own(): OwnProcesses;
}

/** A window can close, or the helper be replaced, in the middle of a read. Reading again is safe. */
const READ_ATTEMPTS = 3;
/** Settling ends with a look, which serves the snapshot that follows at once unless something was heard in between. */
const LOOK_LASTS_MS = 20;
const MOST_SET_ASIDE = 3;

/** The next program to start can get the same id. */
const isSameWindow = (a: WindowInfo, b: WindowInfo) => a.id === b.id && a.pid === b.pid;

export class LivePerceiver implements Perceiver {
  readonly #parts: PerceiverParts;
  readonly #handles: Handles;
  readonly #assembler: Assembler;
  readonly #windows: WindowList;
  readonly #noticed = new Set<string>();
  #activity = new Activity();
  #unsubscribe: (() => void) | null = null;
  #trail: Trail | null = null;
  #watch: Watch | null = null;
  /** The program's windows that were watched before it, such as a dialog's owner, whose menus are still known. */
  #setAside: Watch[] = [];
  #others: WindowInfo[] = [];
  /** The window that `attach` chose, until the first look. */
  #attachedTo: number | undefined;
  #goal = '';
  #captures = true;
  #settledAt: number | null = null;
  #takeovers = 0;
  #redrawn: Rect[] | null = null;
  #lastOcr: ObserveOptions['ocr'];

  constructor(parts: PerceiverParts) {
    this.#parts = parts;
    this.#handles = new Handles(parts.desktop);
    this.#windows = new WindowList(parts.desktop, parts.clock);
    this.#assembler = new Assembler(parts.pixels, parts.clock);
  }

  attach(query: TargetQuery, progress: Progress): Promise<WindowInfo | null> {
    const { desktop, own, settings } = this.#parts;
    const { signal } = progress;
    return this.#reading(async () => {
      this.#windows.doubt();
      const [windows, grants] = await Promise.all([
        this.#windows.get(this.#watch?.reportsDamage === true, signal),
        desktop.call('permissions', { grantsOnly: true }, { signal }),
      ]);
      if (grants.accessibility === 'denied') throw noAccessibility(desktop.platform);
      if (desktop.platform === 'darwin' && query.app) await requireOnThisSpace(desktop, query.app, windows, signal);
      const target = chooseTarget(query, windows, own(), settings());
      this.#captures = grants.screen !== 'denied';
      // A capture that failed is tried again for each caller.
      if (!this.#trail && !(this.#captures && this.#watch?.captures)) await this.#unwatch();
      if (!this.#trail) for (const watch of [this.#watch, ...this.#setAside]) watch?.tree.passOn();
      this.#goal = query.goal ?? this.#goal;
      this.#settledAt = null;
      this.#attachedTo = target?.id;
      this.#trail = new Trail(target, windows);
      this.#unsubscribe ??= desktop.subscribe((event) => this.#note(event));
      return target;
    });
  }

  async observe(options: ObserveOptions, progress: Progress): Promise<Snapshot> {
    if (!this.#trail) await this.attach({}, progress);
    const snapshot = await this.#reading(() => this.#snapshot(options, progress));
    this.#lastOcr = options.ocr;
    const held = () => [this.#watch, ...this.#setAside].flatMap((watch) => [...(watch?.tree.held() ?? [])]);
    await this.#handles.sweep(held).catch(ignoreHelperLoss);
    return snapshot;
  }

  expectChange(): (progress: Progress, options?: SettleOptions) => Promise<Settled> {
    const { clock } = this.#parts;
    const began = clock.now();
    const activity = this.#activity;
    const watch = this.#watch;
    const expects = watch?.expects ?? { tree: false, pixels: false, lag: false };
    const open = [watch?.window, ...this.#others].map((window) => window?.id);
    this.#settledAt = null;
    activity.begin(watch?.canvases, watch?.scrollers);
    this.#trail?.noteMove(began);
    const redrawn: Rect[] = [];
    this.#redrawn = redrawn;
    return async (progress, options) => {
      const look = async () => {
        const now = await this.#reading(() => this.#look(progress));
        const isNewDialog = now && !open.includes(now.window.id) && now.window.kind === 'dialog';
        const opened = isNewDialog && now.canvases.length === 0 ? now.expects : undefined;
        return { loading: now?.described.loading ?? false, opened };
      };
      try {
        const settled = await settle({ clock, activity, began, expects, look }, progress, options);
        if (settled.quiet && this.#watch?.upToDate) this.#settledAt = clock.now();
        return { ...settled, redrawn };
      } finally {
        this.#redrawn = null;
        this.#trail?.noteSettled(clock.now());
      }
    };
  }

  stayOnTarget(): void {
    this.#trail?.forgetMove();
  }

  recheck(item: Item, progress: Progress): Promise<Item | null> {
    const before = this.#watch?.window.id;
    const options: ObserveOptions = {
      reach: inView(item) ? 'view' : 'all',
      ocr: item.source === 'ax' ? 'never' : this.#lastOcr,
    };
    return this.#reading(async () => {
      this.#doubtAll();
      if (item.handle) this.#watch?.tree.note({ event: 'node', handle: item.handle, change: 'state' });
      // What a vision model named is known only by its pixels.
      if (item.source === 'vision') return this.#stillDrawn(item, progress);
      const { target, items } = await this.#snapshot(options, progress);
      if (!target || (before ?? target.id) !== target.id) return null;
      const found = findAgain(item, items);
      if (found || options.reach === 'all' || !items.some(({ handle }) => handle && handle === item.handle))
        return found;
      // Its id may come from a wider look, in which its row held more.
      return findAgain(item, (await this.#snapshot({ ...options, reach: 'all' }, progress)).items);
    });
  }

  async picture(_progress: Progress): Promise<Picture | null> {
    return this.#watch?.captures ? this.#parts.pixels.picture() : null;
  }

  standBy(): void {
    this.#trail = null;
    this.#goal = '';
    this.#lastOcr = undefined;
    this.#activity = new Activity();
    this.#noticed.clear();
  }

  async detach(): Promise<void> {
    this.standBy();
    this.#unsubscribe?.();
    this.#unsubscribe = null;
    await Promise.all([this.#unwatch(), this.#handles.releaseAll()]).catch(ignoreHelperLoss);
  }

  async #snapshot(options: ObserveOptions, outer: Progress): Promise<Snapshot> {
    const progress = { ...outer, notice: (text: string) => this.#noticeOnce(text, outer) };
    const justLooked = this.#settledAt !== null && this.#parts.clock.now() - this.#settledAt < LOOK_LASTS_MS;
    this.#settledAt = null;
    const watch = justLooked ? this.#watch : await this.#look(progress);
    if (watch?.captureFault)
      progress.notice(
        `The window could not be captured, so only its accessibility tree is read. ${watch.captureFault}`,
      );
    else if (watch && !watch.captures) progress.notice(noScreenNotice(this.#parts.desktop.platform));
    const languages = ocrLanguages(this.#goal, this.#parts.settings().ocrLanguages);
    const contents = watch
      ? await this.#assembler.contents(watch, { ...options, goal: this.#goal, languages }, progress)
      : noContents();
    const target = watch?.window ?? null;
    return {
      app: target?.app ?? '',
      window: target?.title ?? '',
      target,
      others: this.#others,
      reach: options.reach ?? 'view',
      ...contents,
    };
  }

  async #stillDrawn(item: Item, progress: Progress): Promise<Item | null> {
    const before = this.#watch?.window;
    const now = (await this.#look(progress))?.window;
    if (!now || now.id !== before?.id || !(await this.#parts.pixels.stillThere(now, item.bounds, progress)))
      return null;
    const { x, y } = item.bounds;
    return {
      ...item,
      bounds: { ...item.bounds, x: x + now.bounds.x - before.bounds.x, y: y + now.bounds.y - before.bounds.y },
    };
  }

  /** Follows the target, and brings its tree and picture up to date. */
  async #look(progress: Progress): Promise<Watch | null> {
    const { clock, own, settings } = this.#parts;
    const windows = await this.#windows.get(this.#watch?.reportsDamage === true, progress.signal);
    const candidates = candidateWindows(windows, own(), settings());
    // A window that the user brought up during a pause is theirs.
    if ((progress.takeovers ?? 0) > this.#takeovers) this.stayOnTarget();
    this.#takeovers = progress.takeovers ?? 0;
    const target = this.#trail?.follow(windows, candidates, clock.now()) ?? null;
    this.#others = candidates.filter(({ id }) => id !== target?.id);
    if (!target) {
      await this.#unwatch();
      return null;
    }
    const known = this.#watch && isSameWindow(this.#watch.window, target);
    const watch = (known && this.#watch) || this.#turnTo(target);
    if (!known) this.#windows.doubt();
    const standing = !known && target.id === this.#attachedTo;
    this.#attachedTo = undefined;
    this.#watch = watch;
    const changed = await watch.refresh(target, windows, standing, progress);
    if (known) this.#redrawn?.push(...changed);
    if (!known) this.#activity.windows(clock.now());
    else if (!watch.reportsDamage) this.#activity.pixels(changed, clock.now());
    return watch;
  }

  /** The helper hears only one program, so another's windows are not kept. */
  #turnTo(target: WindowInfo): Watch {
    const { desktop, pixels, clock } = this.#parts;
    this.#watch?.setAside();
    const kept = [this.#watch ?? [], this.#setAside].flat().filter(({ window }) => window.pid === target.pid);
    const earlier = kept.find(({ window, captures }) => captures && isSameWindow(window, target));
    this.#setAside = kept
      .filter(({ window }) => window.id !== target.id && window.kind === 'normal')
      .slice(0, MOST_SET_ASIDE);
    return earlier ?? new Watch(target, { desktop, pixels, clock, handles: this.#handles }, this.#captures);
  }

  async #unwatch(): Promise<void> {
    this.#setAside = [];
    if (!this.#watch) return;
    this.#watch = null;
    this.#parts.pixels.forget();
    await this.#parts.desktop.call('watch', { window: null });
  }

  #note(event: DesktopEvent): void {
    const now = this.#parts.clock.now();
    this.#settledAt = null;
    if (event.event !== 'node' && event.event !== 'damage') this.#windows.doubt();
    for (const watch of [this.#watch, ...this.#setAside]) watch?.note(event);
    // Between callers there is no run to tell, and a new display would know nothing of the watch.
    if (event.event === 'restarted' || (event.event === 'lost' && !this.#trail))
      [this.#watch, this.#setAside] = [null, []];
    if (event.event === 'restarted') this.#handles.forget();
    if (event.event === 'lost') this.#watch?.tree.invalidate();
    // What the user does between callers is nothing that runs by itself.
    if (!this.#trail) return;
    if (event.event === 'node') this.#activity.node(event.handle, now, event.change);
    else if (event.event === 'damage') this.#activity.pixels(event.rects, now);
    else if (event.event === 'windows') this.#activity.windows(now);
  }

  #doubtAll(): void {
    this.#settledAt = null;
    this.#windows.doubt();
  }

  async #reading<T>(read: () => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await read();
      } catch (error) {
        this.#doubtAll();
        if (attempt < READ_ATTEMPTS && failedWith(error, 'gone', 'helper-died')) continue;
        throw explain(error, this.#parts.desktop.platform, this.#watch?.window.app);
      }
    }
  }

  #noticeOnce(text: string, progress: Progress): void {
    if (!this.#noticed.has(text)) progress.notice(text);
    this.#noticed.add(text);
  }
}

/** A helper or display that has gone holds nothing more to give back. */
function ignoreHelperLoss(error: unknown): void {
  if (!failedWith(error, 'helper-died', 'no-display', 'no-accessibility', 'timeout', 'gone')) throw error;
}
