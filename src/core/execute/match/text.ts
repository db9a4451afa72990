/** Where some words stand in an item's text. */

import { isProse } from '../../act/items.ts';
import { findWords } from '../../act/verbs/find-words.ts';
import { textOf } from './content.ts';
import type { Description } from './description.ts';
import { placesOf } from './names.ts';
import type { Referent, Scene } from './scene.ts';

export interface Words {
  /** What to select: the words, or their line or paragraph. */
  text: string;
  /** Which of that text's places in the item, from 1. */
  occurrence: number;
  /** The line that holds them, or the paragraph where that was asked for. */
  line: string;
}

function around(content: string, at: number, between: string): { start: number; text: string } {
  const before = content.lastIndexOf(between, at);
  const start = before < 0 ? 0 : before + between.length;
  return { start, text: content.slice(start).split(between, 1)[0] ?? '' };
}

/** A word processor's paragraphs are items, and words that go on past one belong to the one in which they start. */
function withFollowing({ item, order }: Referent, lines: number, { snapshot }: Scene): string {
  const run = snapshot.items.slice(order, order + lines);
  return run.every(isProse) ? run.map(textOf).join('\n') : textOf(item);
}

export function wordsIn(referent: Referent, text: string, whole: Description['whole'], scene: Scene): Words[] {
  const { length } = textOf(referent.item);
  const content = withFollowing(referent, text.split('\n').length, scene);
  const places = placesOf(text, content).filter((at) => at < length);
  return places.map((at, index) => {
    const { start, text: line } = around(content, at, whole === 'paragraph' ? '\n\n' : '\n');
    if (!whole) return { text, occurrence: index + 1, line };
    const all = line.trimEnd();
    let occurrence = 1;
    while ((findWords(content, all, occurrence)?.start ?? start) < start) occurrence++;
    return { text: all, occurrence, line };
  });
}
