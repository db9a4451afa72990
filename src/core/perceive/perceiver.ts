import type { Rect, WindowInfo } from '../../../native/protocol.ts';
import type { Progress } from '../ports.ts';
import type { Item, Reach, Snapshot } from './snapshot.ts';

export type OcrMode = 'auto' | 'always' | 'never';

export interface TargetQuery {
  /** An app's name, which must be running. */
  app?: string;
  /** A window's id, as the panel noted it before it opened. An app that the goal names comes first. */
  window?: number;
  /** Can name the app, and tells which scripts OCR should expect. */
  goal?: string;
  /** What a given plan opens. It does not start in an app that it goes to itself, though the goal names that one. */
  opens?: string[];
}

export interface ObserveOptions {
  reach?: Reach;
  ocr?: OcrMode;
  /** With the reach `all`: words to find wherever they stand in a text that is too long to keep whole. */
  sought?: string[];
  /** Likewise, words to find in any row of a list that is too long to read whole. They stand until others are given. */
  rowsSought?: string[];
}

/** BGRA rows of the target window. `bounds` is in screen points, `width` and `height` in pixels. */
export interface Picture {
  bounds: Rect;
  width: number;
  height: number;
  pixels: Uint8Array;
}

export interface SettleOptions {
  deadlineMs?: number;
  /** The move's own result has been read back, so a toolkit's fading frames are not waited for. */
  isReadBack?: boolean;
}

export interface Settled {
  quiet: boolean;
  /** Where the window's pixels have changed since the move began. */
  redrawn?: Rect[];
}

/** Watches one target at a time, from `attach` to `detach`. Detached, it costs nothing and captures nothing. */
export interface Perceiver {
  /** Picks the target; null when no window is open. Throws a `Fault` for an unknown or ignored app. */
  attach(query: TargetQuery, progress: Progress): Promise<WindowInfo | null>;
  /** Every item, unpruned. The target follows the app's new dialogs and windows, and goes back when they close. */
  observe(options: ObserveOptions, progress: Progress): Promise<Snapshot>;
  /** Call just before a move. The function it returns waits until what the move set off has gone quiet. */
  expectChange(): (progress: Progress, options?: SettleOptions) => Promise<Settled>;
  /** The focus was taken from the last move, so the target does not follow it to another app. */
  stayOnTarget(): void;
  /** Reads an item again just before it is acted on: where it is now, or null if it or its pixels are gone. */
  recheck(item: Item, progress: Progress): Promise<Item | null>;
  /** The target as last observed, in a buffer that the caller may keep; null when the screen cannot be captured. */
  picture(progress: Progress): Promise<Picture | null>;
  /** Ends a caller's turn and goes on listening, so that the next one reads only what has changed. Nothing is captured. */
  standBy(): void;
  detach(): Promise<void>;
}
