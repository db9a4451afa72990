/** Whether a goal in other words is the job that the user showed, and with which values. See docs/teaching.md. */

import generated from '../../../../resources/reader/rewording.generated.json' with { type: 'json' };
import { controlName, folded } from '../../execute/match/names.ts';
import type { Snapshot } from '../../perceive/snapshot.ts';
import { keysOf, type Plan } from '../../plan/schema.ts';
import { cosine, type Language, type Vector } from '../../reader/language.ts';
import { type Reading, readingOf, spansOf } from '../../reader/reading.ts';
import { areOpposed, shareIn } from '../learned/overlap.ts';
import { bindingFeatures, bound, type ReadGoal, type Stretch, weighed } from './binding.ts';
import { choiceFor } from './choices.ts';
import { exampleOf, isEntered } from './match.ts';
import type { Routine } from './routine.ts';

/** Where fitting starts from. */
export const SAMENESS_PRIORS = {
  any: -8,
  /** The cosines of the two goals once both have the same values, by what they ask and by what they are about. */
  sense: 5,
  topic: 2,
  /** For the wish of each that is least like any of the other's, that cosine. */
  asked: 2,
  done: 2,
  /** How much better some concept fits the goal than the routine's own do. */
  behind: -4,
  words: 1,
  /** One turns on what the other turns off, or asks where the other orders. */
  opposed: -3,
  turned: -3,
  /** Values and things of the goal that are in no slot, and that the routine's goal does not have either. */
  unused: -1.5,
  moreWishes: -0.5,
  /** The log of the chance that the slots got the right words. */
  binding: 1,
};
export type SamenessFeatures = Record<keyof typeof SAMENESS_PRIORS, number>;

/** In log odds: a name that the screen has, or one of the choices that the slot had, and one that is neither. */
const [SHOWN, UNSHOWN] = [3, -2];
const OWN_CONCEPTS = 3;

export async function readBoth(goal: string, { tag }: Language): Promise<ReadGoal> {
  const words = await tag(goal);
  return { words, reading: readingOf(goal, words) };
}

const labelsIn = ({ steps = [] }: Plan) =>
  steps
    .flatMap(({ do: action, value, on }) => (action === 'command' ? value : keysOf(on ?? '').name))
    .flatMap((name) => (typeof name === 'string' ? controlName(name.split(' > ').at(-1) ?? '') : []));

const leaningOf = ({ wishes }: Reading, ...kinds: [keyof Reading['wishes'][number]['chances'], number][]) =>
  wishes.reduce((sum, { chances }) => sum + kinds.reduce((own, [kind, sign]) => own + sign * chances[kind], 0), 0);

export interface Example extends ReadGoal {
  slots: Stretch[];
  plan: Plan;
}

export async function samenessOf(
  example: Example,
  { reading }: ReadGoal,
  { values, chance }: { values: Stretch[]; chance: number },
  language: Language,
): Promise<SamenessFeatures> {
  const old = example.reading;
  const swapped = (text: string) =>
    values.reduce((now, value, at) => now.replace(value.text, () => example.slots[at]?.text ?? ''), text);
  const bare = (text: string, stretches: Stretch[]) => stretches.reduce((now, one) => now.replace(one.text, ' '), text);
  const frames = [bare(old.goal, example.slots), bare(reading.goal, values)] as const;
  const [olds, news, topics] = await Promise.all([
    language.senses([old.goal, ...old.wishes.map(({ text }) => text)]),
    language.senses([reading.goal, ...reading.wishes.map(({ text }) => text)].map(swapped)),
    language.topics([...frames]),
  ]);
  const [oldSense, sense] = [olds[0], news[0]] as [Vector, Vector];
  const least = (these: Vector[], those: Vector[]) =>
    Math.min(1, ...these.slice(1).map((one) => Math.max(...those.map((other) => cosine(one, other)))));
  const own = [
    ...labelsIn(example.plan),
    ...language.phrases
      .recall(oldSense)
      .slice(0, OWN_CONCEPTS)
      .flatMap(({ labels }) => labels.map(controlName)),
  ];
  const recalled = language.phrases.recall(sense);
  const ours =
    recalled.find(({ labels }) => labels.some((label) => own.includes(controlName(label)))) ?? recalled.at(-1);
  const isUnused = ({ text, start, end }: Stretch) =>
    values.every((one) => end <= one.start || start >= one.end) && shareIn(text, old.goal, true) < 1;
  const apart = (...kinds: Parameters<typeof leaningOf>[1][]) =>
    Math.abs(leaningOf(old, ...kinds) - leaningOf(reading, ...kinds));
  return {
    any: 1,
    sense: cosine(oldSense, sense),
    topic: cosine(topics[0] as Vector, topics[1]),
    asked: least(news, olds),
    done: least(olds, news),
    behind: (recalled[0]?.near ?? 0) - (ours?.near ?? 0),
    words: shareIn(frames[0], frames[1], true),
    opposed: Number(areOpposed(...frames) && !areOpposed(frames[0], frames[0])),
    turned:
      Math.min(2, apart(['on', 1], ['off', -1])) / 2 + Math.min(1, apart(['ask', 1], ['count', 1], ['whether', 1])),
    unused: Math.min(2, reading.wishes.flatMap((wish) => spansOf(wish, 'value', 'place')).filter(isUnused).length),
    moreWishes: Math.max(0, reading.wishes.length - old.wishes.length),
    binding: Math.log(chance),
  };
}

