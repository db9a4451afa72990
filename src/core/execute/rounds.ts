/** Taking the rows of an `each` in turn, across a list that changes under the run and goes on over pages. */

import { z } from 'zod';
import { moveOf } from '../act/move.ts';
import type { Item } from '../perceive/snapshot.ts';
import { referenceInWords } from '../plan/in-words.ts';
import { keysOf, type Reference, Step } from '../plan/schema.ts';
import type { Met, Need } from './attempt.ts';
import { type Attempt, missed } from './attempt.ts';
import { entryName, moreRows, unreadPart } from './lists.ts';
import { weighed } from './locate.ts';
import { find, type Use } from './match/find.ts';
import type { Referent } from './match/scene.ts';
import { forbidding } from './never.ts';
import { rewinding, turnsPage } from './pages.ts';
import { isLoading, reach, waiting } from './reach.ts';
import { descriptionOf } from './values.ts';

/** An `each`, or a step on `all` of something, that is under way. */
export const Round = z.object({
  step: Step,
  /** The rows still to come on this screen, by name. The first has its turn. */
  left: z.array(z.string()),
  handled: z.array(z.string()),
  /** The names of the rows when the first had its turn, by which one that is renamed is known again. */
  before: z.array(z.string()),
  /** The steps still to come for the row that has its turn. */
  rest: z.array(Step),
  count: z.number(),
  /** The list that its rows are in. */
  list: z.string().optional(),
});
export type Round = z.infer<typeof Round>;

/** `select` and `read` take all of their things at once. */
export function repeats(step: Step): boolean {
  return (
    step.do === 'each' ||
    (step.on !== undefined && keysOf(step.on).pick === 'all' && step.do !== 'select' && step.do !== 'read')
  );
}

export const roundOf = (step: Step): Round => ({ step, left: [], handled: [], before: [], rest: [], count: 0 });

function stepsOf(step: Step): Step[] {
  const { pick: _pick, ...one } = keysOf(step.on ?? '');
  const { if: _if, expect: _expect, ...bare } = step;
  return step.steps?.slice() ?? [{ ...bare, on: one }];
}

function entriesOf({ step }: Round, attempt: Attempt): { referent: Referent; name: string; lookalike: boolean }[] {
  const use: Use = step.do === 'set' || step.do === 'type' ? step.do : step.do === 'each' ? 'read' : 'press';
  const wanted = descriptionOf(step.on ?? '', attempt);
  const matches = find({ pick: 'all', ...wanted }, use, { scene: attempt.scene, time: attempt.time });
  return matches.map(({ referent, lookalike, words }) => ({
    referent: words ? { ...referent, occurrence: words.occurrence } : referent,
    lookalike,
    // A paragraph's label changes as its words are edited.
    name: (referent.row === null && wanted.text) || entryName(referent, attempt.scene),
  }));
}

/** The thing whose turn it is, then those still to come. Of several with one name, the earlier have had their turns. */
export function rowsToCome(round: Round, attempt: Attempt): (Referent | undefined)[] {
  const entries = entriesOf(round, attempt);
  return round.left.map((name, at) => {
    const alike = entries.filter((entry) => entry.name === name);
    const toCome = round.left.slice(at).filter((other) => other === name).length;
    // A step may have changed the row so that it no longer fits, and it is still the row whose turn it is.
    return (
      alike[Math.max(0, alike.length - toCome)]?.referent ??
      (at === 0 ? find({ in: [name] }, 'read', { scene: attempt.scene, time: attempt.time })[0]?.referent : undefined)
    );
  });
}

/** One confirmation covers the same step on the rows still to come. */
export function batchOf(round: Round, step: Step, attempt: Attempt): Item[] {
  return rowsToCome(round, attempt).flatMap((current, at) => {
    const values = round.step.as ? { ...attempt.values, [round.step.as]: round.left[at] ?? '' } : attempt.values;
    const turn = { ...attempt, current, values };
    const [match, rival] = current && step.on !== undefined ? find(descriptionOf(step.on, turn), 'press', turn) : [];
    return match && !rival ? match.referent.item : [];
  });
}

/** Gives the next row its turn, which changes `round`, and then gives null. Otherwise it gives what has to come first, or `met`. */
export function nextRow(round: Round, never: Reference[], attempt: Attempt): Need | Met | null {
  const { scene, made } = attempt;
  if (scene.snapshot.reach !== 'all') return { kind: 'look' };
  if (isLoading(scene)) return waiting('The list is still loading.');
  const back = round.count === 0 && round.left.length === 0 ? rewinding(attempt) : null;
  if (back) return { kind: 'reach', move: back, why: 'Going to the start of the list.' };
  const entries = entriesOf(round, attempt);
  const names = entries.map(({ name }) => name);
  const finished = round.left.shift();
  if (finished !== undefined) {
    const place = round.before.indexOf(finished);
    const renamed = !round.before.includes(names[place] ?? finished) && !names.includes(finished);
    round.handled.push(
      finished,
      ...(renamed && names.length === round.before.length && scene.rows.size > 0 ? [names[place] ?? ''] : []),
    );
    round.count++;
  }
  if (round.left.length === 0) {
    // Another page may have a row of the same name.
    const handled = made.some(turnsPage) ? [] : round.handled;
    const isFree = ({ referent }: (typeof entries)[number]) =>
      !forbidding(never, moveOf('press', referent.item), attempt);
    round.left = entries
      .filter((entry) => !entry.lookalike && !handled.includes(entry.name) && isFree(entry))
      .map(({ name }) => name);
    if (round.left.length > 0) round.handled = handled;
  }
  round.before = names;
  round.list = entries[0]?.referent.item.row?.list ?? round.list;
  round.rest = round.left.length > 0 ? stepsOf(round.step) : [];
  if (round.left.length > 0) return null;
  const wanted = descriptionOf(round.step.on ?? '', attempt);
  const what = referenceInWords(wanted);
  const isList = find(
    { ...wanted, in: undefined, where: undefined, except: undefined, pick: 'all' },
    'read',
    attempt,
  ).some(({ referent }) => referent.row !== null || referent.kind === 'row');
  const more = isList || (round.count > 0 && round.list !== undefined) ? moreRows(attempt) : null;
  if (more) return { kind: 'reach', move: more, why: `Looking for more of ${what}.` };
  if (round.count > 0 || entries.some(({ lookalike }) => !lookalike))
    return {
      kind: 'met',
      evidence: `all ${round.count} of ${what} had their turn`,
      caveat: scene.snapshot.omitted > 0 ? (unreadPart(scene) ?? undefined) : undefined,
    };
  const doubt = weighed(find(wanted, 'read', attempt), wanted, attempt)?.doubt;
  if (doubt) return { kind: 'miss', miss: doubt };
  // No row need fit a test, but a test of a column that no row has is a mistake.
  const tests = wanted.where ?? [];
  const testable =
    tests.length > 0 &&
    find({ where: tests.map(({ column }) => ({ column, is: 'present' })) }, 'read', attempt).length > 0;
  if (isList && testable) return { kind: 'met', evidence: `no row fits ${what}` };
  return isList ? missed('not-found', `Could not find ${what}.`) : reach({ wanted }, what, attempt);
}
