/** Walks a plan on one screen: has the executor work each step and the verifier judge it, until something else has to happen. */

import { describeMove } from '../act/move.ts';
import { type Attempt, type MadeMove, missed, type Need, ownMoves } from '../execute/attempt.ts';
import { asksConsent } from '../execute/dialogs.ts';
import { execute } from '../execute/executor.ts';
import { moreRows, tally } from '../execute/lists.ts';
import { find } from '../execute/match/find.ts';
import { sceneOf } from '../execute/match/scene.ts';
import { Unworkable } from '../execute/miss.ts';
import { drawnIn, forbidding } from '../execute/never.ts';
import { nextPage, rewinding } from '../execute/pages.ts';
import { isLoading, reach, waiting, waitsOf } from '../execute/reach.ts';
import { batchOf, nextRow, repeats, roundOf } from '../execute/rounds.ts';
import { descriptionOf, nameOfValue, openPartsOf, textOfValue } from '../execute/values.ts';
import type { Item } from '../perceive/snapshot.ts';
import { checksInWords, referenceInWords } from '../plan/in-words.ts';
import { type Check, keysOf, type Step, type Value } from '../plan/schema.ts';
import type { Situation } from '../planners/decision.ts';
import { stepOf } from '../planners/step-of.ts';
import { firstFailure } from '../verify/checks.ts';
import { checkStep, undoneBy } from '../verify/steps.ts';
import { type Verdict, verdictOn } from '../verify/verdict.ts';
import { attemptOf, madeOf } from './attempt-of.ts';
import type { Course } from './course.ts';

/** What the walk stops for, beyond what the executor can ask. */
export type Stop =
  | Need
  /** Text has to come from the user or, with `field` or `write`, from a writer. It is kept under `name`. */
  | { kind: 'text'; name: string; question: string; write?: { instruction: string; field?: Item } }
  | { kind: 'passed' }
  | { kind: 'end'; verdict: Exclude<Verdict, { miss: unknown }>; answer: string | null };

/** How long `wait` waits when the plan does not say. */
const WAIT_SECONDS = 60;
/** Waits for a result that is slow to show, each of which ends when the screen changes. */
const LAST_WAITS = 2;

/** That a row is not there is known only once every page has been seen. */
function pageToSee(checks: Check[], attempt: Attempt, is: 'present' | 'absent'): Need | null {
  const ofRows = checks.some((one) => one.is === is && (keysOf(one.on).in ?? keysOf(one.on).where) !== undefined);
  const move = ofRows && !attempt.current ? nextPage(attempt) : null;
  return move && { kind: 'reach', move, why: 'Reading the rest of the list.' };
}

/** The dialog in front is the one that the last step worked. A file chooser goes quiet before it closes. */
function mayBeClosing(attempt: Attempt): boolean {
  const { previous, scene } = attempt;
  if (!previous || !/^(?:press|double-press|key)$/.test(previous.move.verb)) return false;
  return sceneOf(previous.before).dialog === scene.dialog && waitsOf(attempt) < LAST_WAITS;
}

export class Walk {
  readonly course: Course;
  readonly #situation: Situation;

  constructor(course: Course, situation: Situation) {
    this.course = course;
    this.#situation = situation;
  }

  get step(): Step | undefined {
    const round = this.course.rounds.at(-1);
    return round ? round.rest[0] : this.course.rest[0];
  }

  /** No move has been made for the next of the plan's own steps. */
  get betweenSteps(): boolean {
    return this.course.rounds.length === 0 && this.course.since === this.#situation.history.length;
  }

