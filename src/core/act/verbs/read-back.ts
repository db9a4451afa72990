/** Whether what a control shows is what was asked for. */
import { tidy } from '../../perceive/words.ts';

/** What input masks add and drop. */
const SEPARATORS = /[\s()./,:_\p{Pd}\p{Sc}%]/gu;
/** The share of characters that OCR may get wrong in text that still counts as the same. */
const OCR_SLACK = 0.2;

/** Editors curl quotes, indent lines and capitalise sentences as they are typed, and a calculator has its own signs. */
export function loosely(text: string): string {
  return tidy(text)
    .normalize('NFC')
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/[\p{Pd}−]/gu, '-')
    .replace(/×/g, '*')
    .replace(/÷/g, '/');
}

/** What is left of two texts without the start and the end that they share. */
export function differing(a: string, b: string): [string, string] {
  const shorter = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return [a.slice(start, a.length - end), b.slice(start, b.length - end)];
}

/** Whether a text has all the words and lines of another and no more words, however an editor has spaced them. */
export function saysTheSame(shown: string, wanted: string): boolean {
  const [has, lacks] = differing(shown, wanted);
  const squeezed = (text: string) => loosely(text).replaceAll(' ', '');
  return squeezed(has) === squeezed(lacks) && has.split('\n').length >= lacks.split('\n').length;
}

/** The same text, or the same as the field's own format writes it: `5` as `5.00`, `5551234` as `555-1234`. */
export function readsAs(shown: string, typed: string): boolean {
  if (loosely(shown) === loosely(typed)) return true;
  if (/^-?\d+(?:\.\d+)?$/.test(typed.trim())) {
    const number = shown.replace(/(?<=\d)(?:\s?\p{L}{1,3}|[″”°])$|[\s,\p{Sc}%]/gu, '');
    if (number !== '' && Number(number) === Number(typed)) return true;
    if (/[.-]/.test(typed) || /^\d+[.,]\d+$/.test(shown)) return false;
  }
  const bare = (text: string) => loosely(text).replace(SEPARATORS, '');
  return /\d/.test(typed) && bare(shown) === bare(typed);
}

/** The fewest edits that turn `wanted` into some stretch of `text`. */
function editsWithin(text: string, wanted: string): number {
  let row = Array.from({ length: text.length + 1 }, () => 0);
  for (let down = 0; down < wanted.length; down++) {
    const next = [down + 1];
    for (let at = 0; at < text.length; at++) {
      const swap = (row[at] ?? 0) + (text[at] === wanted[down] ? 0 : 1);
      next.push(Math.min(swap, (row[at + 1] ?? 0) + 1, (next[at] ?? 0) + 1));
    }
    row = next;
  }
  return row.reduce((least, edits) => Math.min(least, edits));
}

/** Whether text that OCR read holds the wanted text. */
export function seemsToHold(read: string, wanted: string): boolean {
  const squeezed = (text: string) => loosely(text).replaceAll(' ', '').replace(/[il|]/g, '1').replaceAll('o', '0');
  return editsWithin(squeezed(read), squeezed(wanted)) <= Math.floor(squeezed(wanted).length * OCR_SLACK);
}
