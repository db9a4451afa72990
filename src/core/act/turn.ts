import {
  HelperError,
  type Method,
  type Params,
  type RawNode,
  type Rect,
  type Result,
  type WindowInfo,
} from '../../../native/protocol.ts';
import type { ObserveOptions, Perceiver } from '../perceive/perceiver.ts';
import type { Item, Snapshot } from '../perceive/snapshot.ts';
import type { Clock, Desktop, Progress } from '../ports.ts';
import type { Settings } from '../settings.ts';
import type { ActContext, Acted } from './actor.ts';
import type { Harm } from './guard/harm.ts';
import type { Memory } from './memory.ts';
import type { Layer } from './move.ts';
import { Interrupted, nameOf, Refused } from './refused.ts';
import type { Scripts } from './scripts.ts';

export interface ActorParts {
  desktop: Desktop;
  perceiver: Perceiver;
  clock: Clock;
  settings: () => Settings;
  scripts?: Scripts;
}

/** What a verb knows of its result, beyond what a look at the screen shows. */
export interface Outcome {
  verified?: boolean;
  /** All was already as asked, whatever it took to find that out. */
  already?: boolean;
  changes?: string[];
  /** Why it is not verified, with what is left. */
  reason?: string;
  output?: string;
}

/** How long a busy app may take to show what a move did. Only a move that fails waits this long. */
export const SHOWS_WITHIN_MS = 2500;
/** Polls start quick, for the usual app, and slow down, so that they do not starve a slow one. */
const POLL_MS = { first: 4, longest: 120 };
/** Enough for a list of every country or time zone. */
const READ_BUDGET = { scope: 'all', maxNodes: 3000, budgetMs: 3000 } as const;

/** One move in progress. Every call that it makes carries the stop signal, and every input passes a checkpoint. */
export class Turn {
  readonly parts: ActorParts;
  readonly context: ActContext;
  readonly progress: Progress;
  readonly memory: Memory;
  /** The screen as last seen. */
  snapshot: Snapshot;
  layer: Layer = 'ax';
  /** Whether anything was done to the desktop. */
  touched = false;
  /** What the user agreed to during this move. */
  confirmed: Harm | null = null;
  /** The window that had the keyboard until this move took it. */
  borrowedFrom: WindowInfo | null = null;
  /** Where the window's pixels changed while the move settled. */
  readonly redrawn: Rect[] = [];
  /** `user` is the wait for a confirmation or the end of a pause, which counts toward nothing. */
  readonly ms = { settle: 0, perceive: 0, user: 0 };
  readonly #read: Pick<Snapshot, 'ocr' | 'ocrRegions'> = { ocr: { seconds: 0, fraction: 0, rects: 0 }, ocrRegions: [] };
  readonly #started: number;
  #isReadBack = false;
  #settle: ReturnType<Perceiver['expectChange']> | null = null;

  constructor(parts: ActorParts, before: Snapshot, context: ActContext, progress: Progress, memory: Memory) {
    this.parts = parts;
    this.snapshot = before;
    this.context = context;
    this.progress = progress;
    this.memory = memory;
    this.#started = parts.clock.now();
    memory.noteTakeovers(progress.takeovers);
  }

  get window(): WindowInfo {
    if (this.snapshot.target) return this.snapshot.target;
    throw new Refused('stale', 'No window is open to act on: open an app first.');
  }

