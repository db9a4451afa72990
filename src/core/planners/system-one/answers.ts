/** The client checks nothing, and servers differ in how they work out confidence. */
import { z } from 'zod';
import { ModelFailure, malformed } from '../model/endpoint.ts';
import type { Asking, ChoiceQuestion } from './request.ts';

/** Chances by option, summing to 1. */
export type Spread = Map<string, number>;

export type Answers = Partial<Record<'kind' | 'item' | 'value' | 'answer', Spread>> & { met: number };

const Chance = z.number().min(0).max(1);
const Response = z.object({ answers: z.record(z.string(), z.looseObject({ type: z.string().optional() })) });
const Chosen = z.object({ probabilities: z.record(z.string(), Chance) });
const Judged = z.object({ noul: Chance });
/** Each chance is rounded to two decimals, so a long list can lose much of its tail. */
const ROUNDING = 0.005;
const SLACK = 0.1;

/** How far above an even spread a chance stands, from 0 to 1. */
export function concentration(p: number, options: number): number {
  return Math.max(0, (p - 1 / options) / (1 - 1 / options));
}

function spreadOf(name: string, answer: unknown, { criteria }: ChoiceQuestion): Spread {
  const given = Chosen.safeParse(answer).data?.probabilities;
  if (!given) throw malformed(`'${name}' has no probabilities`);
  if (Object.keys(given).some((option) => !Object.hasOwn(criteria, option))) {
    throw malformed(`'${name}' names an option that was not offered`);
  }
  const options = Object.keys(criteria);
  const sum = Object.values(given).reduce((a, b) => a + b, 0);
  if (sum === 0 || sum > 1 + SLACK + ROUNDING * options.length || sum < 1 - SLACK - ROUNDING * options.length) {
    throw malformed(`the probabilities of '${name}' do not sum to 1`);
  }
  // What rounding lost is spread evenly, since scaling up would make the favourite look surer than it is.
  const share = (p: number) => (sum > 1 ? p / sum : p + (1 - sum) / options.length);
  return new Map(options.map((option) => [option, share(given[option] ?? 0)]));
}

export function answersOf(response: unknown, { met: _met, ...choices }: Asking['request']['questions']): Answers {
  const refused = z.object({ type: z.literal('refusal') });
  const answers = Response.safeParse(response).data?.answers;
  if ([response, ...Object.values(answers ?? {})].some((part) => refused.safeParse(part).success)) {
    throw new ModelFailure('useless', 'refused to answer');
  }
  if (!answers) throw malformed('it holds no answers');
  const met = Judged.safeParse(answers.met).data?.noul;
  if (met === undefined) throw malformed("'met' has no probability");
  const spreads = Object.entries(choices).map(([name, question]) => [name, spreadOf(name, answers[name], question)]);
  return { ...Object.fromEntries(spreads), met };
}
