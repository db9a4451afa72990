/** Keeps what is the user's out of a report: a job's window also shows their sidebar, tabs and bookmarks. */
import { homedir } from 'node:os';
import { MASK } from '../../../core/secrets/mask.ts';
import { Secrets } from '../../../core/secrets/secrets.ts';
import { findKeys } from '../../key-rules.ts';
import { JOBS } from './list.ts';

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
/** A label can hold an apostrophe itself, so a mark inside a word or after a plural does not end a quotation. */
const QUOTED = /(?<![\p{L}\p{N}])['"‘“].*?(?:(?:(?<!s)['"’”]|['"’”](?! ))(?![\p{L}\p{N}])|$)/gsu;
/** What Apple calls the controls that these jobs meet, and what joins them in a reason. */
const COMMON = `0 1 2 3 4 5 6 7 8 9 add all back button clear close column divide edit equals field forward full icon item
  list menu minimize multiply ok point screen search share sidebar subtract tab untitled view window zoom
  above below bottom centre left right top
  a and as at but from has in is it no not of on or reads scratch that the there to was with thank you`;

const wordsIn = (text: string) => text.toLowerCase().match(WORD) ?? [];
const LISTED = JSON.stringify(JOBS);
/** A step's text writes a line break as JSON does, which joins an `n` to the word after it. */
const OWN = new Set(wordsIn(`${LISTED} ${LISTED.replaceAll('\\n', ' ')} ${COMMON}`));

export class Masking {
  readonly #secrets = new Secrets(findKeys, { numbered: false });
  readonly #seen = new Set<string>();

  /** Texts from the screen, whose words are then masked outside quotation marks too. */
  saw(texts: string[]): void {
    for (const word of texts.flatMap(wordsIn)) this.#seen.add(word);
  }

  /** For a text that is all from the screen. */
  label(text: string): string {
    return this.#words(text, () => true);
  }

  /** For Farthing's own words, which quote the screen and name files. */
  sentence(text: string): string {
    const quoting = this.#secrets.mask(text.replaceAll(homedir(), '~')).replace(QUOTED, (part) => this.label(part));
    return this.#words(quoting, (word) => this.#seen.has(word));
  }

  #words(text: string, isFromScreen: (word: string) => boolean): string {
    return text.replace(WORD, (word) =>
      !OWN.has(word.toLowerCase()) && isFromScreen(word.toLowerCase()) ? MASK : word,
    );
  }
}
