import type { Rect, WindowInfo } from '../../../../native/protocol.ts';
import type { Progress } from '../../ports.ts';
import type { Picture } from '../perceiver.ts';
import type { OcrCost } from '../snapshot.ts';
import type { ToggleState } from './toggles.ts';

/** One label or line of text, in screen points. Neighbouring labels are separate lines. */
export interface TextLine {
  text: string;
  confidence: number;
  bounds: Rect;
  /** The drawn box that holds just this text, as around a button or a field. */
  box?: Rect;
  /** A row of dots or stars, as in a password field. Its text is empty. */
  masked?: boolean;
  /** Of text in a box, against the window's other text: `grey` as a placeholder is, `faded` as a disabled button's is. */
  shade?: 'grey' | 'faded';
}

/** Ink that is not writing: an icon, or a figure on a canvas. */
export interface Shape {
  bounds: Rect;
  /** Of its pixels, and the same wherever it is drawn. */
  hash: string;
}

/** A switch, or a tick box or radio button that is on. Those that are off are empty boxes. */
export interface Toggle extends ToggleState {
  bounds: Rect;
}

export interface ReadRequest {
  /** What the tree already explains, or what must never be read. Nothing in these is recognised. */
  explained: Rect[];
  languages: string[];
}

export interface Reading {
  /** All of the window's text outside `explained`, remembered or newly read. */
  lines: TextLine[];
  /** Drawn boxes with no text in them, shaped like a field or a tick box. */
  emptyBoxes: Rect[];
  toggles: Toggle[];
  /** What a vision model could be asked to name. */
  shapes: Shape[];
  cost: OcrCost;
  /** What was recognised this time. */
  regions: Rect[];
}

/** The target window's pixels and the text in them. All rectangles are screen points. */
export interface PixelReader {
  /**
   * Brings the kept picture up to date, and gives the rectangles whose pixels really differ: the whole window when it
   * is new or resized. `damage` is where to look; null looks everywhere.
   */
  refresh(window: WindowInfo, damage: Rect[] | null, progress: Progress): Promise<Rect[]>;
  read(request: ReadRequest, progress: Progress): Promise<Reading>;
  /** Whether the window, wherever it is now, still shows what `read` last saw at `bounds`, as `read` gave them. */
  stillThere(window: WindowInfo, bounds: Rect, progress: Progress): Promise<boolean>;
  /** A copy of the kept picture: of the window, or of a rectangle in the window and its popups. */
  picture(within?: Rect): Promise<Picture | null>;
  /** Drops the picture. Lines remembered by their pixels stay. */
  forget(): void;
}
