import { HelperError } from '../../../native/protocol.ts';
import type { ActContext, Acted, Actor } from '../act/actor.ts';
import type { Move } from '../act/move.ts';
import { describeMove } from '../act/move.ts';
import { Fault } from '../errors.ts';
import type { ObserveOptions, Perceiver } from '../perceive/perceiver.ts';
import type { Snapshot } from '../perceive/snapshot.ts';
import type { Choice, Decision, Guidance, ModelCall, PastStep } from '../planners/decision.ts';
import type { Clock } from '../ports.ts';
import { MaskedScreen } from '../secrets/boundary.ts';
import type { Secrets } from '../secrets/secrets.ts';
import { Consult } from './consult.ts';
import { type Control, Ending } from './control.ts';
import type { Course } from './course.ts';
import type { Decided, Decider } from './decider.ts';
import type { EndEvent, RunEvent, RunRequest } from './events.ts';
import { count } from './format.ts';
import type { Recorder, RunHeader } from './record.ts';
import { StallWatch } from './stall.ts';
import { chanceOf, describeChoice, plannedLayer, stepEvent, timingsOf } from './step-event.ts';
import { type FileWatch, type Left, Traces } from './traces.ts';
import { wordsSought } from './words-sought.ts';

type MoveChoice = Extract<Choice, { kind: 'move' }>;

/** A wider look, then one for each crop that vision names. */
const MOST_LOOKS = 4;

export interface LoopParts {
  perceiver: Perceiver;
  actor: Actor;
  /** Those that the request was masked with. */
  secrets: Secrets;
  decider: Decider;
  recorder: Recorder;
  clock: Clock;
  control: Control;
  screenKey(snapshot: Snapshot): string;
  emit(event: RunEvent): void;
  request: RunRequest;
  header: RunHeader;
  maxSteps: number;
  keepPictures: boolean;
  /** Without it, the run notes nothing for an undo. */
  files?: FileWatch;
}

/** Perceive, decide, act, again and again. It returns the verifier's verdict, and throws for every other end. */
export class Loop {
  readonly history: PastStep[] = [];
  /** The model calls that are in the record. */
  readonly calls = new Set<ModelCall>();
  /** As the last decision that was acted on left it. */
  course: Course | undefined;
  readonly #parts: Omit<LoopParts, 'perceiver' | 'actor'>;
  readonly #screen: MaskedScreen;
  readonly #consult: Consult;
  readonly #stall: StallWatch;
  readonly #guidance: Guidance[] = [];
  readonly #context: ActContext;
  /** What the last move left, until a decision on it is recorded. */
  #arrived: Snapshot | null = null;
  readonly #traces: Traces | undefined;
  #last: Snapshot | undefined;
  #listed = '';
  #ms = { perceive: 0, decide: 0 };

  constructor(parts: LoopParts) {
    this.#parts = parts;
    this.#screen = new MaskedScreen(parts);
    this.#consult = new Consult(parts.control, parts.clock, parts.request);
    this.#stall = new StallWatch(parts.screenKey);
    const whole = () => this.#screen.observe({ reach: 'all', ocr: 'never' }, parts.control);
    this.#traces = parts.files && new Traces(whole, parts.files);
    const goal = parts.request.byAgent ? '' : parts.header.goal;
    this.#context = { goal, confirm: (confirmation) => this.#consult.confirm(confirmation) };
  }

  /** The user changed the goal on the way, so the moves are no longer those of its words. */
  get steered(): boolean {
    return this.#guidance.some((words) => words.question === undefined);
  }

  /** Call once it has ended. */
  async left(): Promise<Left | undefined> {
    return this.#traces?.left(this.#arrived ?? this.#last);
  }

  async run(): Promise<Pick<EndEvent, 'outcome' | 'reason' | 'answer' | 'miss'>> {
    const { control, header } = this.#parts;
    let next: Snapshot | null = null;
    let seen = control.interruptions;
    for (;;) {
      await control.checkpoint();
      if (seen !== control.interruptions) {
        seen = control.interruptions;
        for (const text of control.takeSteering()) this.#guide(text);
        this.#stall.forgive();
        next = null;
      }
      const { snapshot, decision } = await this.#decide(next ?? (await this.#observe()));
      next = null;
      await control.checkpoint();
      if (seen !== control.interruptions) continue;

      const best = decision.options[0].choice;
      const unsure = best.kind === 'move' && !best.reaches && (decision.askUser || decision.confidence < header.floor);
      const choice = unsure ? await this.#consult.pick(decision) : best;
      if (choice === null) {
        if (seen !== control.interruptions) continue;
        if (decision.askUser) throw new Ending('low-confidence', `${decision.reason} Say which is meant.`);
        const odds = `${decision.confidence.toFixed(2)}, under the floor of ${header.floor}`;
        throw new Ending('low-confidence', `Its best guess, ${describeChoice(best)}, is ${odds}. ${decision.reason}`);
      }
      const { reason, miss } = decision;
      if (choice.kind === 'done' || choice.kind === 'unverified')
        return { outcome: choice.kind, reason, answer: choice.answer };
      if (miss && snapshot.target) return { outcome: 'none', reason, answer: null, miss };
      if (choice.kind === 'none' || choice.kind === 'look') throw this.#deadEnd(snapshot, decision);
      if (choice.kind === 'ask') await this.#ask(choice, decision);
      else if (choice.kind === 'hand-over') await this.#handOver();
      else
        next = await this.#step(snapshot, unsure ? { ...decision, decidedBy: 'user', picked: true } : decision, choice);
    }
  }

