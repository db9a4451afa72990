/** Whether a goal in other words is the job that the user showed, and with which values. See docs/routines.md. */

import generated from '../../../../resources/reader/rewording.generated.json' with { type: 'json' };
import { isAction } from '../../execute/match/buttons.ts';
import { controlName, folded, placesOf } from '../../execute/match/names.ts';
import type { Snapshot } from '../../perceive/snapshot.ts';
import { keysOf, type Plan } from '../../plan/schema.ts';
import { cosine, type Language, type Vector } from '../../reader/language.ts';
import { type Reading, readingOf, spansOf, type Wish } from '../../reader/reading.ts';
import { memoByObject } from '../../words/memo.ts';
import { termsOf } from '../../words/terms.ts';
import { shareIn } from '../learned/overlap.ts';
import { bindingFeatures, bound, type ReadGoal, type Stretch, weighed } from './binding.ts';
import { choiceFor } from './choices.ts';
import { exampleOf, isEntered } from './match.ts';
import type { Routine } from './routine.ts';
import { lacksSign, withoutLead } from './signs.ts';
import { areContrary, unshared } from './unshared.ts';

/** Where fitting starts from. */
export const SAMENESS_PRIORS = {
  any: -6,
  /** The cosines of the two goals once both have the same values, by what they ask and by what they are about. */
  sense: 5,
  topic: 2,
  /** For the wish of the routine's goal that is least like any of the new one's, that cosine. */
  done: 2,
  /** How much better some concept fits the goal than the routine's own do. */
  behind: -3,
  /** What only the goal asks for, and what only the routine's does: see `unshared`. */
  addedVerb: -2,
  added: -1,
  droppedVerb: -2,
  dropped: -1,
  /** Someone who keeps most of a wording and changes a word of that kind means the change. */
  pointed: -2,
  /** One turns on what the other turns off, or asks where the other orders. */
  opposed: -3,
  turned: -2,
  /** Values of the goal that are in no slot, and that the routine's goal does not have either. */
  unused: -0.7,
  /** The log of the chance that the slots got the right words. Each that surely did is a coincidence less. */
  binding: 1,
  slots: 0.5,
};
export type SamenessFeatures = Record<keyof typeof SAMENESS_PRIORS, number>;

/** In log odds: a name that the screen has, or one of the choices that the slot had, and one that is neither. */
const [SHOWN, UNSHOWN] = [3, -2];
/** The same for words that stand beside the name of the field that the slot is entered in. */
const NAMED = 2.5;
const OWN_CONCEPTS = 3;