  /** Asks the helper something that changes nothing. */
  ask<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    return this.parts.desktop.call(method, params, { signal: this.progress.signal });
  }

  /** Sends input or an element action, once. `check` is the last look before it goes. */
  async send<M extends Method>(method: M, params: Params<M>, check?: () => Promise<void>): Promise<Result<M>> {
    if (check) {
      await this.checkpoint();
      await check();
    }
    await this.begin();
    return this.ask(method, params);
  }

  /** Waits out a pause, and tells whether there has been one since the last call. */
  async wasPaused(): Promise<boolean> {
    await this.timed('user', () => this.progress.checkpoint());
    return this.memory.noteTakeovers(this.progress.takeovers);
  }

  /** A place to click or a caret found before a pause is never used after it. */
  async checkpoint(): Promise<void> {
    if (await this.wasPaused()) throw new Interrupted();
  }

  /** Call just before anything that changes the desktop. */
  async begin(): Promise<void> {
    await this.checkpoint();
    this.touched = true;
    this.#isReadBack = false;
    this.#settle = this.parts.perceiver.expectChange();
  }

  /** All that was sent so far has been seen in its field. */
  noteReadBack(): void {
    this.#isReadBack = true;
  }

  /** Waits for what was sent to take effect, and reads the screen. */
  async look(options: ObserveOptions = {}): Promise<Snapshot> {
    const settle = this.#settle;
    this.#settle = null;
    if (settle)
      this.redrawn.push(
        ...((await this.timed('settle', () => settle(this.progress, { isReadBack: this.#isReadBack }))).redrawn ?? []),
      );
    const { perceiver } = this.parts;
    const wanted = { ...this.context.observe, ...options };
    this.snapshot = await this.timed('perceive', () => perceiver.observe(wanted, this.progress));
    const { ocr, ocrRegions } = this.#read;
    ocr.seconds += this.snapshot.ocr.seconds;
    ocr.rects += this.snapshot.ocr.rects;
    ocr.fraction = Math.min(1, ocr.fraction + this.snapshot.ocr.fraction);
    ocrRegions.push(...this.snapshot.ocrRegions);
    return this.snapshot;
  }

  /** The screen, read again only if something was sent since the last look. */
  async settled(): Promise<Snapshot> {
    return this.#settle ? this.look() : this.snapshot;
  }

  /** Repeats a probe until it finds something, or gives undefined at the deadline. */
  async until<T>(
    probe: () => Promise<T | null | undefined | false>,
    withinMs = SHOWS_WITHIN_MS,
  ): Promise<T | undefined> {
    const { clock } = this.parts;
    const deadline = clock.now() + withinMs;
    for (let pause = POLL_MS.first; ; pause = Math.min(pause * 2, POLL_MS.longest)) {
      const late = clock.now() >= deadline;
      const found = await probe();
      if (found !== null && found !== undefined && found !== false) return found;
      if (late) return undefined;
      await this.timed('settle', () => clock.sleep(pause, this.progress.signal));
    }
  }

  /** Looks until the screen shows something. */
  seen<T>(find: (snapshot: Snapshot) => T | null | undefined | false, withinMs?: number): Promise<T | undefined> {
    return this.until(async () => find(await this.look()), withinMs);
  }

  recheck(item: Item): Promise<Item | null> {
    return this.timed('perceive', () => this.parts.perceiver.recheck(item, this.progress));
  }

  /** The item as it is now. */
  async fresh(item: Item): Promise<Item> {
    const now = await this.recheck(item);
    if (now) return now;
    throw new Refused('stale', `The ${nameOf(item)} is no longer on the screen: observe again.`);
  }

  /** An element read anew, first in the list, with all under it when `deep`. Empty when it is gone. */
  async nodes(handle: string | undefined, deep: boolean): Promise<RawNode[]> {
    if (handle === undefined) return [];
    try {
      return (await this.ask('nodes', { ...READ_BUDGET, handles: [handle], deep })).nodes;
    } catch (error) {
      if (error instanceof HelperError && error.code === 'gone') return [];
      throw error;
    }
  }

  async node(handle: string | null | undefined): Promise<RawNode | undefined> {
    return (await this.nodes(handle ?? undefined, false))[0];
  }

  async timed<T>(phase: keyof Turn['ms'], work: () => Promise<T>): Promise<T> {
    const start = this.parts.clock.now();
    try {
      return await work();
    } finally {
      this.ms[phase] += this.parts.clock.now() - start;
    }
  }

  finish(effect: Acted['effect']): Acted {
    const { settle, perceive, user } = this.ms;
    const act = Math.max(0, this.parts.clock.now() - this.#started - settle - perceive - user);
    return { effect, layer: this.layer, after: { ...this.snapshot, ...this.#read }, ms: { act, settle, perceive } };
  }
}