  get attempt(): Attempt {
    return attemptOf(this.course, this.#situation);
  }

  /** Goes on by at most one step. */
  advance(): Stop {
    try {
      const stop = this.#advance();
      if (this.#mayBeDrawn(stop)) return { kind: 'look', drawn: true };
      if (stop.kind === 'miss' && stop.miss.kind === 'unexpected-dialog' && mayBeClosing(this.attempt))
        return waiting('Waiting for the dialog to close.');
      const moves =
        stop.kind === 'reach' ? [stop.move] : stop.kind === 'move' && !stop.doubt ? [stop.options[0].move] : [];
      const never = this.course.planned.plan.never ?? [];
      if (moves.length > 0 && never.length > 0 && this.#situation.snapshot.reach !== 'all') return { kind: 'look' };
      if (stop.kind === 'move' && stop.doubt && never.length > 0) {
        const [first, ...rest] = stop.options.filter(({ move }) => !forbidding(never, move, this.attempt));
        if (first) return { ...stop, options: [first, ...rest] };
        moves.push(stop.options[0].move);
      }
      for (const move of moves) {
        const reference = forbidding(never, move, this.attempt);
        if (reference)
          return missed(
            'forbidden',
            `The plan leaves ${referenceInWords(reference)} alone, so it will not ${describeMove(move)}.`,
          );
      }
      return stop;
    } catch (error) {
      if (error instanceof Unworkable) return { kind: 'miss', miss: error.miss };
      throw error;
    }
  }

  /** A target that the tree lacks is looked for in the pixels, before a search leads away and before it is given up. */
  #mayBeDrawn(stop: Stop): boolean {
    const { course, step } = this;
    const { snapshot, history } = this.#situation;
    if (!snapshot.skimmed || course.planned.stepwise || course.planned.tentative || step?.on === undefined)
      return false;
    if (stop.kind === 'miss')
      return /^(?:not-found|unexpected-dialog)$/.test(stop.miss.kind) && ownMoves(this.attempt).length === 0;
    return stop.kind === 'reach' && course.since === history.length && /^(?:press|set|scroll)$/.test(stop.move.verb);
  }

  /** Counts the present step as passed. */
  pass(evidence?: string): Stop {
    const { course } = this;
    const { history } = this.#situation;
    const round = course.rounds.at(-1);
    const step = (round ?? course).rest.shift();
    // A target that someone had to pick is learned as the one that they picked.
    const picked = history.slice(course.since).find(({ choice, decision }) => !choice.reaches && decision.picked);
    const learned = picked
      ? stepOf(picked.choice.move, { ...this.#situation, snapshot: picked.before })
      : { step, computed: course.planned.computed };
    if (!round && learned.step) course.passed.push(learned.step);
    course.computed ||= Boolean(learned.computed);
    if (evidence) course.evidence.push(evidence);
    course.since = history.length;
    course.values = Object.fromEntries(Object.entries(course.values).filter(([name]) => !name.startsWith('=')));
    return { kind: 'passed' };
  }

  doubt(text: string | undefined): void {
    if (text && !this.course.doubts.includes(text)) this.course.doubts.push(text);
  }

  /** A doubt that a later check of its clause's own result can lift. */
  doubtEffect(text: string): void {
    const clause = this.#situation.history.findLast(({ choice }) => !choice.reaches)?.choice.serves?.clause;
    // The step has not passed, so a routine would lack it.
    this.course.computed = true;
    if (clause === undefined) this.doubt(text);
    else this.course.unseen = [...(this.course.unseen ?? []), { clause, text }];
  }

  #advance(): Stop {
    const { course, step, attempt } = this;
    const round = course.rounds.at(-1);
    if (course.planned.tentative && step) return this.#seek(step, attempt);
    if (round && !step) return this.#nextRow(attempt);
    if (!step) return this.#end(attempt);
    // It is judged once: the way to the step's target may take what it asks about out of sight.
    const held = `=if ${JSON.stringify(step.if)}`;
    if (step.if?.length && !Object.hasOwn(course.values, held)) {
      if (attempt.scene.snapshot.reach !== 'all') return { kind: 'look' };
      if (isLoading(attempt.scene)) return waiting('The window is still loading.');
      const failure = firstFailure(step.if, attempt);
      if (failure?.unseen) return reach({ wanted: failure.unseen }, referenceInWords(failure.unseen), attempt);
      const page = pageToSee(step.if, attempt, failure ? 'present' : 'absent');
      if (page) return page;
      if (failure) return this.pass(`a step was not needed, as ${failure.found}`);
      course.values = { ...course.values, [held]: '' };
    }
    if (repeats(step)) {
      course.rounds.push(roundOf(step));
      return { kind: 'passed' };
    }
    if (step.do === 'wait') return this.#wait(step, attempt);
    const open =
      ownMoves(attempt).length === 0
        ? this.#workOut([step.value, ...Object.values(step.args ?? {})], attempt, step)
        : null;
    if (open) return open;
    if (step.do === 'ask') {
      const name = `=reply ${step.as}`;
      const reply = course.values[name];
      if (reply === undefined) return { kind: 'text', name, question: textOfValue(step.value ?? '', attempt) };
      return this.#conclude(step, { evidence: '', value: reply });
    }
    const next = execute(step, attempt);
    if (next.kind === 'met') return this.#conclude(step, next);
    if (next.kind !== 'made') {
      if (next.kind !== 'move') return next;
      this.doubt(next.caveat);
      const batch = round && !next.doubt ? batchOf(round, step, attempt) : [];
      return batch.length > 1
        ? { ...next, options: [{ ...next.options[0], move: { ...next.options[0].move, batch } }] }
        : next;
    }
    const result = checkStep(step.do, attempt, [...(step.expect ?? []), ...(course.planned.plan.expect ?? [])]);
    const value = ownMoves(attempt).at(-1)?.effect.output;
    if (!('miss' in result)) {
      const own = this.#situation.history.filter(({ choice }) => !choice.reaches).map(madeOf);
      const undone = undoneBy(own, attempt);
      if (undone) return { kind: 'miss', miss: undone };
      const never = course.planned.plan.never ?? [];
      const reached = drawnIn(never, own.at(-1) as MadeMove, attempt);
      if (reached)
        return missed(
          'forbidden',
          `The plan leaves ${referenceInWords(reached)} alone, and its last move reached that, so it goes no further.`,
        );
      course.silent = result.silent ? result.evidence : undefined;
      return this.#conclude(step, { evidence: result.evidence, value });
    }
    if (result.miss.kind !== 'no-effect') return { kind: 'miss', miss: result.miss };
    // The plan's own word on what the step is to bring about counts for more than a change of any kind.
    if (step.expect?.length) return this.#conclude(step, { evidence: '' });
    const isDetour = this.#situation.history.at(-1)?.choice.serves?.as === 'search';
    if (
      !isDetour &&
      (isLoading(attempt.scene) || waitsOf(attempt) < (course.rest.length > 1 || round ? 1 : LAST_WAITS))
    )
      return waiting('Waiting for the move to show its effect.');
    // A row whose button shows nothing is no reason to leave the other rows undone, but nothing is proved of it.
    if (round && course.planned.stepwise) this.doubt(lowered(result.miss.text));
    return round && course.planned.stepwise ? this.pass() : { kind: 'miss', miss: result.miss };
  }

  /** A step that is only a guess at what to look for is never carried out. */
  #seek(step: Step, attempt: Attempt): Stop {
    const sought = step.on ?? (step.do === 'command' ? step.value : undefined);
    const wanted = sought === undefined ? {} : descriptionOf(sought, attempt);
    const what = sought === undefined ? 'a place for it' : referenceInWords(wanted);
    return reach({ wanted }, what, attempt);
  }

  /** Null when the checks hold. A result may be slow to show, or be in a part of the window that has to be opened. */
  #await(checks: Check[], attempt: Attempt, mayWait: boolean): Stop | null {
    if (checks.length === 0) return null;
    if (attempt.scene.snapshot.reach !== 'all') return { kind: 'look' };
    const failure = firstFailure(checks, attempt);
    if (!failure) return pageToSee(checks, attempt, 'absent');
    if (isLoading(attempt.scene) || mayWait) return waiting(`Waiting until ${checksInWords(checks)}.`);
    const next =
      failure.unseen &&
      reach({ wanted: failure.unseen }, referenceInWords(failure.unseen), { ...attempt, patient: false });
    return next?.kind === 'reach'
      ? next
      : missed('check-failed', `It was expected that ${checksInWords(checks)}, but ${failure.found}.`);
  }

  #wait(step: Step, attempt: Attempt): Stop {
    const { history } = this.#situation;
    const began = history[this.course.since]?.decision.at ?? this.#situation.now;
    const waited = (this.#situation.now - began) / 1000;
    if (!step.expect?.length)
      return attempt.made.length === 0 || waited < (step.seconds ?? 0)
        ? waiting('The plan says to wait.')
        : this.pass();
    return (
      this.#await(step.expect, attempt, waited < (step.seconds ?? WAIT_SECONDS)) ??
      this.pass(checksInWords(step.expect))
    );
  }

  #conclude(step: Step, { evidence, value, caveat }: { evidence: string; value?: string; caveat?: string }): Stop {
    const { course } = this;
    if (step.as && step.do !== 'each') course.values = { ...course.values, [step.as]: value ?? '' };
    this.doubt(caveat);
    const { attempt } = this;
    const moved = ownMoves(attempt).length > 0 || attempt.previous !== undefined;
    const failed = this.#await(step.expect ?? [], attempt, moved && waitsOf(attempt) < LAST_WAITS);
    if (failed) return failed;
    if (step.expect?.length) course.silent = undefined;
    return this.pass(step.expect?.length ? checksInWords(step.expect) : evidence);
  }

