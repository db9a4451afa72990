/** Asks the cheapest planner that is sure: a given plan, a routine, the embedded one, a large model, System One, vision. */

import { moveKey } from '../act/move.ts';
import { Fault } from '../errors.ts';
import type { WeighedMove } from '../execute/attempt.ts';
import type { Miss } from '../execute/miss.ts';
import type { Item } from '../perceive/snapshot.ts';
import type { Plan } from '../plan/schema.ts';
import type { Progress } from '../ports.ts';
import { avoiding, type WrongPlan } from './correction/wrong.ts';
import type { ModelCall, Situation } from './decision.ts';
import type { EmbeddedPlanner, OpenClause } from './embedded/planner.ts';
import { isPlain, learnedOver, setsOut, withValuesMissed } from './keyless.ts';
import { type Knowledge, planByLearning } from './learned/planner.ts';
import { limitIn } from './limits.ts';
import { wordAnswer, writeField } from './model/compose.ts';
import { type Bill, describeFailure, type Endpoint, ModelFailure, type Rungs } from './model/endpoint.ts';
import { type Judgement, judgeEnd } from './model/judge.ts';
import { openSite, planByModel } from './model/planner.ts';
import { wouldStall } from './model/progress.ts';
import { Rung } from './model/providers.ts';
import { isFinished, isLook, type Look, leadOf, type Planned, type PlanRequest } from './planner.ts';
import { planByRoutine } from './routine/planner.ts';
import type { Routine } from './routine/routine.ts';
import { askSystemOne } from './system-one/decide.ts';
import type { Change } from './undo/change.ts';
import { CHANGED_SINCE } from './undo/change.ts';
import { planUndoing } from './undo/planner.ts';

/** Under this the next rung is asked. */
export const SURE = 0.8;

/** The steps were made, and the screen shows that they did not meet the goal. */
const AMISS: Miss['kind'][] = ['check-failed', 'unexpected-dialog'];

/** The vision rung. It gives null when nothing is unexplained, or when it cannot tell either. */
export type Sight = (
  situation: Situation,
  open: OpenClause,
  bill: Bill,
  endpoint: Endpoint,
) => Promise<Planned | Look | null>;

export interface LadderParts {
  embedded: EmbeddedPlanner;
  floor: number;
  given?: Plan;
  /** What is put back before anything else is done. */
  undo?: Change[];
  routines?: Routine[];
  /** The plans that the user has called wrong for this goal. */
  wrong?: WrongPlan[];
  /** What the learned planner needs. Without it, the rules plan alone. */
  knowledge?: Knowledge;
  /** The remote models, where any are set up. */
  remote?: { rungs: Rungs; open(progress: Progress): Bill; sight: Sight };
  /** There is no screen to look further at, as in a replay. */
  offline?: boolean;
}

const searches = (planned: Planned) => planned.tentative === true || leadOf(planned)?.serves?.as === 'search';

function agree(a: Planned, b: Planned): boolean {
  const [first, second] = [leadOf(a), leadOf(b)];
  if (first && second) return moveKey(first.move) === moveKey(second.move);
  return (isFinished(a) && isFinished(b)) || (a.plan.cannot !== undefined && b.plan.cannot !== undefined);
}

/** The planners and models of one decision, with what they cost and how they failed. */
export class Climb {
  readonly failures: string[] = [];
  readonly #parts: LadderParts;
  readonly #situation: Situation;
  readonly #progress: Progress;
  readonly #bill: Bill | undefined;
  /** A decision may plan more than once. The screen is the same, and so would these paid answers be. */
  #bySystemOne: Promise<Planned | null> | undefined;
  #forOpenClause: Promise<Planned | Look | null> | undefined;
  #modelFailed = false;

  constructor(parts: LadderParts, situation: Situation, progress: Progress) {
    this.#parts = parts;
    this.#situation = situation;
    this.#progress = progress;
    this.#bill = parts.remote?.open(progress);
  }

  get calls(): ModelCall[] {
    return this.#bill?.calls ?? [];
  }

  /** A paid model is shown everything, and so is never asked twice for one screen. */
  get mustLook(): boolean {
    return this.#parts.remote !== undefined && this.#situation.snapshot.reach === 'view' && !this.#parts.offline;
  }

