/** A last "and save" or "put it in" asks for no command of its own, unless the program has a plain Save. */

import vocabulary from '../../../../resources/words/vocabulary.json' with { type: 'json' };
import type { Step } from '../../plan/schema.ts';
import type { Wish } from '../../reader/reading.ts';
import { termsOf } from '../../words/terms.ts';
import { listOf, STOP } from '../../words/vocabulary.ts';
import type { Desk } from './desk.ts';
import { bare } from './ways.ts';

const WORDS = new Set(listOf(vocabulary.windingUp));

/** Undefined for any other wish, and where only the ranker can tell what saves. */
export function windingUp({ text, spans, kind }: Wish, { scene, agenda }: Desk): Step[] | undefined {
  const words = termsOf(text).flatMap(({ lower, mark }) => (mark ? [] : lower));
  const isVague = words.every((word) => WORDS.has(word) || (STOP.has(word) && word !== 'as'));
  if (agenda.at === 0 || kind !== 'do' || !isVague || spans.some(({ is }) => is === 'value')) return undefined;
  if (!words.includes('save')) return [];
  const save = scene.targets.find(
    ({ item, label }) => item.role === 'menuitem' && bare(label) === 'Save' && !(scene.web && item.chrome),
  );
  if (save) return [{ do: 'command', value: [...(save.item.groups ?? []), 'Save'].map(bare).join(' > ') }];
  return agenda.isKept ? [] : undefined;
}