  #nextRow(attempt: Attempt): Stop {
    const { course } = this;
    const round = course.rounds.at(-1);
    const next = round && nextRow(round, course.planned.plan.never ?? [], attempt);
    if (next?.kind === 'met' && round) {
      course.rounds.pop();
      const stop = this.#conclude(round.step, next);
      if (stop.kind !== 'passed') course.rounds.push(round);
      return stop;
    }
    if (next && next.kind !== 'met') return next;
    if (round?.step.as) course.values = { ...course.values, [round.step.as]: round.left[0] ?? '' };
    course.since = this.#situation.history.length;
    return { kind: 'passed' };
  }

  /** Gets each count, sum and written text in the values known. Null once they all are. */
  #workOut(values: (Value | undefined)[], attempt: Attempt, step?: Step): Stop | null {
    const { course } = this;
    for (const part of values.flatMap(openPartsOf)) {
      const name = nameOfValue(part);
      if (Object.hasOwn(course.values, name)) continue;
      if (attempt.scene.snapshot.reach !== 'all') return { kind: 'look' };
      if ('write' in part) {
        const using = (part.using ?? []).map((value) => textOfValue(value, attempt));
        const [match] = step?.on === undefined ? [] : find(descriptionOf(step.on, attempt), 'type', attempt);
        const question = part.write.endsWith('?') ? part.write : `What should be written for “${part.write}”?`;
        return {
          kind: 'text',
          name,
          question,
          write: { instruction: [part.write, ...using].join('\n'), field: match?.referent.item },
        };
      }
      if (!('count' in part || 'sum' in part)) continue;
      const wanted = descriptionOf('count' in part ? part.count : part.sum, attempt);
      const anyRow = {
        ...wanted,
        in: undefined,
        where: wanted.where?.map(({ column }) => ({ column, is: 'present' as const })),
        pick: 'all' as const,
      };
      const isThere =
        find(anyRow, 'read', attempt).length > 0 || (wanted.name !== undefined && attempt.scene.rows.size > 0);
      if (!isThere) return reach({ wanted, isContent: true }, referenceInWords(wanted), attempt);
      const more = wanted.cell || wanted.text ? null : (rewinding(attempt) ?? moreRows(attempt));
      if (more) return { kind: 'reach', move: more, why: 'Reading the rest of the list.' };
      const { text, unread } = tally('count' in part ? 'count' : 'sum', wanted, attempt);
      course.values[name] = text;
      this.doubt(unread ?? undefined);
    }
    return null;
  }

  #end(attempt: Attempt): Stop {
    const { course } = this;
    const { plan, doubts: planners = [], proves = [] } = course.planned;
    const { history } = this.#situation;
    const lastOwn = history.findLast(({ choice }) => !choice.reaches);
    if (lastOwn && isLoading(attempt.scene) && waitsOf(attempt) < LAST_WAITS)
      return waiting('Waiting for the last move to show its effect.');
    const open =
      this.#await(plan.expect ?? [], attempt, lastOwn !== undefined && waitsOf(attempt) < LAST_WAITS) ??
      this.#workOut([plan.answer], attempt);
    if (open) return open;
    const silent =
      course.silent && !plan.expect?.length && plan.answer === undefined && !/copy|\+c /i.test(course.silent)
        ? [`nothing showed after ${course.silent}`]
        : [];
    const unseen = (course.unseen ?? []).flatMap(({ clause, text }) => (proves.includes(clause) ? [] : text));
    const doubts = [...new Set([...planners, ...course.doubts, ...unseen, ...silent])];
    const ownDialog = attempt.ownDialog && !asksConsent(attempt.scene);
    const verdict = verdictOn(
      { plan, evidence: course.evidence, doubts, last: lastOwn && madeOf(lastOwn) },
      { ...attempt, ownDialog },
    );
    if ('miss' in verdict) return { kind: 'miss', miss: verdict.miss };
    const answer = plan.answer === undefined ? null : textOfValue(plan.answer, attempt);
    // Whoever reads only the answer has to learn that it is of part of a list.
    const partial = doubts.find((doubt) => /\b(?:were|was) (?:not )?read\b/.test(doubt));
    return { kind: 'end', verdict, answer: answer !== null && partial ? `${answer} (but ${partial})` : answer };
  }
}

export const lowered = (sentence: string) => sentence.charAt(0).toLowerCase() + sentence.slice(1).replace(/\.$/, '');
