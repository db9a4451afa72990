/** Watches the user do a job once. See docs/routines.md. */

import { HelperError, type WindowInfo } from '../../../native/protocol.ts';
import { focusedItem, isField, isSecret } from '../act/items.ts';
import { Fault } from '../errors.ts';
import { area, contains } from '../geometry.ts';
import type { ObserveOptions, Perceiver } from '../perceive/perceiver.ts';
import type { Frame, Input, KeyInput } from '../planners/demonstration/demonstration.ts';
import type { Clock, Desktop, DesktopEvent, Progress } from '../ports.ts';
import { MASK } from '../secrets/mask.ts';

const LONGEST_SHOWING = { minutes: 15, inputs: 10_000 };
/** OCR can take long enough to miss a menu, so it waits until the user and the window have been still for this long. */
const STILL_MS = 120;
/** Leaves the program time to draw, however fast its events come. */
const BETWEEN_LOOKS_MS = 30;
/** Some changes come with no event, so each input is followed by looks at these times. */
const LOOKS_AFTER_MS = [150, 450, 1000];
/** In square points. */
const CARET_AREA = 2000;
const LAST_RESULT_MS = 400;

export interface TeachingParts {
  desktop: Desktop;
  clock: Clock;
  perceiver: Pick<Perceiver, 'attach'>;
  screen: Pick<Perceiver, 'observe'>;
  /** Not Farthing, the calling terminal or an ignored app. */
  isWatched(window: WindowInfo): boolean;
  /** Farthing's own, which no other window gets. */
  hotkeys: string[];
}

function isChord(keys: string, { key, modifiers }: KeyInput): boolean {
  const names = [...modifiers, key === ' ' ? 'space' : key].map((name) => name.toLowerCase());
  const own = keys
    .toLowerCase()
    .replace('ctrl', 'control')
    .replace(/cmd|command|super/, 'meta')
    .split('+');
  return own.sort().join() === names.sort().join();
}

export class Teaching {
  readonly frames: Frame[] = [];
  readonly inputs: Input[] = [];
  readonly #parts: TeachingParts;
  readonly #progress: Progress;
  /** From the helper's clock to ours. */
  #offset = 0;
  #isOver = false;
  #isStale = false;
  /** No look since the last change has read the pixels. */
  #isUnread = false;
  /** The window last seen to have the focus is not watched. */
  #isAway = false;
  #lastWindows: WindowInfo[] = [];
  #changedAt = 0;
  #due: number[] = [];
  #sorting: Promise<void> = Promise.resolve();
  #failure: Fault | undefined;
  #unsubscribe = () => {};

  constructor(parts: TeachingParts, progress: Progress) {
    this.#parts = parts;
    this.#progress = progress;
  }

  /** Resolves once nothing that the user does will be missed. */
  async start(): Promise<void> {
    const { desktop, clock } = this.#parts;
    await this.#look('all');
    this.#unsubscribe = desktop.subscribe((event) => this.#hear(event));
    await this.#windows();
    const asked = clock.now();
    const { now } = await desktop.call('recordInput', { on: true });
    this.#offset = (asked + clock.now()) / 2 - now;
  }

