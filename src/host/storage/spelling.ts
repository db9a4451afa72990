import distance from 'damerau-levenshtein';
import { stemmer } from 'stemmer';
import { wordsOfIdentifier } from '../../core/perceive/words.ts';

export function looseName(name: string): string {
  return name.toLowerCase().replace(/[\s_-]/g, '');
}

/** The name that `given` is, whatever its letter case, spaces, dashes and underscores. */
export function nameSpelled(given: string, names: string[]): string | undefined {
  return names.includes(given) ? given : names.find((name) => looseName(name) === looseName(given));
}

function isSlip(given: string, name: string): boolean {
  // Two slips turn one short word into another: note, mode.
  const allowed = name.length > 5 ? 2 : 1;
  return Math.abs(given.length - name.length) <= allowed && distance(given, name).steps <= allowed;
}

/** The names that may be meant, likeliest first: those a slip of the fingers away, else those with a word in common. */
export function namesLike(given: string, names: string[]): string[] {
  const slips = names.filter((name) => isSlip(looseName(given), looseName(name)));
  if (slips.length > 0) return slips;
  const stems = (name: string) => wordsOfIdentifier(name).map(stemmer);
  const own = new Set(stems(given));
  const shared = (name: string) => stems(name).filter((stem) => own.has(stem)).length / stems(name).length;
  return names.filter((name) => shared(name) > 0).sort((a, b) => shared(b) - shared(a));
}
