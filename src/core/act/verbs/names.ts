/** Which of several things a name means. A near match is never taken: Grapefruit is not Grape, nor Mary Ann Lee Ann Lee. */
import type { Item } from '../../perceive/snapshot.ts';
import { tidy, wordsOf } from '../../perceive/words.ts';
import { loosely, seemsToHold } from './read-back.ts';

/** What sets a qualifier off from a name. A hyphen or a full stop inside a word does not. */
const QUALIFIER = /[,;:] |\s*[([<|·•—]|\s[-–]\s/g;
const BRACKETED = /[([<]([^)\]>]+)[)\]>]/g;

/** Its words without case, accents or ornament. C is not C++, nor 5 -5. */
function plain(text: string): string {
  return [...wordsOf(text), ...(text.match(/[+#]|(?<!\w)-(?=\d)|(?<=\d)\.(?=\d)/g) ?? [])].join(' ');
}

export function namedExactly<T>(name: string, candidates: T[], labelOf: (candidate: T) => string): T | undefined {
  for (const form of [tidy, loosely, plain]) {
    const found = candidates.filter((candidate) => form(name) !== '' && form(labelOf(candidate)) === form(name));
    if (found.length > 0) return form !== plain || new Set(found.map(labelOf)).size === 1 ? found[0] : undefined;
  }
  return undefined;
}

/** "Oslo, Norway (OSL)" is Oslo, "Oslo, Norway" and OSL. */
export function qualifies(label: string, name: string): boolean {
  const heads = [...label.matchAll(QUALIFIER)].map(({ index }) => label.slice(0, index));
  const codes = [...label.matchAll(BRACKETED)].map(([, code = '']) => code);
  return plain(name) !== '' && [...heads, ...codes].some((part) => plain(part) === plain(name));
}

/** The candidate of that very name, else the only one that adds a qualifier to it. */
export function named<T>(name: string, candidates: T[], labelOf: (candidate: T) => string): T | undefined {
  const qualified = candidates.filter((candidate) => qualifies(labelOf(candidate), name));
  return (
    namedExactly(name, candidates, labelOf) ?? (new Set(qualified.map(labelOf)).size === 1 ? qualified[0] : undefined)
  );
}

export function itemNamed(name: string, items: Item[], find: typeof named = named): Item | undefined {
  const misread = items.filter(
    ({ source, label }) =>
      source === 'ocr' &&
      wordsOf(label).length <= wordsOf(name).length &&
      seemsToHold(label, name) &&
      seemsToHold(name, label),
  );
  return find(name, items, ({ label }) => label) ?? (misread.length === 1 ? misread[0] : undefined);
}
