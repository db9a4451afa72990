/** Fits the ranker on wishes, goals and phrases that the heads were not trained on. */
import { controlName } from '../../../src/core/execute/match/names.ts';
import { KINDS, type Kind } from '../../../src/core/knowledge/markup.ts';
import {
  featuresOf,
  type Offered,
  oddsOf,
  PRIORS,
  understand,
  type Weights,
} from '../../../src/core/planners/learned/ranker.ts';
import { bare } from '../../../src/core/planners/learned/ways.ts';
import type { Language, Vector } from '../../../src/core/reader/language.ts';
import { type Contents, Phrases } from '../../../src/core/reader/phrases.ts';
import type { Wish } from '../../../src/core/reader/reading.ts';
import type { Sweep } from '../../knowledge/sweeps.ts';
import { fitWeights, type Lesson } from '../fit.ts';
import { type Group, hashOf, type LabelledWish, type Phrase } from './sources.ts';

/** Only the rivals that the priors put first are learned from, and the right ones. */
const RIVALS = 12;
/** One lesson in so many lacks its right answer, and one has a label that the phrasebook is made to forget. */
const ONE_IN = 5;

type Rival = Offered & { right: boolean };

function wishOf({ text, marked }: Contest['phrase']): Wish {
  const start = marked.text.indexOf(text);
  const kind = marked.clauses.find((clause) => clause.end > start && clause.is !== 'more')?.is ?? 'do';
  const spans = marked.spans
    .filter((span) => span.start >= start && span.end <= start + text.length)
    .map((span) => ({ ...span, text: marked.text.slice(span.start, span.end), role: new Float32Array(), lent: false }));
  const chances = Object.fromEntries(KINDS.map((one) => [one, Number(one === kind)])) as Record<Kind, number>;
  const isAlone = marked.clauses.filter(({ is }) => is !== 'more').length === 1;
  return { kind, chances, text, around: isAlone ? marked.text : text, spans, start, end: start + text.length };
}

function offeredBy({ commands, controls, start }: Sweep): Offered[] {
  const toggles = new Set(
    start.items.filter(({ states }) => states.some((one) => one.endsWith('checked'))).map(({ label }) => bare(label)),
  );
  const buttons = controls.flatMap((line) => /^(?:button|link|checkbox|tab): (.*)/.exec(line)?.[1] ?? []);
  return [...commands, ...buttons].map((line) => {
    const [label = '', parent] = line.split(' > ').map(bare).reverse();
    return { label, parent, isToggle: toggles.has(label) };
  });
}

interface Contest {
  phrase: Pick<Phrase, 'text' | 'marked'>;
  rivals: Rival[];
  /** The right ones. */
  labels: string[];
  source: Group['source'] | 'wishes';
}

/** Each wish against all that its program offers, and each kept clause or phrase against the rest of its scene or file. */
function* contests(groups: Group[], wishes: LabelledWish[], sweeps: Map<string, Sweep>): Generator<Contest> {
  const among = (all: Offered[], labels: string[]) =>
    all.map((one) => ({ ...one, right: labels.some((label) => controlName(label) === controlName(one.label)) }));
  for (const { program, marked, labels } of wishes) {
    const rivals = among(offeredBy(sweeps.get(program) as Sweep), labels);
    if (labels.length === 0 || rivals.some(({ right }) => right))
      yield { phrase: { text: marked.text, marked }, rivals, labels, source: 'wishes' };
  }
  const offerOf = ({ labels: [label = ''], phrases, source }: Group): Offered => ({
    label,
    isToggle: phrases.some(({ sign }) => sign !== 0),
    phrases: source === 'how-tos' ? phrases.flatMap(({ text, kept }) => (kept ? [] : text)) : undefined,
  });
  for (const { source, place, labels, phrases } of groups.filter((one) => one.source !== 'phrasebook'))
    for (const phrase of phrases.filter(({ kept, marked }) => kept && !marked.clauses.some(({ is }) => is === 'not'))) {
      const neighbours = groups.filter((one) => one.place === place && one.source === source);
      yield { phrase, rivals: among(neighbours.map(offerOf), labels), labels, source };
    }
}

export async function trainRanker(
  groups: Group[],
  wishes: LabelledWish[],
  sweeps: Map<string, Sweep>,
  index: [Contents, Int8Array],
  senseOf: (text: string) => Vector | undefined,
): Promise<Weights> {
  const phrases = new Phrases(...index);
  const unused = () => Promise.reject(new Error('The ranker needs only senses.'));
  const language: Language = {
    phrases,
    tag: unused,
    topics: unused,
    senses: async (texts) => texts.map((text) => senseOf(text) ?? new Float32Array()),
  };
  const lessons: (Lesson<keyof Weights> & { isWhole: boolean })[] = [];
  for (const { phrase, rivals: all, labels, source } of contests(groups, wishes, sweeps)) {
    const lot = hashOf(`lot ${phrase.text}`) % ONE_IN;
    const rivals = lot === 0 && source !== 'wishes' ? all.filter(({ right }) => !right) : all;
    const understood = await understand(wishOf(phrase), language);
    const forgotten = new Set(lot === 1 && source !== 'how-tos' ? labels.map(controlName) : []);
    const isKnown = ({ labels }: { labels: string[] }) => !labels.some((label) => forgotten.has(controlName(label)));
    const forgetful = {
      ...language,
      phrases: { has: (label: string) => phrases.has(label) && !forgotten.has(controlName(label)) } as Phrases,
    };
    const known = {
      ...understood,
      recalled: understood.recalled.filter(isKnown),
      recalledAround: understood.recalledAround.filter(isKnown),
    };
    const features = await featuresOf(known, rivals, forgetful);
    const scored = rivals.map(({ label, right }, at) => ({
      key: right ? '' : controlName(label),
      right,
      features: features[at] ?? {},
    }));
    scored.sort((a, b) => oddsOf(b.features, PRIORS) - oddsOf(a.features, PRIORS));
    lessons.push({
      rivals: scored.filter(({ right }, at) => right || at < RIVALS),
      isWhole: lot !== 1 && source === 'wishes' && labels.length > 0,
    });
  }
  const weights = fitWeights(lessons, { priors: PRIORS, pull: 1, refusal: 1 });
  const places = lessons
    .filter(({ isWhole }) => isWhole)
    .map(({ rivals }) => {
      const ordered = rivals.toSorted((a, b) => oddsOf(b.features, weights) - oddsOf(a.features, weights));
      return [...new Set(ordered.map(({ key }) => key))].indexOf('');
    });
  const within = (count: number) =>
    `${((100 * places.filter((place) => place < count).length) / places.length).toFixed(1)}%`;
  console.log(
    `${lessons.length} lessons. Of ${places.length} wishes, ${within(1)} have their command first, and ${within(3)} in the first three.`,
  );
  return weights;
}
