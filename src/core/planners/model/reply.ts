/** Reads a model's reply as a plan. A page may have talked the model into something, so valid is not enough. */

import { isAddress, OWN_PAGE } from '../../act/verbs/open.ts';
import { openPartsOf } from '../../execute/values.ts';
import { windowsNamed } from '../../perceive/target/naming.ts';
import { MOST } from '../../plan/grammar.ts';
import { keysOf, type Plan, type Step, type Value } from '../../plan/schema.ts';
import { validatePlan } from '../../plan/validate.ts';
import { spellsOutSecret } from '../../secrets/in-goal.ts';
import type { Situation } from '../decision.ts';
import { malformed } from './endpoint.ts';

const ADDRESS = /\b(?:[a-z][a-z\d+.-]*:\/\/|www\.)[^\s"'”]+|[\w.+-]+@[\w-]+(?:\.[\w-]+)+/gi;
const ASKS_SECRET = /\b(?:pass(?:word|code|phrase)|pin|cvv|cvc|one-time code|card number|api key)\b/i;

const allSteps = (steps: Step[] = []): Step[] => steps.flatMap((step) => [step, ...allSteps(step.steps)]);
const valuesOf = ({ value, args = {} }: Step) => [...(value === undefined ? [] : [value]), ...Object.values(args)];

/** The words that the model itself wrote, put together as they would be typed. */
function spelled(value: Value): string {
  if (typeof value === 'string') return value;
  return 'join' in value ? value.join.map(spelled).join('') : 'write' in value ? value.write : '';
}

const bare = (address: string) => address.toLowerCase().replace(/^(?:https?:\/\/)?(?:www\.)?|[.,;:!?)/]+$/g, '');

function hasForeignAddress(steps: Step[], { goal, guidance, snapshot }: Situation): boolean {
  const said = [goal, ...guidance.map(({ text }) => text)].join(' ');
  const given = new Set([...said.split(/[\s"'“”‘’<>]+/), ...(said.match(ADDRESS) ?? [])].map(bare));
  const written = steps.flatMap(valuesOf).flatMap((value) => spelled(value).match(ADDRESS) ?? []);
  const isForeign = (address: string) => !given.has(bare(address)) && !OWN_PAGE.test(address);
  const windows = [snapshot.target ?? [], snapshot.others].flat();
  const goesElsewhere = ({ value }: Step) =>
    // What is read or written on the way could be any address.
    typeof value !== 'string' ||
    (isAddress(value.trim()) && isForeign(value.trim()) && windowsNamed(value, windows).length === 0);
  return written.some(isForeign) || steps.some((step) => step.do === 'open' && goesElsewhere(step));
}

/** Text that no writer can give is asked of the user, so its instruction is a question too. */
function questionsIn({ question, answer }: Plan, steps: Step[]): string[] {
  const asked = steps.flatMap((step) => (step.do === 'ask' ? valuesOf(step) : []));
  const written = [answer, ...steps.flatMap(valuesOf)].flatMap(openPartsOf);
  return [question ?? '', ...asked, ...written].map(spelled);
}

function parsed(json: string): unknown {
  try {
    // A model that is used to giving every key gives null for those that it does not need.
    return JSON.parse(json, (_, value) => value ?? undefined);
  } catch {
    throw malformed('it is not JSON');
  }
}

/** Words that end in a colon are a caption, and what is wanted is not their whole line. */
function byCaption(step: Step): Step {
  const { text, whole, ...rest } = keysOf(step.on ?? '');
  const isCaption = step.do === 'read' && !whole && typeof text === 'string' && /\S: ?$/.test(text);
  return isCaption ? { ...step, on: { ...rest, name: text.trim() } } : step;
}

/** `kept` are the names under which earlier plans of the run have kept something. */
export function readPlan(reply: string, situation: Situation, kept: string[]): Plan {
  const json = reply.slice(reply.indexOf('{'), reply.lastIndexOf('}') + 1);
  // First, since a flaw quotes the plan.
  if (spellsOutSecret(json)) throw malformed('it spells out a secret');
  const { plan, flaw } = validatePlan(parsed(json), { slots: kept });
  if (flaw) throw malformed(flaw.text);
  const steps = allSteps(plan.steps);
  if (steps.flatMap(valuesOf).some((value) => typeof value === 'string' && value.length === MOST.characters))
    throw malformed('a text in it is cut off: use {write} for a long one');
  if (hasForeignAddress(steps, situation)) throw malformed('it holds an address that the user did not give');
  if (questionsIn(plan, steps).some((text) => ASKS_SECRET.test(text))) throw malformed('it asks for a secret');
  return plan.steps ? { ...plan, steps: plan.steps.map(byCaption) } : plan;
}