/** The goal's words for each of the stretches that are marked in a phrase. */
export async function valuesFor(phrase: string, marked: Omit<Stretch, 'text'>[], goal: string, language: Language) {
  const slots = marked.map(({ start, end }) => ({ text: phrase.slice(start, end), start, end }));
  const stretches = bindingFeatures(await readBoth(phrase, language), slots, await readBoth(goal, language));
  return bound(
    slots.map((_, at) =>
      stretches.map((one) => ({ ...one, odds: weighed(one.features[at] ?? {}, generated.binding) })),
    ),
  );
}

/** No likeness makes up for a limit, or a number, that the routine knows nothing of. */
function saysMore({ reading: old }: ReadGoal, { reading }: ReadGoal, values: Stretch[]): boolean {
  const limits = ({ bans, provisos, unread, wishes }: Reading) =>
    bans.length +
    provisos.length +
    unread.length +
    wishes.flatMap((wish) => spansOf(wish, 'but', 'over', 'under')).length;
  const rest = values.reduce((text, one) => text.replace(one.text, ' '), reading.goal);
  return limits(reading) > limits(old) || (rest.match(/\d+/g) ?? []).some((number) => !old.goal.includes(number));
}

/** The values for its slots, and the chance that the goal is its job with those. */
export async function reworded(
  routine: Routine,
  goal: string,
  { items }: Snapshot,
  language: Language,
): Promise<{ values: string[]; p: number } | null> {
  const { text, spans } = exampleOf(routine);
  const slots = spans.map(({ start, end }) => ({ text: text.slice(start, end), start, end }));
  const example = { ...(await readBoth(text, language)), slots, plan: routine.plan };
  const asked = await readBoth(goal, language);
  const shown = new Set(items.flatMap(({ label, options = [] }) => [label, ...options].map(folded)));
  const prose = folded(items.map(({ label, value }) => `${label}\n${value ?? ''}`).join('\n'));
  const evidence = (words: string, slot: number) => {
    const choices = routine.choices?.[slot + 1];
    if (choices?.length) return choiceFor(words, choices) === undefined ? -Infinity : SHOWN;
    const old = folded(routine.slots[slot] ?? '');
    if (routine.keyed?.includes(String(slot + 1))) return /^\d+(?:\.\d+)?$/.test(words) ? 0 : -Infinity;
    if (isEntered(slot, routine)) return 0;
    if (shown.has(folded(words))) return SHOWN;
    return prose.includes(folded(words)) ? 1 : prose.includes(old) ? UNSHOWN : 0;
  };
  const stretches = bindingFeatures(example, slots, asked);
  const binding = bound(
    spans.map(({ slot }, at) =>
      stretches.map((one) => ({
        ...one,
        odds: weighed(one.features[at] ?? {}, generated.binding) + evidence(one.text, slot),
      })),
    ),
  );
  if (!binding || saysMore(example, asked, binding.values)) return null;
  const odds = weighed(await samenessOf(example, asked, binding, language), generated.sameness);
  const values = routine.slots.map(
    (old, slot) => binding.values[spans.findIndex((one) => one.slot === slot)]?.text ?? old,
  );
  return { values, p: 1 / (1 + Math.exp(-odds)) };
}
