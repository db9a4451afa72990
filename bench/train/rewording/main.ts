/** `npm run train:rewording`. The method is in docs/training.md. */
import { writeFileSync } from 'node:fs';
import { type Marked, readPhrase } from '../../../src/core/knowledge/markup.ts';
import type { Plan } from '../../../src/core/plan/schema.ts';
import { BINDING_PRIORS, bindingFeatures, bound, weighed } from '../../../src/core/planners/routine/binding.ts';
import { SAME_JOB } from '../../../src/core/planners/routine/planner.ts';
import { readBoth, SAMENESS_PRIORS, samenessOf } from '../../../src/core/planners/routine/reworded.ts';
import { LocalEncoder } from '../../../src/host/encoder.ts';
import { resourcePath } from '../../../src/host/paths.ts';
import { loadHowTos } from '../../../src/host/storage/how-to-files.ts';
import { fitWeights } from '../fit.ts';

interface Pair {
  old: Marked;
  goal: Marked;
  plan: Plan;
  isSame: boolean;
  /** Its program's pairs are kept out of the fit, and give the figures. */
  isKept: boolean;
}

const KEPT_ONE_IN = 4;
const slotsOf = ({ spans, text }: Marked) =>
  spans.flatMap(({ label, start, end }) => (label ? { label, start, end, text: text.slice(start, end) } : []));
const namesOf = (phrase: Marked) =>
  `${phrase.clauses[0]?.is} ${slotsOf(phrase)
    .map(({ label }) => label)
    .sort()}`;

function andThen(first: Marked, second: Marked, joint: string): Marked {
  const by = first.text.length + joint.length;
  const moved = second.spans.map((one) => ({
    ...one,
    start: one.start + by,
    end: one.end + by,
    label: one.label && `then ${one.label}`,
  }));
  return { text: first.text + joint + second.text, clauses: first.clauses, spans: [...first.spans, ...moved] };
}

/** Two phrases of one how-to are one job. Its opposite, a neighbour's phrase, and a phrase with another added are not. */
async function* pairs(): AsyncGenerator<Pair> {
  const { sets } = await loadHowTos(resourcePath('no-home'));
  for (const [place, { howTos }] of sets.filter(({ neverRun }) => !neverRun).entries()) {
    const jobs = howTos.flatMap(({ say, plan }) => {
      const phrases = say.map(readPhrase);
      const alike = phrases.filter((one) => namesOf(one) === namesOf(phrases[0] as Marked));
      return alike.length > 1 ? { plan, alike, phrases } : [];
    });
    for (const [at, { plan, alike, phrases }] of jobs.entries()) {
      const [old, again, third = again] = alike as [Marked, Marked, Marked?];
      const pair = (one: Marked, goal: Marked, isSame: boolean, steps = plan.steps) => ({
        old: one,
        goal,
        plan: { steps },
        isSame,
        isKept: place % KEPT_ONE_IN === 0,
      });
      const [next, further] = [1, 2].map((by) => jobs[(at + by) % jobs.length]);
      yield* [pair(old, again, true), pair(again, alike.at(-1) === again ? old : (alike.at(-1) as Marked), true)];
      const opposite = phrases.find((one) => /^(?:onoff|offon)$/.test(`${one.clauses[0]?.is}${old.clauses[0]?.is}`));
      if (opposite) yield pair(old, opposite, false);
      if (!next || !further || jobs.length < 3) continue;
      const [one, other] = next.alike as [Marked, Marked];
      yield* [pair(old, other, false), pair(again, further.alike[0] as Marked, false)];
      const both = [...(plan.steps ?? []), ...(next.plan.steps ?? [])];
      if (at % 3 === 0) yield pair(andThen(old, one, ' and '), andThen(third, other, ', then '), true, both);
      else if (at % 3 === 1) yield pair(old, andThen(again, other, ' and '), false);
      else yield pair(andThen(old, one, ' and '), again, false, both);
    }
  }
}

const encoder = new LocalEncoder();
const language = await encoder.language();
if (!language) throw new Error('The sentence model is not on this machine: run `farthing download`.');
const cases = [];
for await (const pair of pairs()) {
  const slots = slotsOf(pair.old);
  const example = { ...(await readBoth(pair.old.text, language)), slots, plan: pair.plan };
  const asked = await readBoth(pair.goal.text, language);
  const right = slots.map(({ label }) => slotsOf(pair.goal).find((one) => one.label === label)?.text);
  cases.push({ ...pair, example, asked, right, stretches: bindingFeatures(example, slots, asked) });
}

const binding = fitWeights(
  cases
    .filter(({ isSame, isKept }) => isSame && !isKept)
    .flatMap(({ right, stretches }) =>
      right.map((text, at) => ({
        rivals: stretches.map((one) => ({ key: one.text, right: one.text === text, features: one.features[at] ?? {} })),
      })),
    ),
  // Such pairs always give every value, so they say nothing of how likely it is that a goal gives none.
  { priors: BINDING_PRIORS, pull: 2, refusal: 1, held: ['any'] },
);
const judged = [];
for (const one of cases) {
  const found = bound(
    one.right.map((_, at) =>
      one.stretches.map((stretch) => ({ ...stretch, odds: weighed(stretch.features[at] ?? {}, binding) })),
    ),
  );
  const isBound = found?.values.every(({ text }, at) => text === one.right[at]) === true;
  if (found) judged.push({ ...one, isBound, features: await samenessOf(one.example, one.asked, found, language) });
}
const sameness = fitWeights(
  judged
    .filter(({ isKept }) => !isKept)
    .map(({ features, isSame }) => ({ rivals: [{ key: '', right: isSame, features }] })),
  { priors: SAMENESS_PRIORS, pull: 0.3, refusal: 1 },
);
writeFileSync(
  resourcePath('reader', 'rewording.generated.json'),
  `${JSON.stringify({ binding, sameness }, null, 2)}\n`,
);

const kept = judged.filter(({ isKept }) => isKept);
const taken = kept.filter(({ features }) => 1 / (1 + Math.exp(-weighed(features, sameness))) >= SAME_JOB);
const count = (all: typeof kept, isSame: boolean) => all.filter((one) => one.isSame === isSame).length;
const wrongly = taken.filter(({ isSame, isBound }) => isSame && !isBound).length;
console.log(
  `Of ${count(kept, true)} rewordings that were kept out, ${count(taken, true)} are taken, ${wrongly} of them with other words for a value than are marked.`,
  `Of ${count(kept, false)} other jobs, ${count(taken, false)} are.`,
);
await encoder.close();
