/** Decides a run's next move: follows the plan in force, and goes to the planners when there is none or it has missed. */

import { isSecret } from '../act/items.ts';
import { describeMove, moveKey } from '../act/move.ts';
import { ownMoves } from '../execute/attempt.ts';
import { find } from '../execute/match/find.ts';
import type { Miss } from '../execute/miss.ts';
import { descriptionOf } from '../execute/values.ts';
import { planInWords, stepInWords } from '../plan/in-words.ts';
import type { Choice, Option, Situation } from '../planners/decision.ts';
import { Climb, type LadderParts } from '../planners/ladder.ts';
import { limitIn } from '../planners/limits.ts';
import { isFinished, isLook, leadOf, type Planned } from '../planners/planner.ts';
import type { Progress } from '../ports.ts';
import { NO_CHECK } from '../verify/proof.ts';
import { adopting, type Course } from './course.ts';
import type { Decided, Decider } from './decider.ts';
import type { PlanEvent } from './events.ts';
import { certain, distribution, looking, type Proposed } from './proposed.ts';
import { redoes } from './redoing.ts';
import { roundTo } from './step-event.ts';
import { lowered, type Stop, Walk } from './walk.ts';

/** A move that only reaches for a target can be undone, and is nearly always harmless. */
const REACHING = 0.9;
/** Each turn passes a step or takes a new plan, so this only rules out a loop without end. */
const MOST_TURNS = 100_000;

/** One decision. */
class Following {
  readonly plans: PlanEvent[] = [];
  course: Course | undefined;
  readonly #situation: Situation;
  readonly #climb: Climb;
  readonly #floor: number;
  /** The planners have seen this screen, and have been told of this miss. */
  #asked = false;
  #told: Miss | undefined;

  constructor(situation: Situation, course: Course | undefined, climb: Climb, floor: number) {
    this.#situation = situation;
    this.course = course && structuredClone(course);
    this.#climb = climb;
    this.#floor = floor;
  }

  async decide(): Promise<Proposed> {
    const { guidance } = this.#situation;
    const news = guidance.slice(this.course?.heard ?? 0);
    const renewed = news.some(
      ({ question }) => question === undefined || question === this.course?.planned.plan.question,
    );
    const first = !this.course || renewed ? await this.#replan(renewed && !this.course?.planned.plan.question) : null;
    if (first) return first;
    for (let turn = 0; turn < MOST_TURNS; turn++) {
      const outcome = await this.#turn(new Walk(this.course as Course, this.#situation));
      if (outcome) return outcome;
    }
    throw new RangeError('The plan goes on without end.');
  }