  /** Looks whenever something has changed, until `finish`. `heard` is told of each new look. */
  async watch(heard: () => void): Promise<void> {
    const { clock } = this.#parts;
    const deadline = clock.now() + LONGEST_SHOWING.minutes * 60_000;
    while (!this.#isOver) {
      if (this.#failure) throw this.#failure;
      if (clock.now() > deadline || this.inputs.length > LONGEST_SHOWING.inputs)
        throw new Fault(
          'refused',
          `A job can be shown for ${LONGEST_SHOWING.minutes} minutes and ${LONGEST_SHOWING.inputs.toLocaleString('en-US')} keys: show it in parts.`,
        );
      const now = clock.now();
      if (this.#isStale || this.#due.some((time) => time <= now)) {
        [this.#isStale, this.#due] = [false, this.#due.filter((time) => time > now)];
        await this.#look('view', 'never');
        this.#isUnread = true;
        heard();
      } else if (this.#isUnread && now - Math.max(this.inputs.at(-1)?.time ?? 0, this.#changedAt) > STILL_MS) {
        this.#isUnread = false;
        await this.#look('view', 'auto');
      }
      await clock.sleep(BETWEEN_LOOKS_MS, this.#progress.signal);
    }
    await this.stop();
    await clock.sleep(
      Math.max(0, (this.inputs.at(-1)?.time ?? 0) + LAST_RESULT_MS - clock.now()),
      this.#progress.signal,
    );
    await this.#look('view');
    await this.#look('all');
  }

  finish(): void {
    this.#isOver = true;
  }

  async stop(): Promise<void> {
    // A helper that is gone records nothing.
    await this.#parts.desktop.call('recordInput', { on: false }).catch(() => {});
    this.#unsubscribe();
    await this.#sorting;
  }

  #hear(event: DesktopEvent): void {
    if (event.event === 'lost' || event.event === 'restarted')
      this.#failure = new Fault('not-ready', 'The desktop could not be watched all the way through: show it again.');
    // A page that scrolls tells of it only by its pixels.
    const isRedrawn = event.event === 'damage' && event.rects.some((rect) => area(rect) > CARET_AREA);
    if (event.event === 'node' || event.event === 'windows' || isRedrawn)
      [this.#isStale, this.#changedAt] = [true, this.#parts.clock.now()];
    if (event.event === 'windows') void this.#windows();
    if (event.event !== 'key' && event.event !== 'button') return;
    const input = { ...event, time: event.time + this.#offset };
    this.#due = LOOKS_AFTER_MS.map((ms) => input.time + ms);
    // Which window took it is asked at once, and the answers are waited for in order. The focus may move before the
    // answer comes, so a key counts only if a watched window had the focus before it as well.
    if (input.event === 'key' && this.#isAway) return;
    const [before, windows] = [this.#lastWindows, this.#windows()];
    this.#sorting = this.#sorting.then(async () => this.#sort(input, before, await windows));
  }

  async #windows(): Promise<WindowInfo[]> {
    const { windows } = await this.#parts.desktop.call('windows', {}).catch(() => ({ windows: [] }));
    this.#lastWindows = windows;
    const front = windows.find(({ focused }) => focused);
    if (front) this.#isAway = !this.#parts.isWatched(front);
    return windows;
  }

  #sort(input: Input, before: WindowInfo[], windows: WindowInfo[]): void {
    const last = this.inputs.at(-1);
    if (input.event === 'button' && !input.down) {
      if (last?.event === 'button' && last.down) this.inputs.push(input);
      return;
    }
    if (input.event === 'key' && this.#parts.hotkeys.some((keys) => isChord(keys, input))) return;
    const takes = (window: WindowInfo) =>
      input.event === 'key'
        ? window.focused
        : !window.minimized && window.kind !== 'tooltip' && contains(window.bounds, input.at);
    // A click, Enter or Esc can close its window before the answer comes, and then is not for the one behind.
    const earlier = input.event === 'button' || /^(?:Enter|Escape)$/.test(input.key) ? before.find(takes) : undefined;
    const window = earlier && !windows.some(({ id }) => id === earlier.id) ? earlier : windows.find(takes);
    if (window ? !this.#parts.isWatched(window) : windows.length === 0) return;
    const frame = this.frames.at(-1);
    const focus = frame && focusedItem(frame.snapshot);
    const isHidden = input.event === 'key' && focus && isSecret(focus) && [...input.key].length === 1;
    const taken = { ...input, ...(/^(?:normal|dialog)$/.test(window?.kind ?? '') && { window: window?.id }) };
    this.inputs.push(isHidden && taken.event === 'key' ? { ...taken, key: MASK.charAt(0) } : taken);
  }

  async #look(reach: ObserveOptions['reach'], ocr: ObserveOptions['ocr'] = 'auto'): Promise<void> {
    const { desktop, clock, perceiver, screen, isWatched } = this.#parts;
    const progress = this.#progress;
    const began = clock.now();
    const last = this.frames.at(-1)?.snapshot;
    try {
      const windows = await this.#windows();
      const front = windows.find((one) => one.focused && /^(?:normal|dialog)$/.test(one.kind) && isWatched(one));
      const isThere = windows.some(({ id }) => id === last?.target?.id);
      if (!isThere || (front && front.id !== last?.target?.id))
        await perceiver.attach(
          { window: (front ?? windows.find((one) => one.kind === 'normal' && isWatched(one)))?.id },
          progress,
        );
      const snapshot = await screen.observe({ reach, ocr }, progress);
      const ended = clock.now();
      const focus = focusedItem(snapshot);
      const node = focus && isField(focus) && !isSecret(focus) && focus.handle;
      const caret = node ? (await desktop.call('selection', { node }).catch(() => null))?.range?.start : undefined;
      this.#keep({ began, ended, snapshot, caret, hasPixels: ocr === 'auto' });
    } catch (error) {
      // A window may close, or be busy, in the middle of a look. The next one shows what took its place.
      const isPassing = error instanceof HelperError || (error instanceof Fault && error.kind !== 'usage');
      if (!isPassing || !last) throw error;
      this.#isStale = true;
    }
  }

  /** Between two inputs only the first look and the last few say anything. */
  #keep(frame: Frame): void {
    const since = this.inputs.at(-1)?.time ?? this.frames[0]?.ended ?? 0;
    const [, ...later] = this.frames.filter(({ began }) => began > since);
    const spare = later.slice(0, -2).find((one) => one !== later.findLast(({ hasPixels }) => hasPixels));
    if (spare) this.frames.splice(this.frames.indexOf(spare), 1);
    this.frames.push(frame);
  }
}
