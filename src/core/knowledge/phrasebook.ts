/**
 * Concepts that programs share: the labels that each goes by, and the ways that people ask for it. `=` starts a command
 * and `~` a setting. Marked phrases follow, where `+` and `-` turn the first label on and off:
 *
 *     = Status Bar | Show Status Bar
 *     + bring back the [name: strip along the bottom]
 *
 * They are model-written, and never from a benchmark's goals. Those in `mac-*.txt` have never run.
 */

import { type Marked, readPhrase } from './markup.ts';

export interface Concept {
  /** A label may have its menu before it: `Align > Left`. */
  labels: string[];
  /** It is kept in the program's settings, and not among its commands. */
  isSetting: boolean;
  phrases: Marked[];
}

/** Throws a `SyntaxError` that names the line. */
export function readPhrasebook(text: string): Concept[] {
  const concepts: Concept[] = [];
  for (const [at, line] of text.split('\n').entries()) {
    if (line.trim() === '' || line.startsWith('#')) continue;
    const [, sign, labels = ''] = /^([=~]) (.+)$/.exec(line) ?? [];
    if (sign)
      concepts.push({ labels: labels.split('|').map((one) => one.trim()), isSetting: sign === '~', phrases: [] });
    else
      try {
        const concept = concepts.at(-1);
        if (!concept) throw new SyntaxError('a phrase stands before the first concept');
        concept.phrases.push(readPhrase(line));
      } catch (error) {
        throw new SyntaxError(`Line ${at + 1}: ${(error as Error).message}.`);
      }
  }
  return concepts;
}