  get #steered(): boolean {
    return this.#situation.guidance.some(({ question }) => question === undefined);
  }

  /** Null when no planner may repair the plan in force. */
  async plan(request: PlanRequest): Promise<Planned | Look | null> {
    const { given, undo, wrong = [], floor } = this.#parts;
    if (!undo || (request.current && !request.current.undoing))
      return given ? this.#plan(request) : avoiding(wrong, request, floor, (asked) => this.#plan(asked));
    const undoing = planUndoing(undo, request);
    if (isLook(undoing) || !given || undoing.plan.steps?.length) return undoing;
    // The corrected steps would write over what the user has changed.
    if (undoing.undoing?.left.some(({ why }) => why === CHANGED_SINCE)) return undoing;
    if (undoing.plan.cannot) this.failures.push(undoing.plan.cannot);
    return this.#plan({ ...request, current: undefined, miss: undefined });
  }

  async #plan(request: PlanRequest): Promise<Planned | Look | null> {
    const { given, embedded, remote, knowledge } = this.#parts;
    const routines = request.avoided ? [] : (this.#parts.routines ?? []);
    const { current, situation, byModel } = request;
    if (current?.agenda && knowledge) return planByLearning(request, knowledge);
    // A reply is for the model that asked. To start again from a given plan or a routine would repeat its moves.
    const replied = !current && byModel > 0 && situation.guidance.at(-1)?.question !== undefined;
    // A job was shown because the rules could not do it.
    if (replied || (current && !current.stepwise && (current.by !== 'routine' || current.routine?.taught)))
      return this.mustLook && remote?.rungs.writer ? { look: true } : this.#byModel(request);
    const answered = given?.question !== undefined && situation.guidance.length > 0;
    if (!current && !this.#steered && !answered) {
      const reason = 'The plan was given.';
      const first: Planned | null = given
        ? { by: 'given', decidedBy: 'user', plan: given, confidence: 1, confidenceKind: 'calibrated', reason }
        : await planByRoutine(routines, situation, knowledge?.language);
      if (first) return first;
    }
    const byRules = await embedded.plan(request, this.#progress);
    // The model loads while the wider look is taken. Its next user is told if it failed.
    if (isLook(byRules) && !current) knowledge?.language().catch(() => {});
    const isOver = !isLook(byRules) && isFinished(byRules) && knowledge;
    const local = isOver ? await withValuesMissed(byRules, situation, knowledge) : byRules;
    const byLearning = () => (isLook(local) || current ? null : this.#byLearning(local, request));
    const learned = remote?.rungs.writer || (remote && remote.rungs.lead !== 'embedded') ? null : await byLearning();
    // System One or vision may yet have a way.
    if (
      learned &&
      (isLook(learned) || !remote || learned.agenda?.isHeldBack || !(learned.plan.cannot || learned.offered))
    )
      return learned;
    if (isLook(local) || !remote || local.options?.[0]?.choice.kind === 'hand-over') return local;
    // The embedded planner has nothing left to try. A move that only showed nothing is not repaired: it might be made twice.
    if (remote.rungs.writer && isFinished(local) && request.miss && AMISS.includes(request.miss.kind)) {
      if (this.mustLook) return { look: true };
      const repair = await this.#byModel(request);
      return repair && (isLook(repair) || repair.plan.cannot === undefined) ? repair : local;
    }
    const settled = this.#isSure(local) && !local.doubts?.length;
    const leads = remote.rungs.lead === 'embedded';
    const isUnderWay = current !== undefined && current.by !== 'routine' && !(setsOut(current) && !request.miss);
    if (leads && remote.rungs.writer && !isUnderWay && !(settled && isPlain(local, situation))) {
      if (this.mustLook) return { look: true };
      const written = (await this.#byModel(request)) ?? (await byLearning());
      if (written) return written;
    }
    if (settled && leads) return local;
    return this.mustLook && !settled ? { look: true } : this.#higher(local, request, remote);
  }

  /** Null when the user has to be asked. */
  write(instruction: string, field: Item | undefined): Promise<string | null> {
    return this.#try('writer', (bill, writer) => writeField(bill, writer, this.#situation, instruction, field));
  }

  judge(evidence: string[], answer: string | null): Promise<Judgement | null> {
    return this.#try('writer', (bill, writer) => judgeEnd(bill, writer, this.#situation, evidence, answer));
  }

  async word(answer: string): Promise<string> {
    return (await this.#try('writer', (bill, writer) => wordAnswer(bill, writer, this.#situation, answer))) ?? answer;
  }

  /** System One's pick among targets that fit a step equally well, if it is sure of one. */
  async choose(rivals: WeighedMove[]): Promise<Planned | null> {
    const candidates = rivals.map(({ move, p }) => ({ choice: { kind: 'move' as const, move }, score: p }));
    const picked = await this.#try('systemone', (bill, endpoint) =>
      askSystemOne(bill, endpoint, this.#situation, candidates),
    );
    const isRival =
      picked && rivals.some(({ move }) => moveKey(move) === moveKey(leadOf(picked)?.move ?? { ...move, verb: 'wait' }));
    return isRival && picked.confidence >= SURE ? picked : null;
  }

  async #byLearning(byRules: Planned, request: PlanRequest): Promise<Planned | Look | null> {
    const { knowledge, offline, floor } = this.#parts;
    if (!knowledge || this.#steered || (offline && request.situation.snapshot.reach !== 'all')) return null;
    return learnedOver({ byRules, isSure: this.#isSure(byRules), knowledge, floor }, request);
  }

  #isStuck(planned: Planned): boolean {
    const lead = leadOf(planned);
    const unsure = !planned.tentative && planned.confidence < this.#parts.floor;
    return (
      planned.plan.cannot !== undefined ||
      unsure ||
      limitIn(planned.plan.unread) !== undefined ||
      (lead !== undefined && wouldStall(lead, this.#situation))
    );
  }

  /** A guess at where to look is not sure, however sure it is that looking is right. After a model has moved, any search may be for a goal that is by now met. */
  #isAstray(planned: Planned): boolean {
    const helped = this.#situation.history.some(({ decision }) => Rung.safeParse(decision.decidedBy).success);
    return planned.tentative === true || (searches(planned) && (helped || planned.confidence < SURE));
  }

  #isSure(planned: Planned): boolean {
    return (
      !this.#isStuck(planned) && !this.#isAstray(planned) && planned.confidence >= Math.max(SURE, this.#parts.floor)
    );
  }

  async #higher(
    local: Planned,
    request: PlanRequest,
    { rungs, sight }: NonNullable<LadderParts['remote']>,
  ): Promise<Planned | Look> {
    const { embedded, floor } = this.#parts;
    const { situation } = request;
    this.#bySystemOne ??= this.#try('systemone', async (bill, endpoint) =>
      askSystemOne(bill, endpoint, situation, await embedded.candidates(situation, this.#progress)),
    );
    const asked = await this.#bySystemOne;
    if (!asked && rungs.lead === 'only') throw new Fault('refused', this.failures.join(' '));
    const best = asked ? this.#better(local, asked, rungs.lead === 'only') : local;
    if (!this.#isStuck(best) && !this.#isAstray(best)) return best;
    this.#forOpenClause ??= this.#siteOrSight(sight);
    const found = (await this.#forOpenClause) ?? (await this.#byModel(request));
    // A guess under the floor is still something for the user to pick from.
    const guess = leadOf(best) !== undefined && best.confidence < floor;
    return found && (isLook(found) || !guess || found.plan.cannot === undefined) ? found : best;
  }

  async #siteOrSight(sight: Sight): Promise<Planned | Look | null> {
    const situation = this.#situation;
    const open = await this.#parts.embedded.openClause(situation, this.#progress);
    if (!open) return null;
    const site = await this.#try('writer', (bill, writer) => openSite(bill, writer, situation, open));
    return site ?? this.#try('vision', (bill, vision) => sight(situation, open, bill, vision));
  }

  /** The two confidences measure different things, so they are compared only where neither is sure. */
  #better(local: Planned, remote: Planned, only: boolean): Planned {
    if (agree(local, remote)) {
      if (remote.plan.cannot) return { ...remote, plan: { cannot: `${local.plan.cannot} ${remote.plan.cannot}` } };
      if (!only && remote.confidence < Math.min(SURE, local.confidence)) return local;
      return isFinished(local)
        ? { ...remote, plan: { ...remote.plan, ...local.plan } }
        : { ...remote, plan: local.plan, computed: local.computed };
    }
    if (only || this.#isSure(remote)) return remote;
    if (remote.plan.cannot)
      return remote.confidence >= SURE && !this.#isSure(local) && !searches(local) && !isFinished(local)
        ? remote
        : local;
    if (this.#isSure(local)) return local;
    const rescues = !this.#isStuck(remote) && (this.#isStuck(local) || searches(local));
    return rescues || remote.confidence > local.confidence ? remote : local;
  }

  /** What the model cannot do may be drawn, and so be there for vision. */
  async #byModel(request: PlanRequest): Promise<Planned | Look | null> {
    const { given, routines = [], remote } = this.#parts;
    if (this.#modelFailed || !remote?.rungs.writer) return null;
    const language = (await this.#parts.knowledge?.language()) ?? null;
    const knowledge = {
      given: this.#steered ? undefined : given,
      routines,
      language,
      howTos: this.#parts.knowledge?.howTos ?? [],
    };
    const planned = await this.#try('writer', (bill, writer) => planByModel(bill, writer, request, knowledge));
    this.#modelFailed = planned === null;
    if (!planned?.plan.cannot || !remote?.rungs.vision) return planned;
    this.#forOpenClause ??= this.#siteOrSight(remote.sight);
    return (await this.#forOpenClause) ?? planned;
  }

  /** A rung that is not set up, or that fails, gives null, and the next is asked. */
  async #try<T>(rung: Rung, ask: (bill: Bill, endpoint: Endpoint) => Promise<T | null>): Promise<T | null> {
    const endpoint = this.#parts.remote?.rungs[rung];
    if (!endpoint || !this.#bill) return null;
    try {
      return await ask(this.#bill, endpoint);
    } catch (error) {
      if (!(error instanceof ModelFailure)) throw error;
      const failure = describeFailure(endpoint, error);
      if (!this.failures.includes(failure)) this.failures.push(failure);
      return null;
    }
  }
}
