import { z } from 'zod';
import { wordsOf } from '../perceive/words.ts';

export function isWebAddress(text: string): boolean {
  return /^https?:\/\/\S+$/i.test(text) && URL.canParse(text);
}

/** Addresses by name. A key may hold several names, separated by commas. */
export const Sites = z.record(z.string(), z.string().refine(isWebAddress, 'give an http or https address'));
export type Sites = z.infer<typeof Sites>;

/** Spaces and letter case do not tell names apart: `git hub`, `GitHub`. */
export function nameKey(name: string): string {
  return wordsOf(name).join('');
}

/** A later entry hides an earlier one. */
export function siteNamed(sites: Sites, name: string): string | null {
  const key = nameKey(name);
  const found = Object.entries(sites).findLast(([names]) => names.split(',').map(nameKey).includes(key));
  return key && found ? found[1] : null;
}
