import { termsOf, wordingOf } from '../../../words/terms.ts';
import { isExact, type Word } from '../read/words.ts';
import type { Task } from '../task.ts';
import type { Account } from './account.ts';
import { demandOf } from './demand.ts';
import type { Meaning } from './meaning.ts';
import type { Ranked } from './order.ts';
import { likeness } from './overlap.ts';

export interface Weighed extends Ranked {
  account: Account;
}

const phrase = (terms: readonly { lower: string }[]) => terms.map(({ lower }) => lower).join(' ');

/**
 * How far a label means what it left unexplained. Words that the two share would make any near match look alike, so
 * where there are some, what each says beyond them has to be alike as well.
 */
function closeness({ target, account }: Weighed, task: Task, meaning: Meaning): number {
  const { gist, words, verb } = demandOf(task.clause);
  const name = target.label || (target.hints[0] ?? '');
  const missed = account.missed.map((i) => words[i] as Word).filter((word) => !isExact(word));
  const unsaid = termsOf(name).filter((term) => !term.stop && !words.some((word) => likeness(word, term) > 0));
  if (missed.length === 0 || unsaid.length === 0) return 0;
  const spoken = missed.flatMap((word) => (word === words[verb] ? task.clause.verb : [word]));
  if (account.named.length > 0)
    return (meaning.likeness(gist, name) + 2 * meaning.likeness(phrase(spoken), phrase(unsaid))) / 3;
  return Math.max(meaning.likeness(gist, name), account.placed.length > 0 ? meaning.likeness(phrase(spoken), name) : 0);
}

/** Which labels are worth the encoder's time first. */
function promise({ features, target }: Weighed): number {
  const { said = 0, contextSaid = 0, roleFits = 0, outOfView = 0 } = features;
  return said + contextSaid + roleFits - outOfView / 2 - (target.option ? 0.7 : 0);
}

/** Credits likeness of meaning to the plain words that a label left unexplained. Names get none. */
export function addMeaning(entries: Weighed[], task: Task, meaning: Meaning): void {
  const alike = entries
    .filter(
      ({ target, features }) =>
        target.kind !== 'text' && !features.chrome && !features.opposite && !features.rivalRow && !features.nearThing,
    )
    .sort((a, b) => promise(b) - promise(a))
    .map((entry) => ({ ...entry, close: closeness(entry, task, meaning) }));
  const byName = new Map<string, number>();
  for (const { target, close } of alike) {
    const name = wordingOf(target.label || (target.hints[0] ?? ''));
    byName.set(name, Math.max(byName.get(name) ?? 0, close));
  }
  const [first = 0, second = 0] = [...byName.values()].sort((a, b) => b - a);
  for (const { features, close } of alike) {
    if (close === 0) continue;
    features.meaning = close * (features.unexplained ?? 0) * (1 + (1 - (features.labelCovered ?? 0)) * 0.7);
    if (close === first) features.meaningLead = Math.min((first - second) * 4, 1) * Math.min(close * 3, 1);
    if (features.verbMissed && close > 0.5) features.verbMissed = 0.2;
  }
}
