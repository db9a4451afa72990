import type { TextRange } from '../../../../native/protocol.ts';

/** Where the words stand whole and in their own case; failing that, in any case; failing that, inside longer words. */
export function findWords(text: string, words: string, occurrence = 1): TextRange | undefined {
  const pattern = words
    .replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    .replace(/(?<=\S)\s+(?=\S)/g, '\\s+')
    .replace(/['‘’]/g, "['‘’]")
    .replace(/["“”]/g, '["“”]');
  const whole = `(?<![\\p{L}\\p{M}\\p{N}])${pattern}(?![\\p{L}\\p{M}\\p{N}])`;
  for (const sources of [whole, pattern]) {
    const found = ['gu', 'giu'].map((flags) => [...text.matchAll(new RegExp(sources, flags))]);
    const match = found.map((matches) => matches[occurrence - 1]).find(Boolean);
    if (match) return { start: match.index, end: match.index + match[0].length };
    // A third "cat" that is not there is never the one in "catalogue".
    if (found.flat().length > 0) break;
  }
  return undefined;
}
