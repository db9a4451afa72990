import type { WindowInfo } from '../../../native/protocol.ts';
import type { Clock, Desktop, DesktopEvent, Progress } from '../ports.ts';
import type { Settings } from '../settings.ts';
import { Activity } from './activity.ts';
import { Assembler, noContents } from './assemble.ts';
import { explain, failedWith, noAccessibility, noScreenNotice } from './faults.ts';
import { inView } from './items/draft.ts';
import { ocrLanguages } from './merge/languages.ts';
import type { ObserveOptions, Perceiver, Picture, TargetQuery } from './perceiver.ts';
import type { PixelReader } from './pixels/pixel-reader.ts';
import { blankSecrets, findAgain } from './recheck.ts';
import { settle } from './settle.ts';
import type { Item, Snapshot } from './snapshot.ts';
import { candidateWindows, chooseTarget, type OwnProcesses } from './target/choice.ts';
import { Trail } from './target/trail.ts';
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

export class LivePerceiver implements Perceiver {
  readonly #parts: PerceiverParts;
  readonly #handles: Handles;
  readonly #assembler: Assembler;
  readonly #noticed = new Set<string>();
  #activity = new Activity();
  #unsubscribe: (() => void) | null = null;
  #trail: Trail | null = null;
  #watch: Watch | null = null;
  #others: WindowInfo[] = [];
  #goal = '';
  #captures = true;
  #last: { options: ObserveOptions; items: Item[] } = { options: {}, items: [] };

  constructor(parts: PerceiverParts) {
    this.#parts = parts;
    this.#handles = new Handles(parts.desktop);
    this.#assembler = new Assembler(parts.pixels, parts.clock);
  }

  attach(query: TargetQuery, progress: Progress): Promise<WindowInfo | null> {
    const { desktop, own, settings } = this.#parts;
    const { signal } = progress;
    return this.#reading(async () => {
      const { windows } = await desktop.call('windows', {}, { signal });
      const grants = await desktop.call('permissions', {}, { signal });
      if (grants.accessibility === 'denied') throw noAccessibility(desktop.platform);
      const target = chooseTarget(query, windows, own(), settings());
      this.#captures = grants.screen !== 'denied';
      this.#goal = query.goal ?? this.#goal;
      this.#trail = new Trail(target, windows);
      this.#unsubscribe ??= desktop.subscribe((event) => this.#note(event));
      return target;
    });
  }

  async observe(options: ObserveOptions, progress: Progress): Promise<Snapshot> {
    if (!this.#trail) await this.attach({}, progress);
    const snapshot = await this.#reading(() => this.#snapshot(options, progress));
    this.#last = { options, items: snapshot.items };
    await this.#handles.sweep(() => this.#watch?.tree.held() ?? new Set()).catch(ignoreHelperLoss);
    return snapshot;
  }

  expectChange(): (progress: Progress, deadlineMs?: number) => Promise<{ quiet: boolean }> {
    const { clock } = this.#parts;
    const began = clock.now();
    const activity = this.#activity;
    const watch = this.#watch;
    const expects = { tree: (watch?.described.drafts.length ?? 0) > 0, pixels: watch?.reportsDamage === true };
    activity.begin();
    this.#trail?.noteMove(began);
    return (progress, deadlineMs) => {
      const look = async () => ({
        loading: (await this.#reading(() => this.#look(progress)))?.described.loading ?? false,
      });
      return settle({ clock, activity, began, expects, look }, progress, deadlineMs).finally(() =>
        this.#trail?.noteSettled(clock.now()),
      );
    };
  }

  recheck(item: Item, progress: Progress): Promise<Item | null> {
    const before = this.#watch?.window.id;
    const options: ObserveOptions = {
      reach: inView(item) ? 'view' : 'all',
      ocr: item.source === 'ax' ? 'never' : this.#last.options.ocr,
    };
    return this.#reading(async () => {
      if (item.handle) this.#watch?.tree.note({ event: 'node', handle: item.handle, change: 'state' });
      // What a vision model named is known only by its pixels.
      if (item.source === 'vision') return this.#stillDrawn(item, progress);
      const { target, items } = await this.#snapshot(options, progress);
      return target && (before ?? target.id) === target.id ? findAgain(item, items) : null;
    });
  }

  async picture(_progress: Progress): Promise<Picture | null> {
    const picture = this.#watch?.captures ? await this.#parts.pixels.picture() : null;
    return picture && blankSecrets(picture, this.#last.items);
  }

  async detach(): Promise<void> {
    this.#unsubscribe?.();
    this.#unsubscribe = null;
    this.#trail = null;
    this.#goal = '';
    this.#last = { options: {}, items: [] };
    this.#activity = new Activity();
    this.#noticed.clear();
    await Promise.all([this.#unwatch(), this.#handles.releaseAll()]).catch(ignoreHelperLoss);
  }

  async #snapshot(options: ObserveOptions, outer: Progress): Promise<Snapshot> {
    const progress = { ...outer, notice: (text: string) => this.#noticeOnce(text, outer) };
    const watch = await this.#look(progress);
    if (watch && !watch.captures) progress.notice(noScreenNotice(this.#parts.desktop.platform));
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
    const { desktop, pixels, clock, own, settings } = this.#parts;
    const { windows } = await desktop.call('windows', {}, { signal: progress.signal });
    const candidates = candidateWindows(windows, own(), settings());
    const target = this.#trail?.follow(windows, candidates, clock.now()) ?? null;
    this.#others = candidates.filter(({ id }) => id !== target?.id);
    if (!target) {
      await this.#unwatch();
      return null;
    }
    const known = this.#watch?.window.id === target.id ? this.#watch : null;
    const watch = known ?? new Watch(target, { desktop, pixels, handles: this.#handles }, this.#captures);
    this.#watch = watch;
    const changed = await watch.refresh(target, windows, progress);
    if (!known) this.#activity.windows(clock.now());
    else if (!watch.reportsDamage) this.#activity.pixels(changed, clock.now());
    return watch;
  }

  async #unwatch(): Promise<void> {
    if (!this.#watch) return;
    this.#watch = null;
    this.#parts.pixels.forget();
    await this.#parts.desktop.call('watch', { window: null });
  }

  #note(event: DesktopEvent): void {
    const now = this.#parts.clock.now();
    this.#watch?.note(event);
    if (event.event === 'node') this.#activity.node(event.handle, now);
    else if (event.event === 'damage') this.#activity.pixels(event.rects, now);
    else if (event.event === 'windows') this.#activity.windows(now);
    else if (event.event === 'lost') this.#watch?.tree.invalidate();
    else if (event.event === 'restarted') {
      this.#watch = null;
      this.#handles.forget();
    }
  }

  async #reading<T>(read: () => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await read();
      } catch (error) {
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
