import { centre, contains } from '../../src/core/geometry.ts';
import type { TextLine } from '../../src/core/perceive/pixels/pixel-reader.ts';
import type { Drawn } from './stage.ts';

/** Letter case, punctuation and spaces count, but for spaces in Korean. A minus sign is a hyphen. */
const plain = (text: string) => text.replace(/(?<=\p{Script=Hangul}) /gu, '').replaceAll('−', '-');

/**
 * A label is right when one line has exactly its text and is centred on it. Junk is a line where nothing was written.
 * What is neither is a label that was misread, split or merged, and it counts as missed.
 */
export function score(drawn: Drawn[], lines: TextLine[]): { missed: Drawn[]; junk: TextLine[] } {
  const on = (label: Drawn, line: TextLine) => contains(label.bounds, centre(line.bounds));
  return {
    missed: drawn.filter((label) => !lines.some((line) => on(label, line) && plain(line.text) === plain(label.text))),
    junk: lines.filter((line) => !drawn.some((label) => on(label, line))),
  };
}
