import type { Point, TextRange } from '../../../native/protocol.ts';
import type { Item } from '../perceive/snapshot.ts';
import type { Harm } from './guard/harm.ts';

/** What one move leaves for the next, for as long as their `ActContext` lives. */
export class Memory {
  /** The moves of a confirmed batch that are still to come. */
  batch: string[] = [];
  /** The app's own question that a confirmed move brought up, by the ids of its items. */
  question: { harm: Harm; ids: Set<string> } | null = null;
  /** What was typed at each terminal's prompt, by window. Null once keys have edited the line beyond telling. */
  readonly commandLines = new Map<number, string | null>();
  /** With no tree, the only sign of where keys go is the field that was clicked last. */
  clickedField: Item | null = null;
  /** Where the user left the pointer, while a hover keeps it elsewhere. */
  parked: { home: Point; at: Point } | null = null;
  /** Items whose element action changed nothing. Asked to press one again, the actor clicks it. */
  readonly deaf = new Set<string>();
  /** Text whose adding to a document was cut short. Asked for again, it is finished rather than doubled. */
  unfinished: { handle: string; given: string; text: string; old: string; range: TextRange } | null = null;
  /** The words, or the handle of the first cell, that a move selected by name. Typing may replace these. */
  selected: string | null = null;
  /** By their ids: the fields that moves have written in, each with its window's title, and those saved since, with their text. */
  readonly written = new Map<string, string>();
  readonly saved = new Map<string, string>();
  #takeovers = 0;

  /** True, once, if the user has had the desktop since the last call. Forgets what they could have changed. */
  noteTakeovers(count = 0): boolean {
    if (count === this.#takeovers) return false;
    this.#takeovers = count;
    this.clickedField = null;
    this.parked = null;
    this.selected = null;
    for (const [window, typed] of this.commandLines) {
      if (typed === '') this.commandLines.delete(window);
      else this.commandLines.set(window, null);
    }
    return true;
  }
}
