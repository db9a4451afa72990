import buttons from '../../../../resources/words/buttons.json' with { type: 'json' };
import vocabulary from '../../../../resources/words/vocabulary.json' with { type: 'json' };
import { termsOf, wordingOf } from '../../words/terms.ts';
import { listOf } from '../../words/vocabulary.ts';
import type { Referent } from './scene.ts';

export type Purpose = keyof typeof buttons;

const LABELS = Object.fromEntries(
  Object.entries(buttons).map(([purpose, list]) => [purpose, listOf(list).map(wordingOf)]),
) as Record<Purpose, string[]>;

/** How well a label matches one of `wordings`: 1 for the first said exactly, less for later ones and for longer labels. */
export function rankAmong({ label, hints }: Pick<Referent, 'label' | 'hints'>, wordings: string[]): number {
  let best = 0;
  for (const name of (label ? [label] : hints).map(wordingOf)) {
    for (const [i, wording] of wordings.entries()) {
      const within = name.startsWith(`${wording} `) || (!label && ` ${name} `.includes(` ${wording} `));
      const fit = name === wording ? 1 : within ? 0.7 : 0;
      best = Math.max(best, fit * (1 - (0.3 * i) / wordings.length));
    }
  }
  return best;
}

/** How well a button's label says that it is for this purpose, from 0 to 1. */
export function purposeOf(target: Pick<Referent, 'label' | 'hints'>, purpose: Purpose): number {
  return rankAmong(target, LABELS[purpose]);
}

export function isButton(target: Pick<Referent, 'label' | 'hints'>, purpose: Purpose): boolean {
  return purposeOf(target, purpose) > 0;
}

const ACTIONS = new Set(listOf(vocabulary.actions));

/** Whether a label starts with a verb, and so does something rather than leads somewhere. */
export function isAction(label: string): boolean {
  return ACTIONS.has(termsOf(label)[0]?.lower ?? '');
}