  async #turn(walk: Walk): Promise<Proposed | null> {
    const { course } = walk;
    const { plan, stepwise, firm, tentative, confidence } = course.planned;
    if (stepwise && !this.#asked && (walk.betweenSteps || tentative || !walk.step) && course.rounds.length === 0)
      return this.#replan();
    const isPastFirm = firm !== undefined && firm > 0 && (plan.steps?.length ?? 0) - course.rest.length >= firm;
    if (isPastFirm) return this.#replan();
    const limit = limitIn(plan.unread);
    if (limit)
      return certain({ kind: 'none' }, `“${limit}” was not understood and could limit the job, so it goes no further.`);
    if (course.planned.undoing && !course.rest.length && !plan.cannot) course.silent = undefined;
    if (plan.cannot) return { ...certain({ kind: 'none' }, plan.cannot), confidence };
    if (course.planned.offered) return this.#offering(course);
    if (plan.question) return certain({ kind: 'ask', question: plan.question }, 'The planner has a question for you.');
    const passed = course.passed.length;
    const stop = walk.advance();
    // The executor found nothing to do where the planner meant a move, so the steps after it were never looked at.
    if (stepwise && this.#asked && course.passed.length > passed)
      return this.#missed(walk, {
        kind: 'no-effect',
        text: `There was nothing to do for: ${stepInWords(course.passed.pop() ?? { do: 'wait' })}.`,
      });
    return this.#on(stop, walk);
  }

  async #offering({ planned: { offered = [], confidence }, heard }: Course): Promise<Proposed | null> {
    if (this.#situation.guidance.length > heard) return this.#replan();
    const among = offered.map(({ text, p }) => ({ text, p }));
    return {
      ...certain({ kind: 'ask', question: 'Not sure enough. Which plan is right?', among }, 'It is unsure.'),
      confidence,
    };
  }

  async #on(stop: Stop, walk: Walk): Promise<Proposed | null> {
    const { planned } = walk.course;
    const step = `${walk.course.passed.length} ${walk.course.rounds.map(({ count, rest }) => `${count}.${rest.length}`)}`;
    const serves = leadOf(planned)?.serves;
    switch (stop.kind) {
      case 'passed':
        return null;
      case 'look':
        return stop.drawn ? certain(stop, 'The window may draw what its tree leaves out.') : looking();
      case 'miss':
        return this.#missed(walk, stop.miss);
      case 'reach': {
        const choice: Choice = {
          kind: 'move',
          move: stop.move,
          reaches: true,
          step,
          ...(walk.step?.do === 'wait' && { planned: true }),
        };
        return {
          options: distribution([{ choice, p: REACHING }]),
          confidence: REACHING,
          confidenceKind: 'stated',
          reason: stop.why,
        };
      }
      case 'move':
        return this.#moving(stop, walk, step, serves);
      case 'hand-over':
        this.#passLogin(walk, stop);
        return certain({ kind: 'hand-over' }, 'This needs a password or another secret, which only you may enter.');
      case 'text':
        return this.#text(stop, walk);
      case 'end': {
        const { outcome, reason } = stop.verdict;
        const judged = outcome === 'unverified' ? await this.#judged(walk, stop.answer) : undefined;
        if (judged !== undefined) return judged;
        const answer =
          stop.answer !== null && outcome === 'done' && planned.by !== 'given' && planned.by !== 'model'
            ? await this.#climb.word(stop.answer)
            : stop.answer;
        return {
          options: distribution([{ choice: { kind: outcome, answer }, p: planned.confidence }]),
          confidence: planned.confidence,
          reason: planned.undoing ? planned.reason : reason,
        };
      }
    }
  }

  /**
   * Where a check of the result is all that is lacking, the model is shown the evidence. Its word is one more piece, or
   * a miss to repair. Undefined when it was not asked.
   */
  async #judged(walk: Walk, answer: string | null): Promise<Proposed | null | undefined> {
    const { course } = walk;
    const doubts = [...(course.planned.doubts ?? []), ...course.doubts];
    if (doubts.join() !== NO_CHECK || course.evidence.length === 0) return undefined;
    if (this.#climb.mustLook) return looking();
    const judgement = await this.#climb.judge(course.evidence, answer);
    if (!judgement) return undefined;
    const { met, why } = judgement;
    const repaired = met ? undefined : await this.#repair(walk, { kind: 'check-failed', text: `Not met: ${why}.` });
    if (repaired !== undefined) return repaired;
    course.planned = { ...course.planned, doubts: met ? [] : [`the planner model does not find it met (${why})`] };
    if (met) course.evidence.push(`the planner model finds it met (${why})`);
    return null;
  }

  async #moving(
    stop: Extract<Stop, { kind: 'move' }>,
    walk: Walk,
    step: string,
    serves: Extract<Choice, { kind: 'move' }>['serves'],
  ): Promise<Proposed> {
    const { planned, values, rounds } = walk.course;
    const [best] = stop.options;
    const option = ({ move, p }: typeof best): Option => ({ choice: { kind: 'move', move, serves, step }, p });
    const written = Object.keys(values).some((name) => name.startsWith('={"write"')) && this.#climb.calls.length > 0;
    const by = written ? { decidedBy: 'writer' as const } : {};
    const lead = leadOf(planned);
    if (planned.stepwise && !stop.doubt) {
      // The planner weighed this very move against its rivals, so its confidence is the move's.
      const [first, ...rivals] = planned.options ?? [];
      const isLead = lead && lead.move.item?.id === best.move.item?.id && rounds.length === 0;
      const move = isLead && lead.move.batch ? { ...best.move, batch: lead.move.batch } : best.move;
      const others = isLead
        ? rivals.filter(({ choice }) => choice.kind !== 'move' || moveKey(choice.move) !== moveKey(move))
        : [];
      const options = [
        option({ move, p: first?.p ?? planned.confidence }),
        ...others.map(({ choice, p }) => ({ choice: { ...choice, step }, p })),
      ];
      return { options: distribution(options), confidence: planned.confidence, reason: planned.reason, ...by };
    }
    if (stop.doubt && !stop.askOnly) {
      if (this.#climb.mustLook) return looking();
      const picked = await this.#climb.choose(stop.options);
      const move = picked && leadOf(picked)?.move;
      if (picked && move) {
        const { confidence, confidenceKind, decidedBy, reason } = picked;
        return {
          options: distribution([option({ move, p: confidence })]),
          confidence,
          confidenceKind,
          decidedBy,
          reason,
          picked: true,
        };
      }
    }
    // A model names what it has not seen by guess, and once it has seen it can name it or ask.
    const isGuess = planned.by === 'model' && (stop.askOnly || best.p * planned.confidence < this.#floor);
    const unsure: Miss = { kind: 'ambiguous', text: `The nearest fit is: ${describeMove(best.move)}.` };
    const doubt = isGuess ? (stop.doubt ?? unsure) : stop.askOnly ? undefined : stop.doubt;
    const repaired =
      doubt && !planned.stepwise && this.#told === undefined ? await this.#repair(walk, doubt) : undefined;
    if (repaired !== undefined) return repaired ?? ((await this.decide()) as Proposed);
    const isAgain =
      this.#told !== undefined && planned.by === 'model' && redoes(best.move, walk.course, this.#situation);
    const again = isAgain ? `This was done once already: ${describeMove(best.move)}.` : undefined;
    const reason = again ?? stop.doubt?.text ?? `${planned.reason} Next: ${stepInWords(walk.step ?? { do: 'wait' })}.`;
    return {
      options: distribution(stop.options.map(option)),
      confidence: best.p * planned.confidence,
      reason,
      askUser: stop.doubt !== undefined || isAgain || undefined,
      ...by,
    };
  }

  async #text({ name, question, write }: Extract<Stop, { kind: 'text' }>, { course }: Walk): Promise<Proposed | null> {
    const { guidance } = this.#situation;
    const reply = guidance.slice(course.heard).find((given) => given.question === question);
    const text = reply?.text ?? (write ? await this.#climb.write(write.instruction, write.field) : null);
    if (text === null) return certain({ kind: 'ask', question }, 'The goal does not give this text.');
    course.heard = guidance.length;
    course.values[name] = text;
    return null;
  }

  /** The user enters the secret and signs in, which is also the plan's next steps on that form. */
  #passLogin(walk: Walk, { target }: Extract<Stop, { kind: 'hand-over' }>): void {
    if (walk.course.planned.stepwise) return;
    const onForm = () => {
      const { step, attempt } = walk;
      const [match] =
        step?.on === undefined || walk.course.rounds.length > 0
          ? []
          : find(descriptionOf(step.on, attempt), 'read', attempt);
      const item = match?.referent.item;
      return item
        ? item.form === target.item.form && (isSecret(item) || item.role === 'button')
        : step?.value === 'Enter';
    };
    do walk.pass('you entered the secret');
    while (onForm());
  }

  /** Undefined when no planner has a way on. Null when a new plan is in force. */
  async #repair(walk: Walk, miss: Miss): Promise<Proposed | null | undefined> {
    const { course } = walk;
    const { history } = this.#situation;
    this.#told = miss;
    const answer = await this.#climb.plan({
      situation: this.#situation,
      current: course.planned,
      rest: course.rest,
      miss,
      kept: Object.keys(course.values).filter((name) => !name.startsWith('=')),
      byModel: course.byModel,
    });
    if (isLook(answer)) return looking(answer);
    if (!answer || (answer.plan.cannot && answer.stepwise && !course.planned.tentative)) return undefined;
    // With nothing more to do, a planner's word does not undo what was seen, or what was not.
    const wasDetour =
      history.findLast(({ choice }) => !choice.reaches)?.choice.serves?.as === 'search' && miss.kind === 'no-effect';
    const failed = miss.kind === 'check-failed' || (miss.kind === 'no-effect' && !wasDetour);
    if (
      isFinished(answer) &&
      answer.stepwise &&
      (failed || miss.kind === 'unexpected-dialog' || miss.kind === 'ambiguous')
    )
      return undefined;
    const retries = JSON.stringify(answer.plan.steps?.[0]) === JSON.stringify(course.rest[0]);
    // A recipe that fails leaves its whole job to the window, whose steps have their own checks.
    const fallsBack = course.rest[0]?.do === 'script' && history.at(-1)?.effect.effect === 'refused';
    if (failed && answer.stepwise && !retries && !fallsBack) {
      if (miss.kind === 'no-effect') walk.doubtEffect(lowered(miss.text));
      else walk.doubt(lowered(miss.text));
    }
    // A routine would lack the step that worked and did not pass, or have those that went wrong.
    const worked = ownMoves(walk.attempt).some(({ effect }) => effect.effect === 'changed');
    if (answer.by === 'model' && !retries && (worked || (course.rest.length === 0 && failed))) course.computed = true;
    this.#adopt(answer, true);
    return null;
  }

  async #missed(walk: Walk, miss: Miss): Promise<Proposed | null> {
    const repaired =
      (this.#told?.text === miss.text && !walk.course.planned.undoing) || miss.kind === 'forbidden'
        ? undefined
        : await this.#repair(walk, miss);
    if (repaired !== undefined) return repaired;
    const { rest, rounds } = walk.course;
    if (miss.kind !== 'no-effect' || rest.length > 1 || rounds.length > 0)
      return { ...certain({ kind: 'none' }, miss.text), miss };
    walk.doubt(lowered(miss.text));
    walk.course.planned = { ...walk.course.planned, stepwise: false };
    walk.pass();
    return null;
  }

  async #replan(steered = false): Promise<Proposed | null> {
    const { course } = this;
    const current = steered || course?.planned.plan.question ? undefined : course?.planned;
    const answer = await this.#climb.plan({
      situation: this.#situation,
      current,
      rest: course?.rest ?? [],
      byModel: course?.byModel ?? 0,
    });
    if (isLook(answer)) return looking(answer);
    if (!answer) return certain({ kind: 'none' }, 'No planner has a plan.');
    this.#adopt(answer, false);
    return null;
  }

  #adopt(given: Planned, isRepair: boolean): void {
    const old = this.course;
    this.course = adopting(given, old, this.#situation, this.#floor);
    this.#asked = true;
    const { planned, rest } = this.course;
    const { by, confidence, plan } = planned;
    const isSame = old && JSON.stringify(rest) === JSON.stringify(old.rest) && by === old.planned.by && !isRepair;
    if (!isSame && (rest.length > 0 || !old || !(planned.stepwise || planned.agenda || planned.undoing)))
      this.plans.push({ type: 'plan', by, confidence: roundTo(confidence, 3), plan, text: planInWords(plan) });
  }
}

export function createFollower(parts: LadderParts): Decider {
  const { embedded, remote, floor } = parts;
  const models = [remote?.rungs.systemone, remote?.rungs.writer, remote?.rungs.vision].flatMap((one) =>
    one ? `${one.rung} ${one.model}` : [],
  );
  const told = new Set<string>();
  return {
    fingerprint: [embedded.fingerprint, ...models].join(', '),
    async decide(situation: Situation, course: Course | undefined, progress: Progress): Promise<Decided> {
      const climb = new Climb(parts, situation, progress);
      const following = new Following(situation, course, climb, floor);
      const outcome = await following.decide();
      for (const failure of climb.failures.filter((text) => !told.has(text))) {
        told.add(failure);
        progress.notice(failure);
      }
      const { decidedBy = 'embedded', confidenceKind = 'calibrated' } = following.course?.planned ?? {};
      const reason = [outcome.reason, ...climb.failures].join(' ');
      const { plans } = following;
      return {
        decidedBy,
        confidenceKind,
        ...outcome,
        reason,
        at: situation.now,
        calls: climb.calls,
        course: following.course,
        ...(plans.length > 0 && { plans }),
      };
    },
  };
}
