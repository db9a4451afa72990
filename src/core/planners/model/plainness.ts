/** How far a plan's words are the goal's own. */

import { controlName, holding } from '../../execute/match/names.ts';
import { rewritePlan } from '../../plan/rewrite.ts';
import { keysOf, type Plan } from '../../plan/schema.ts';
import { stemsOf, termsOf } from '../../words/terms.ts';
import type { Situation } from '../decision.ts';
import { isData, isFixed } from '../routine/slots.ts';

/** These say how a thing is worked, and no label repeats them. */
const HOW = stemsOf(
  'click, press, tap, hit, push, choose, select, pick, type, enter, set, put, fill, turn, switch, tick, untick, check, uncheck, open, go, button, field, box, link, tab, menu, please',
);

const ASKS =
  /\b(?:what|whats|how|whether|tell me|let me know|find out|look up|count)\b|(?:^|[.,;:?] |\b(?:and|in|on|at|from|to|so) )(?:which|who|whose|when|where|why|is|are|was|were|does|did|do (?:i|we)|has|have (?:i|we)|am)\b/i;

export const asksSomething = ({ goal, guidance }: Situation) =>
  [goal, ...guidance.map(({ text }) => text)].some((words) => ASKS.test(words));

export const isSaid = (words: string, goal: string) =>
  Boolean(holding(words.replace(/^.* > |^#/, ''), goal.toLowerCase()));

/** The one step's own check is then that of the goal's result. A step that mends a longer plan is not the whole goal. */
export function isNamedOutright({ steps: [step, another] = [], answer }: Plan, { goal, history }: Situation): boolean {
  const begun = history.some(({ choice }) => !choice.reaches && choice.serves?.as !== 'search');
  if (
    !step ||
    step.if ||
    !spellsOutGoal({ steps: [step] }, goal) ||
    another ||
    begun ||
    answer !== undefined ||
    !/^(?:press|set|command)$/.test(step.do)
  )
    return false;
  const { name, cell, text } = keysOf(step.on ?? '');
  const names = [name, cell, text, step.value].filter((words) => words && !/^(?:on|off)$/.test(String(words)));
  return names.length > 0 && names.every((words) => typeof words === 'string' && isSaid(words, goal));
}

/** The share of the goal's words that matter which stand in the plan. */
export function shareSpelled({ steps }: Plan, goal: string): number {
  const written: string[] = [];
  rewritePlan({ steps }, (value) => {
    if (typeof value === 'string') written.push(value);
    return value;
  });
  const stems = new Set(termsOf(written.join(' ')).map(({ stem }) => stem));
  const telling = termsOf(goal).filter(
    ({ stem, stop, mark, negative }) => negative || !(stop || mark || HOW.has(stem)),
  );
  return telling.length === 0 ? 1 : telling.filter(({ stem }) => stems.has(stem)).length / telling.length;
}

/** Then there was nothing in the goal to misread. */
export const spellsOutGoal = (plan: Plan, goal: string) => shareSpelled(plan, goal) === 1;

/** A step that is foreseen for no control only repeats the goal's words, and a command may not heed what was selected. */
export function isInSight({ steps = [] }: Plan, { items }: Situation['snapshot']): boolean {
  const labels = new Set(items.map(({ label }) => controlName(label)));
  return steps.every(({ do: action, on = {} }, at) => {
    const { name } = keysOf(on);
    const isShown = at === 0 || typeof name !== 'string' || labels.has(controlName(name));
    return isShown && !(action === 'command' && steps[at - 1]?.do === 'select');
  });
}

/** It enters or picks something that the model made up or took from this screen, which another run would need anew. */
export function holdsOwnValues(
  { steps, answer }: Plan,
  { goal, snapshot }: Pick<Situation, 'goal' | 'snapshot'>,
): boolean {
  const shown = snapshot.items.filter(({ row, role }) => row || /^(?:text|textarea|heading)$/.test(role));
  const titles = new Set(snapshot.items.map(({ dialog }) => dialog));
  let found = typeof answer === 'string';
  rewritePlan({ steps }, (value, place) => {
    if (
      typeof value !== 'string' ||
      !value.trim() ||
      (value.length === 1 && place.step?.value !== value) ||
      isFixed(value, place) ||
      isSaid(value, goal)
    )
      return value;
    const entered = place.key === 'value' && place.step?.do !== 'open';
    const picked = place.key === 'text' || ((place.key === 'name' || place.key === 'in') && isData(value, place));
    const isShown =
      !titles.has(value) && shown.some((item) => holding(value, `${item.label} ${item.value ?? ''}`.toLowerCase()));
    // A single word that the goal lacks is an option's label, such as Landscape for "sideways".
    found ||= (entered && /[\d\s]/.test(value.trim())) || ((entered || picked) && isShown);
    return value;
  });
  return found;
}