  /** A window that goes just as a move is made may have been closed by it, unless the move never reached it. */
  #deadEnd({ target }: Snapshot, { reason }: Decision): Ending {
    const last = this.history.findLast(({ before }) => before.target);
    if (target || !last) return new Ending('none', reason);
    const gone = `${last.before.app} closed or crashed before the goal was met`;
    if (last.effect.effect === 'refused') return new Ending('error', `${gone}: open it and try again.`);
    return new Ending('none', `${gone}. ${reason}`);
  }

  async #ask({ question, among }: Extract<Choice, { kind: 'ask' }>, decision: Decision): Promise<void> {
    const reply = await (among ? this.#consult.pickPlan(question, among) : this.#consult.question(question, decision));
    if (reply !== null) this.#guide(reply, question);
  }

  #guide(words: string, question?: string): void {
    const text = this.#parts.secrets.maskWords(words, question);
    this.#guidance.push({ afterSteps: this.history.length, text, question });
    // The guard trusts the user's words, and these are theirs too.
    this.#context.goal = `${this.#context.goal}\n${text}`;
  }

  async #timed<T>(part: 'perceive' | 'decide', work: () => Promise<T>): Promise<T> {
    const { clock, control } = this.#parts;
    const start = clock.now();
    const result = await control.untilStopped(work());
    this.#ms[part] += clock.now() - start;
    return result;
  }

  /** Looking is safe to repeat, so it outlives a helper that dies. Input never is. */
  #observe(options: ObserveOptions = this.#context.observe ?? {}): Promise<Snapshot> {
    const { control } = this.#parts;
    return this.#timed('perceive', () =>
      this.#screen.observe(options, control).catch((error) => {
        if (!(error instanceof HelperError && error.code === 'helper-died')) throw error;
        control.notice('The helper ended and was started again.');
        return this.#screen.observe(options, control);
      }),
    );
  }

  async #decide(view: Snapshot): Promise<{ snapshot: Snapshot; decision: Decided }> {
    const { decider, control, clock, header, recorder } = this.#parts;
    const { goal, platform, locale, timeZone } = header;
    const now = Math.round(clock.now());
    const guidance = [...this.#guidance];
    const decideOn = (snapshot: Snapshot, course = this.course) => {
      const situation = { goal, guidance, snapshot, history: [...this.history], platform, now, locale, timeZone };
      return this.#timed('decide', () => decider.decide(situation, course, control));
    };

    let snapshot = view;
    let decision = await decideOn(snapshot);
    for (let looks = 0; looks < MOST_LOOKS; looks++) {
      const { choice } = decision.options[0];
      if (choice.kind !== 'look' || (snapshot.reach === 'all' && !choice.closer && !choice.drawn)) break;
      const ocr = choice.drawn ? 'always' : this.#context.observe?.ocr;
      const wider = await this.#observe({ reach: 'all', ocr, ...wordsSought(decision.course) });
      // What OCR read for the first look is this step's cost too.
      snapshot = wider.ocr.rects > 0 ? wider : { ...wider, ocr: snapshot.ocr, ocrRegions: snapshot.ocrRegions };
      // A plan that was paid for is not bought again for the closer look.
      const resumed = decision.plans?.some(({ by }) => by === 'model') ? decision.course : undefined;
      const second = await decideOn(snapshot, resumed);
      const kept = resumed && { resumed, plans: [...(decision.plans ?? []), ...(second.plans ?? [])] };
      decision = { ...second, ...kept, calls: [...decision.calls, ...second.calls] };
      if (choice.drawn) this.#context.observe = { ocr };
    }

    const arrived = this.#arrived === snapshot ? undefined : (this.#arrived ?? undefined);
    this.#arrived = null;
    const picture = await this.#keepPicture(snapshot);
    const step = this.history.length + 1;
    await recorder.append({ type: 'decision', step, now, guidance, arrived, snapshot, decision, picture });
    for (const call of decision.calls) this.calls.add(call);
    this.course = decision.course;
    this.#last = snapshot;
    for (const plan of decision.plans ?? []) this.#parts.emit(plan);
    if (decision.course) this.#list(decision.course);
    return { snapshot, decision };
  }

  #list({ passed, rest, planned }: Course): void {
    const steps = [...passed, ...(planned.tentative || planned.offered ? [] : rest)];
    const checklist = { type: 'checklist' as const, steps, at: passed.length };
    const listed = JSON.stringify(checklist);
    if (listed !== this.#listed && steps.length > 0) this.#parts.emit(checklist);
    this.#listed = listed;
  }

  async #keepPicture(snapshot: Snapshot): Promise<string | null> {
    const { keepPictures, recorder, control } = this.#parts;
    if (!keepPictures) return null;
    // A window that is closing has no picture, and the step stands without one.
    const picture = await this.#timed('perceive', () => this.#screen.picture(snapshot, control).catch(() => null));
    return picture && recorder.keepPicture(picture);
  }

  async #handOver(): Promise<void> {
    const { control } = this.#parts;
    await this.#consult.handOver(() => this.#screen.observe({}, control));
    this.#stall.forgive();
  }

  /** A value that the control cannot take is a miss of the plan, which a planner may repair. */
  #act(move: Move, snapshot: Snapshot): Promise<Acted> {
    const { control } = this.#parts;
    return this.#screen.act(move, snapshot, this.#context, control).catch((error): Acted => {
      if (!(error instanceof Fault && error.kind === 'usage')) throw error;
      const effect = {
        effect: 'refused' as const,
        refusal: 'unsupported' as const,
        reason: error.message,
        changes: [],
      };
      return { effect, layer: plannedLayer(move), after: snapshot, ms: { act: 0, settle: 0, perceive: 0 } };
    });
  }

  /** Makes one move. Gives the screen to go on from, or null when it has to be read again. */
  async #step(snapshot: Snapshot, decision: Decision, choice: MoveChoice): Promise<Snapshot | null> {
    const { emit, recorder, request, maxSteps } = this.#parts;
    const { move } = choice;
    const step = this.history.length + 1;
    const text = describeMove(move);
    const facts = { step, snapshot, decision, choice };
    if (move.verb !== 'wait' && this.history.filter((past) => past.choice.move.verb !== 'wait').length >= maxSteps) {
      throw new Ending('step-limit', `The goal was not met within ${count(maxSteps, 'step')}.`);
    }
    const objection = this.#stall.objection(choice, snapshot);
    if (objection) throw new Ending('stalled', objection);

    emit({ type: 'aim', step, move, text, confidence: chanceOf(choice, decision) });
    if (request.mode === 'preview') {
      const ms = timingsOf({ ...this.#ms, act: 0, settle: 0 });
      emit(stepEvent({ ...facts, effect: null, layer: plannedLayer(move), ms }));
      throw new Ending('preview', `Nothing was touched. The first move would be: ${text}.`);
    }
    if (this.course && step === 1) await this.#consult.review(this.course.planned);
    if (request.mode === 'step' && move.verb !== 'wait' && !(decision.picked && decision.decidedBy === 'user')) {
      await this.#consult.approveStep(text);
    }

    const whole =
      choice.reaches || this.course?.planned.undoing
        ? undefined
        : await this.#timed('perceive', async () => this.#traces?.before(move, snapshot));
    const { effect, layer, after, ms: spent } = await this.#act(move, snapshot);
    const ms = timingsOf({ ...spent, perceive: this.#ms.perceive + spent.perceive, decide: this.#ms.decide });
    this.#ms = { perceive: 0, decide: 0 };
    const past = { before: snapshot, choice, effect, after, decision };
    this.history.push(past);
    this.#stall.note(past, ms.total);
    this.#arrived = after;
    // Every look of a move is made alike, or what OCR adds would seem its effect. After that OCR goes on only if it was of use.
    const stopsReading =
      this.#context.observe !== undefined && !this.history.some((one) => one.choice.move.item?.source === 'ocr');
    if (stopsReading) this.#context.observe = undefined;
    emit(stepEvent({ ...facts, effect, layer, ms }));
    const pickedByUser = decision.picked === true && decision.decidedBy === 'user';
    await recorder.append({ type: 'effect', step, choice, pickedByUser, effect, layer, whole, ms });

    if (effect.refusal === 'unconfirmed') throw this.#consult.unconfirmed(text, effect.reason);
    if (effect.refusal === 'ignored-app') throw new Ending('needs-user', effect.reason ?? 'That app is never touched.');
    if (effect.refusal !== 'secret') return stopsReading ? null : after;
    await this.#handOver();
    return null;
  }
}
