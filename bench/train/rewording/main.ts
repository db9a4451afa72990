/**
 * `npm run train:rewording` fits which words of a reworded goal fill each slot, and whether it is the job that was
 * shown. Its features come from the reader, so run it again after training that. One case in four is kept out of the
 * fit. The cases have no screen, so the weights for what the screen shows are not fitted.
 */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Marked, readPhrase } from '../../../src/core/knowledge/markup.ts';
import type { Plan } from '../../../src/core/plan/schema.ts';
import { BINDING_PRIORS, bindingFeatures, bound, weighed } from '../../../src/core/planners/routine/binding.ts';
import { SAME_JOB } from '../../../src/core/planners/routine/planner.ts';
import { readBoth, SAMENESS_PRIORS, samenessOf } from '../../../src/core/planners/routine/reworded.ts';
import { LocalEncoder } from '../../../src/host/encoder.ts';
import { resourcePath } from '../../../src/host/paths.ts';
import { fitWeights } from '../fit.ts';

interface Pair {
  old: Marked;
  goal: Marked;
  plan: Plan;
  /** `near`: another job for the same program, of which half are written to be mistaken for it. `far`: another case's. */
  is: 'same' | 'near' | 'far';
  /** It is kept out of the fit, and gives the figures. */
  isKept: boolean;
}

const KEPT_ONE_IN = 4;
/** Far enough on to be another job, and near enough to be in a like program. */
const NEIGHBOUR = 12;
const slotsOf = ({ spans, text }: Marked) =>
  spans.flatMap(({ label, start, end }) => (label ? { label, start, end, text: text.slice(start, end) } : []));

/** Model-written: a goal, the same job in other words with other values, and another job. */
function* written(): Generator<Pair> {
  const folder = join(import.meta.dirname, 'goals');
  const cases = readdirSync(folder).flatMap((file) => readFileSync(join(folder, file), 'utf8').split(/^= /m).slice(1));
  const goals = cases.map((text) => {
    const [labels = '', ...lines] = text.trim().split('\n');
    const [show, same, other] = lines.map((line) => readPhrase(line.replace(/^\w+: /, ''))) as [Marked, Marked, Marked];
    return {
      show,
      same,
      other,
      plan: { steps: labels.split(' | ').map((value) => ({ do: 'command' as const, value })) },
    };
  });
  for (const [at, { show, same, other, plan }] of goals.entries()) {
    const pair = (old: Marked, goal: Marked, is: Pair['is']) => ({
      old,
      goal,
      is,
      plan,
      isKept: at % KEPT_ONE_IN === 0,
    });
    // Either may be the wordier, or length would tell the same job from another.
    yield* [pair(show, same, 'same'), pair(same, show, 'same'), pair(show, other, 'near')];
    yield pair(show, (goals[(at + NEIGHBOUR) % goals.length] as (typeof goals)[number]).same, 'far');
  }
}

const encoder = new LocalEncoder();
const language = await encoder.language();
if (!language) throw new Error('The sentence model is not on this machine: run `farthing download`.');
const cases = [];
for (const pair of written()) {
  const slots = slotsOf(pair.old);
  const example = { ...(await readBoth(pair.old.text, language)), slots, plan: pair.plan };
  const asked = await readBoth(pair.goal.text, language);
  const right = slots.map(({ label }) => slotsOf(pair.goal).find((one) => one.label === label)?.text);
  cases.push({
    ...pair,
    isSame: pair.is === 'same',
    example,
    asked,
    right,
    stretches: bindingFeatures(example, slots, asked),
  });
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

const isTaken = ({ features }: (typeof judged)[number]) => 1 / (1 + Math.exp(-weighed(features, sameness))) >= SAME_JOB;
for (const is of ['same', 'near', 'far']) {
  const taken = judged.filter((one) => one.isKept && one.is === is && isTaken(one));
  const all = cases.filter((one) => one.isKept && one.is === is).length;
  const right = is === 'same' ? `, ${taken.filter(({ isBound }) => isBound).length} with just the marked values` : '';
  console.log(`${is}: ${taken.length} of ${all} that were kept out of the fit are taken${right}.`);
}
await encoder.close();
