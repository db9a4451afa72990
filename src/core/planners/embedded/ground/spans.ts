import { stemsOf } from '../../../words/terms.ts';
import type { Clause, ValueSpan } from '../read/clause.ts';
import { grammar, THINGS } from '../read/lexicon.ts';
import { contentOf, isExact, type Word } from '../read/words.ts';
import type { Task } from '../task.ts';
import { demandOf } from './demand.ts';
import type { Features } from './features.ts';
import { recallValue } from './recall.ts';
import { windowNamed } from './windows.ts';

const VALUE_WORDS = stemsOf(Object.values(grammar.kinds).join(', '));

export function usableSpans(task: Task): ValueSpan[] {
  const { clause, soFar } = task;
  const { words, weights } = demandOf(clause);
  const weighs = (word: Word) => (weights[words.indexOf(word)] ?? 0) > 0;
  // `in Chromium` says where, and `a comment` says what to make.
  const namesPlace = (span: ValueSpan) =>
    /^(?:in|into|on|using)$/.test(span.link) && span.form !== 'quoted' && windowNamed(span.words, task)?.byApp;
  const namesWindow = (span: ValueSpan) =>
    clause.remark &&
    clause.words.some(({ lower, at }) => /^(?:window|dialog)$/.test(lower) && at > (span.words[0]?.at ?? 0));
  const head = /^an?$/.test(clause.words[0]?.lower ?? '')
    ? clause.words.find((word) => !word.stop && word.lower !== 'new')
    : undefined;
  const namesProduct = (span: ValueSpan) =>
    head !== undefined &&
    span.words.includes(head) &&
    clause.verbClass === 'act' &&
    !isExact(head) &&
    (head.generic || THINGS.has(head.stem) || /^(?:write|compose|insert|draft)$/.test(clause.verb[0]?.lower ?? ''));
  // Only after `type` or `write` may the words that describe a value be the text itself.
  const namesValue = clause.segments[0]?.words.some(({ generic, stem }) => generic || VALUE_WORDS.has(stem));
  const described =
    clause.intent === 'transfer' && (namesValue || !/^(?:type|write)$/.test(clause.verb[0]?.lower ?? ''));
  // `with that name` gives no name.
  const pointed = clause.values.filter(
    ({ form, words: own }) =>
      form === 'reference' && own[0]?.lower === 'that' && task.ledger.memory && !own.some(isExact),
  );
  // In `search my mail for invoice` the object is where to search.
  const sought =
    clause.job?.name === 'search' && clause.verb.at(-1)?.lower !== 'for' && clause.segments[1]?.link === 'for';
  // `there's a voucher, it's SAVE5`: the words before say which field.
  const cued = (span: ValueSpan) =>
    span.cue.length === 0 && clause.overheard.length > 0 ? { ...span, cue: clause.overheard } : span;
  return clause.values
    .map(cued)
    .filter(
      (span) =>
        !(sought && span.link === 'object') &&
        !namesPlace(span) &&
        !(
          span.form !== 'reference' && pointed.some((other) => span.words.every((word) => other.words.includes(word)))
        ) &&
        !namesWindow(span) &&
        !(described && span.form !== 'reference') &&
        !namesProduct(span) &&
        !span.words.some(
          (word) => soFar.spent.has(word.at) && !(word.stop && (word.literal || span.form === 'reference')),
        ) &&
        (span.form === 'reference' ||
          span.form === 'object' ||
          span.link === 'saying' ||
          span.words.some((word) => weighs(word) && !word.generic) ||
          (clause.job?.opens && span.words.some((word) => !word.stop && !clause.job?.filler.has(word.stem)))),
    );
}

/** The word after a number is its unit: `7 hours`. */
export function isUnitOf({ kind, words }: ValueSpan, word: Word, { verbClass }: Clause): boolean {
  return kind === 'number' && verbClass !== 'enter' && word.at === (words.at(-1)?.at ?? 0) + 1 && !isExact(word);
}

