import type { Clause } from './clause.ts';
import { PRONOUNS } from './lexicon.ts';
import { explains } from './remarks.ts';
import { contentOf, isExact, isStateWord, type Word } from './words.ts';

/** Whether a clause fetches a value for a later one, as `grab the code` does, rather than finds a thing to act on. */
export function takesValue({ verb, job }: Clause): boolean {
  return !job && verb.length === 1 && /^(?:grab|note|remember|copy|get|take|read)$/.test(verb[0]?.lower ?? '');
}

/** A goal of nothing but remarks asks for something all the same, and its last clause says what. */
export function settleRemarks(clauses: Clause[]): void {
  for (const [i, clause] of clauses.entries()) {
    const next = clauses[i + 1];
    // `the city is Porto` must not be passed over, unless the goal comes back to it.
    const given = clause.segments.find(({ link }) => /^(?:is|are)$/.test(link))?.words.filter(isExact) ?? [];
    const others = clauses.flatMap((other) => (other === clause ? [] : other.words));
    if (
      given.length > 0 &&
      !others.some((word) => given.some(({ lower }) => lower === word.lower)) &&
      !/^(?:update|change|fix|correct)$/.test(next?.verb[0]?.lower ?? '')
    )
      clause.remark = false;
    // With no instruction after it, `I don't need updates` is one.
    const wishes = clause.words.some(({ lower }) => /^(?:want|need)$/.test(lower));
    if (wishes && !next) clause.remark = false;
    // `keep the blue one` asks for nothing, unless there is a box for it.
    if (clause.verb[0]?.lower === 'keep' && next && !clause.words.some(isStateWord))
      Object.assign(clause, { remark: true });
    const instructs =
      next && !next.sequenced && !next.remark && next.verb !== clause.verb && next.verbClass !== 'state';
    if (instructs && clause.verbClass === 'set' && explains([...clause.verb, ...clause.words], next.words))
      clause.remark = true;
  }
  // `the rent is 900 now, update it` says all that there is to say in its first half.
  const [told, asked] = [clauses.find(({ remark }) => remark), clauses.find(({ remark }) => !remark)];
  const bare = asked?.words.every((word) => word.stop || word.generic || word.lower === 'sheet');
  if (
    told?.words.some(isExact) &&
    asked &&
    bare &&
    /^(?:update|change|fix|correct)$/.test(asked.verb[0]?.lower ?? '')
  ) {
    told.remark = false;
    clauses.splice(clauses.indexOf(asked), 1);
  }
  const last = clauses.at(-1);
  if (last && clauses.every(({ remark }) => remark)) last.remark = false;
}

/** Lends each clause the words of its neighbours that say what it is about. */
export function lendWords(clauses: Clause[]): void {
  let topic: Word[] = [];
  for (const [i, clause] of clauses.entries()) {
    const previous = clauses[i - 1];
    const pointing = clause.words.some((word) => !word.literal && PRONOUNS.has(word.lower));
    const follows = previous?.intent === 'locate' && clause.verbClass !== 'enter';
    if (previous?.remark && !clause.remark && !clause.sequenced && previous.verb[0]?.lower !== 'keep') {
      const told = clauses
        .slice(0, i)
        .filter(({ remark }) => remark)
        .flatMap(({ words }) => contentOf(words));
      clause.overheard.push(...told.filter((word) => !word.negative && !isStateWord(word)));
      const vague =
        pointing ||
        clause.intent === 'transfer' ||
        contentOf(clause.words).every((word) => word.generic || word.literal);
      (vague ? clause.borrowed : clause.aside).push(...clause.overheard);
    } else if ((pointing || follows) && clause.verbClass !== 'enter' && !clause.remark) {
      (previous && takesValue(previous) ? clause.aside : clause.borrowed).push(...topic);
      if (!pointing) clause.overheard.push(...topic);
      if (follows && !takesValue(previous)) clause.qualifiers = { ...previous.qualifiers, ...clause.qualifiers };
    }
    if (clause.remark && previous && !previous.remark) previous.aside.push(...contentOf(clause.words));
    // `tick A and B in Extras`, `turn A and B off`
    const last = clauses.findLast((other) => other.group === clause.group && other.verb === clause.verb);
    if (last && last !== clause && clause.segments.length === 1) {
      clause.aside.push(...last.segments.slice(1).flatMap((segment) => segment.words));
      const ending = last.words.at(-1);
      const own = [...clause.words, ...clause.borrowed].some((word) => /^(?:on|off)$/.test(word.lower));
      if (ending && !own && /^(?:on|off|(?:un)?(?:checked|ticked)|(?:dis|en)abled)$/.test(ending.lower))
        clause.borrowed.push(ending);
    }
    const own = contentOf(clause.words);
    if (own.some((word) => !word.generic) && (!pointing || clause.intent === 'locate'))
      topic = clause.verbClass === 'enter' ? [] : own;
  }
}
