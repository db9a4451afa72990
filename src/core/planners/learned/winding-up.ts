/** A last "and save" or "put it in" asks for no command of its own, unless the program has a plain Save. */

import vocabulary from '../../../../resources/words/vocabulary.json' with { type: 'json' };
import type { Step } from '../../plan/schema.ts';
import type { Wish } from '../../reader/reading.ts';
import { termsOf } from '../../words/terms.ts';
import { listOf, STOP } from '../../words/vocabulary.ts';
import type { Desk } from './desk.ts';
import { bare, commandFor } from './ways.ts';

const WORDS = new Set(listOf(vocabulary.windingUp));

const wordsOf = (text: string) => termsOf(text).flatMap(({ lower, mark }) => (mark ? [] : lower));

/** Its own words say nothing of what is to be done. */
export const isVague = ({ text }: Pick<Wish, 'text'>) =>
  wordsOf(text).every((word) => WORDS.has(word) || (STOP.has(word) && word !== 'as'));

export const saves = ({ text }: Wish) => wordsOf(text).includes('save');

/** Undefined for any other wish, and where only the ranker can tell what saves. */
export function windingUp(wish: Wish, { scene, agenda }: Desk): Step[] | undefined {
  const hasOwn = wish.spans.some(({ is, lent }) => is === 'value' && !(lent && saves(wish)));
  // A page's own button may have been called so.
  if (agenda.at > 0 && agenda.isKept && scene.web && /^commit\b/i.test(wish.text)) return [];
  if (agenda.at === 0 || wish.kind !== 'do' || !isVague(wish) || hasOwn) return undefined;
  // "Turn it on" is an order of its own, and "put it in" is none.
  if (!saves(wish)) return /\b(?:switch|turn|get|go|them|those|both|there)\b/i.test(wish.text) ? undefined : [];
  const commands = scene.targets.filter(({ item }) => item.role === 'menuitem' && !(scene.web && item.chrome));
  const save =
    commands.find(({ label }) => bare(label) === 'Save') ??
    commands.find(({ item, label }) => /^(?:Ctrl\+|⌘)S$/.test(item.shortcut ?? '') && /^(?:save|write)\b/i.test(label));
  if (save) return [commandFor(save)];
  return agenda.isKept ? [] : undefined;
}