/** Features of where a span starts and ends, given the words that name something on the screen. */
export function edgeFeatures(span: ValueSpan, task: Task, namesControl: (word: Word) => boolean): Features {
  const { clause, soFar } = task;
  if (span.form === 'quoted') return {};
  const features: Features = {};
  const first = span.words[0] as Word;
  const last = span.words.at(-1) as Word;
  const dictated = span.link === 'saying';
  const segment = clause.segments.find(({ words }) => words.includes(first));
  const inner = clause.segments.filter(({ linkWords }) => linkWords.some((word) => span.words.includes(word)));
  const holdsOther = inner.some(({ words, kind, link }) => {
    const content = contentOf(words);
    if (span.form === 'reference') return false;
    return (
      kind === 'dictate' ||
      (clause.job?.name === 'search' &&
        /^(?:in|near)$/.test(link) &&
        content.some(isExact) &&
        task.scene.fields.filter(({ item }) => !item.chrome).length > 1) ||
      (link === ':' && !dictated && span.form !== 'object') ||
      (content.length > 0 && (content.every(namesControl) || (!dictated && namesControl(content[0] as Word)))) ||
      (!dictated && span.form !== 'object' && content.some((word) => word.literal && word.literal.kind !== 'number'))
    );
  });
  const leadsWithName =
    span.form !== 'reference' &&
    span.form !== 'entity' &&
    !dictated &&
    span.words.length > 1 &&
    namesControl(contentOf(span.words)[0] ?? first) &&
    !first.proper;
  const pointsAway =
    span.form !== 'reference' &&
    clause.values.some(
      (other) =>
        other.form === 'reference' &&
        other.start === span.start &&
        (span.form !== 'object' || recallValue(other, task)),
    ) &&
    !first.proper;
  const mixed =
    span.form !== 'entity' &&
    span.form !== 'object' &&
    span.form !== 'reference' &&
    !dictated &&
    span.words.some((word) => /^(?:email|url|date|time|phone|secret)$/.test(word.literal?.kind ?? ''));
  const swallows =
    Number(holdsOther) +
    Number(leadsWithName) * 0.7 +
    Number(pointsAway) * 0.8 +
    Number(mixed) * 0.6 +
    Number(span.words.length > 1 && clause.job?.name === 'replace' && clause.job.filler.has(last.stem)) +
    (span.form !== 'object' &&
    !dictated &&
    span.form !== 'reference' &&
    span.link !== ':' &&
    first.stop &&
    !first.literal
      ? 0.4
      : 0);
  if (swallows > 0) features.swallows = swallows;
  const free = (word: Word) => !word.stop && !word.generic && !namesControl(word) && !soFar.spent.has(word.at);
  const lastSegment = clause.segments.find(({ words }) => words.includes(last));
  const following = clause.segments[clause.segments.indexOf(lastSegment as (typeof clause.segments)[number]) + 1];
  const beside = [...(segment?.words ?? []), ...(lastSegment?.words ?? [])].filter(
    (word) => !span.words.includes(word) && !(span.part && (word.proper || !first.proper)),
  );
  // `Flat 12` is one name, whatever else on the screen says 12.
  const joined = (word: Word) => last.proper && isExact(word) && word.at === last.at + 1;
  const stray = beside.filter((word) => (free(word) || joined(word)) && !isUnitOf(span, word, clause));
  const runsOn =
    following &&
    !(span.kind === 'number' && following.link === 'of') &&
    (dictated || span.link === ':' || /^(?:and|,|of)$/.test(following.link)) &&
    !contentOf(following.words).every(namesControl) &&
    (dictated || following.words.some(free));
  const withinDictation = clause.segments.some(
    (other) =>
      other.kind === 'dictate' &&
      other !== segment &&
      !/^(?:named|called|titled)$/.test(other.link) &&
      (other.linkWords[0]?.at ?? Infinity) < first.at,
  );
  const short =
    (stray.length > 0 ? (span.form === 'entity' && span.kind !== 'number' && !stray.some(isExact) ? 0.3 : 1) : 0) +
    (runsOn ? 1 : 0) +
    (withinDictation ? 1 : 0) +
    (span.form === 'name' && beside.some((word) => word.at === last.at + 1 && word.generic && word.lower.endsWith('s'))
      ? 0.6
      : 0) +
    (dictated && beside.length > 0 ? 1 : 0);
  const dangling =
    following &&
    span.form !== 'entity' &&
    span.field.length === 0 &&
    following.words.some(free) &&
    !following.words.some(isExact)
      ? 0.4
      : 0;
  if (short + dangling > 0) features.cutShort = short + dangling;
  return features;
}