const contentOf = memoByObject(({ items }: Snapshot) =>
  items
    .flatMap(({ label, value, role }) => (/^(?:menu|menuitem|button)$/.test(role) ? [] : [label, value ?? '']))
    .join('\n'),
);
export const standsIn = (words: string, snapshot: Snapshot) => placesOf(words, contentOf(snapshot)).length > 0;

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
    language.topics([old.goal, swapped(reading.goal)]),
  ]);
  const concepts = olds.flatMap((one) => language.phrases.recall(one).slice(0, OWN_CONCEPTS));
  const own = new Set([...labelsIn(example.plan), ...concepts.flatMap(({ labels }) => labels.map(controlName))]);
  const recalled = language.phrases.recall(news[0] as Vector);
  const ours = recalled.find(({ labels }) => labels.some((label) => own.has(controlName(label)))) ?? recalled.at(-1);
  const added = await unshared(frames[1], [frames[0], ...labelsIn(example.plan)], language);
  const dropped = await unshared(frames[0], [frames[1]], language);
  const isUnused = ({ text, start, end }: Stretch) =>
    values.every((one) => end <= one.start || start >= one.end) && shareIn(text, old.goal, true) < 1;
  const apart = (...kinds: Parameters<typeof leaningOf>[1][]) =>
    Math.abs(leaningOf(old, ...kinds) - leaningOf(reading, ...kinds));
  return {
    any: 1,
    sense: cosine(olds[0] as Vector, news[0]),
    topic: cosine(topics[0] as Vector, topics[1]),
    done: Math.min(1, ...olds.slice(1).map((one) => Math.max(...news.map((other) => cosine(one, other))))),
    behind: (recalled[0]?.near ?? 0) - (ours?.near ?? 0),
    addedVerb: added.verb,
    added: added.any,
    droppedVerb: dropped.verb,
    dropped: dropped.any,
    pointed: shareIn(frames[0], frames[1]) * shareIn(frames[1], frames[0]) * (added.all + dropped.all),
    slots: Math.min(3, values.length) * chance,
    opposed: Number(areContrary(...frames)),
    turned:
      Math.min(2, apart(['on', 1], ['off', -1])) / 2 + Math.min(1, apart(['ask', 1], ['count', 1], ['whether', 1])),
    unused: Math.min(2, reading.wishes.flatMap((wish) => spansOf(wish, 'value', 'place')).filter(isUnused).length),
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
function saysMore({ reading: old, plan }: Example, { reading }: ReadGoal, values: Stretch[]): boolean {
  // "Don't send it" is no limit on a job that sends nothing.
  const isIdle = ({ text, spans }: Wish) =>
    spans.every(({ is }) => is === 'name') &&
    termsOf(text).some(({ lower }) => isAction(lower)) &&
    shareIn(text, `${old.goal} ${labelsIn(plan)}`) === 0;
  const limits = ({ bans, provisos, unread, wishes }: Reading) =>
    bans.filter((ban) => !isIdle(ban)).length +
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
  snapshot: Snapshot,
  language: Language,
): Promise<{ values: string[]; p: number } | null> {
  const { text, spans } = exampleOf(routine);
  const slots = spans.map(({ start, end }) => ({ text: text.slice(start, end), start, end }));
  const example = { ...(await readBoth(text, language)), slots, plan: routine.plan };
  const asked = await readBoth(goal, language);
  const labels = new Set(snapshot.items.flatMap(({ label, options = [] }) => [label, ...options].map(folded)));
  const evidence = (words: string, slot: number) => {
    const [choices, name] = [routine.choices?.[slot + 1], String(slot + 1)];
    if (choices?.length) return choiceFor(words, choices) === undefined ? -Infinity : SHOWN;
    if (routine.keyed?.includes(name)) return /^\d+(?:\.\d+)?$/.test(words) ? 0 : -Infinity;
    const isLabel = labels.has(folded(words)) && !isEntered(slot, routine);
    if (!routine.standing?.includes(name)) return isLabel ? 1 : -Number(standsIn(words, snapshot));
    return isLabel ? SHOWN : standsIn(words, snapshot) ? 1.5 : UNSHOWN;
  };
  const isNamed = ({ start, end }: Stretch, slot: number) => {
    const field = routine.plan.steps?.find(({ value }) =>
      JSON.stringify(value ?? '').includes(`{"from":"${slot + 1}"}`),
    )?.on;
    const { name } = keysOf(field ?? '');
    const beside = `${/(?:\p{L}+ ){0,2}\p{L}*:? ?["“'‘]?$/u.exec(goal.slice(0, start))?.[0]} ${/^["”'’]?(?: as(?: the)?)? \p{L}+/u.exec(goal.slice(end))?.[0] ?? ''}`;
    return typeof name === 'string' && shareIn(name.split(':')[0] ?? '', beside) >= 0.5;
  };
  const stretches = bindingFeatures(example, slots, asked);
  const binding = bound(
    spans.map(({ slot }, at) =>
      stretches.map((one) => ({
        ...one,
        odds:
          weighed(one.features[at] ?? {}, generated.binding) +
          evidence(one.text, slot) +
          NAMED * Number(isNamed(one, slot)) +
          UNSHOWN * 2 * Number(lacksSign(one.text, routine.slots[slot] ?? '', goal)),
      })),
    ),
  );
  if (!binding || saysMore(example, asked, binding.values)) return null;
  const odds = weighed(await samenessOf(example, asked, binding, language), generated.sameness);
  const values = routine.slots.map((old, slot) => {
    const at = spans.findIndex((one) => one.slot === slot);
    return withoutLead(binding.values[at]?.text ?? old, text.slice(0, spans[at]?.start ?? 0));
  });
  return { values, p: 1 / (1 + Math.exp(-odds)) };
}
