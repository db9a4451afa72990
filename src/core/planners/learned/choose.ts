/** The next steps for the wish whose turn it is. */

import { isWaiting } from '../../execute/dialogs.ts';
import type { Kind, Part } from '../../knowledge/markup.ts';
import { keysOf, type Step } from '../../plan/schema.ts';
import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { goingTo, take } from './act.ts';
import { fetch } from './carry.ts';
import { plainly } from './described.ts';
import { type Desk, ON, type Outcome, spend, unspent, valuesLeft } from './desk.ts';
import { confirm, fill, isConfirming, scopeOf } from './form.ts';
import { lookFurther } from './further.ts';
import { proceed } from './how-tos.ts';
import { understand } from './ranker.ts';
import { subjectOf, withThingsSeen } from './subject.ts';
import { entryFor, isWhole } from './things.ts';
import { waysFor } from './ways.ts';
import { writing } from './writing.ts';

/** Under this chance a way is not taken while there is anywhere else to look. */
const LIKELY = 0.4;
/** With nowhere else to look, one over this is still offered. */
const POSSIBLE = 0.25;
/** Log odds at which a value is entered before any command is looked for. */
const PLAINLY_PLACED = 1.5;
const CLOSES_WITHIN_SECONDS = 5;
/** Only a how-to is tried for these. */
const BY_RULES: Kind[] = ['calc', 'key', 'scroll', 'drag', 'hover', 'ask', 'count', 'sum', 'whether'];

function nextWish(wish: Wish, desk: Desk): Outcome {
  const { agenda } = desk;
  const isTelling = ({ text, lent }: Span) => !lent && !isWhole(text, desk.scene) && !/\b(?:same|here)\b/i.test(text);
  const left = [...valuesLeft(wish, desk), ...unspent(desk, spansOf(wish, 'place', 'app')).filter(isTelling)];
  if (!desk.foreseeing) agenda.doubts.push(...left.map(({ text }) => `“${text}” was not used`));
  Object.assign(agenda, {
    at: agenda.at + 1,
    begun: false,
    late: {},
    tried: agenda.form ? agenda.tried.filter((id) => desk.scene.ids.has(id)) : [],
  });
  return ON;
}

/** Confirms what is open, one step at a time. */
export function closing(desk: Desk): Outcome {
  const step = desk.foreseeing ? undefined : confirm(desk);
  if (step) return { steps: [step] };
  // A dialog may take a moment to go once it has been confirmed.
  const lingers = !desk.foreseeing && desk.agenda.form?.pressed.length && isWaiting(desk.scene);
  desk.agenda.form = undefined;
  const gone = { on: { role: 'dialog' }, is: 'absent' } as const;
  return lingers ? { steps: [{ do: 'wait', seconds: CLOSES_WITHIN_SECONDS, expect: [gone] }] } : ON;
}

async function goOn(wish: Wish, desk: Desk): Promise<Outcome> {
  const { agenda } = desk;
  const isLeft = valuesLeft(wish, desk).length > 0;
  const confirms = (step: Step) => isLeft && step.do === 'press' && isConfirming(String(keysOf(step.on ?? '').name));
  const [head] = agenda.queue;
  const mayFill = !desk.foreseeing && (head ? confirms(head) : agenda.form !== undefined);
  const steps = mayFill ? await fill(wish, desk, -1) : [];
  if (steps.length > 0) return { steps };
  if (head) return proceed(wish, desk, confirms);
  const [place] = desk.scene.dialog === null || desk.foreseeing ? [] : unspent(desk, spansOf(wish, 'place'));
  const entry = place && (await entryFor(plainly(place.text), desk.scene, desk.language));
  if (place && entry?.is === 'entry' && entry.p > 0.9) {
    spend(desk, place);
    return { steps: [{ do: 'press', on: { name: entry.name, pick: 'first' } }] };
  }
  // A further dialog may ask for the rest, as an export's does for its quality.
  const step = isLeft && !desk.foreseeing && agenda.form?.filled ? confirm(desk) : undefined;
  return step ? { steps: [step] } : nextWish(wish, desk);
}

export async function choose(said: Wish, desk: Desk): Promise<Outcome> {
  const { agenda } = desk;
  if (agenda.begun) return goOn(said, desk);
  const has = (...parts: Part[]) => spansOf(said, ...parts).length > 0;
  if (has('but', 'over', 'under', 'least', 'most') || (has('all') && has('trait'))) return { declined: true };
  const heard = await understand(said, desk.language);
  const wish = await withThingsSeen(heard, desk);
  const understood = { ...heard, wish };
  const isDetail = wish.kind === 'set' && spansOf(wish, 'value', 'from', 'write').length > 0;
  if (isDetail && valuesLeft(wish, desk).length === 0) return nextWish(wish, desk);
  if (agenda.form && !desk.foreseeing) {
    const steps = await fill(wish, desk, isDetail ? -1 : 0.5);
    if (steps.length > 0) {
      agenda.begun = true;
      return { steps };
    }
    const [inside] = await waysFor(understood, desk, scopeOf(desk));
    if (inside && inside.p >= LIKELY) return take(inside, {}, understood, desk);
    if (!agenda.tried.includes('settings')) return closing(desk);
  }
  const fetching = fetch(wish, desk);
  if (fetching) return fetching;
  const isOnlyApp = wish.kind === 'go' && wish.spans.length > 0 && unspent(desk, wish.spans).length === 0;
  if (wish.kind === 'read' || isOnlyApp) return nextWish(wish, desk);

  const subject = await subjectOf(wish, desk);
  const [best] = await waysFor(understood, desk);
  const isLikely = best !== undefined && best.p >= LIKELY;
  if (best?.howTo && isLikely) return take(best, subject, understood, desk);
  if (BY_RULES.includes(wish.kind)) return { declined: true };
  const direct =
    /^(?:go|select|double|right|press)$/.test(wish.kind) && !(isLikely && !subject.found)
      ? await goingTo(wish, subject, desk)
      : undefined;
  const written = direct ? [direct] : /^(?:set|type)$/.test(wish.kind) ? writing(wish, desk, subject) : [];
  const steps =
    written.length > 0 || (isLikely && !isDetail) || subject.found ? written : await fill(wish, desk, PLAINLY_PLACED);
  if (steps.length > 0) {
    agenda.begun = true;
    return { steps };
  }
  if (isLikely) return take(best, subject, understood, desk);
  const further = desk.foreseeing ? undefined : lookFurther(subject, understood, desk);
  if (further) return further;
  return best && best.p >= POSSIBLE
    ? take(best, subject, understood, desk)
    : { cannot: `Nothing here is for “${wish.text}”.` };
}
