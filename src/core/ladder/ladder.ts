/** Asks the cheapest decider that is sure: the embedded one, System One, a look at a crop, the writer, the user. */
import { moveKey } from '../act/move.ts';
import type { Decider, Decision, Situation } from '../decide/decider.ts';
import type { EmbeddedDecider } from '../decide/index.ts';
import { Fault } from '../errors.ts';
import type { Progress } from '../ports.ts';
import { type Endpoint, ModelFailure, type Plan } from './endpoint.ts';
import { describeFailure, type Meter } from './meter.ts';
import { hintsOf, withHint, wouldStall } from './progress.ts';
import { Rung } from './providers.ts';
import { choiceOf, gropes, type Step, searches } from './step.ts';
import { askSystemOne } from './system-one/decide.ts';
import { openSite, unstick, withFieldText, withWordedAnswer } from './writer/rung.ts';

/** Under this the next rung is asked. */
export const SURE = 0.8;

/** The vision rung. It gives null when nothing is unexplained, or when it cannot tell either. */
export type Sight = (step: Step, endpoint: Endpoint, local: Decision) => Promise<Decision | null>;

export interface LadderParts {
  embedded: EmbeddedDecider;
  plan: Plan;
  meter: Meter;
  sight: Sight;
  floor: number;
  /** There is no screen to look further at, as in a replay. */
  offline?: boolean;
}

function sameChoice(a: Decision, b: Decision): boolean {
  const [first, second] = [choiceOf(a), choiceOf(b)];
  if (first.kind === 'move' && second.kind === 'move') return moveKey(first.move) === moveKey(second.move);
  return first.kind === second.kind && first.kind !== 'ask';
}

/** One decision's way up the ladder. */
class Climb {
  readonly failures: string[] = [];
  readonly #parts: LadderParts;
  readonly #step: Step;
  readonly #sure: number;
  readonly #helped: boolean;
  /** The embedded decider's move is a guess at where to look, however sure it is that looking is right. */
  #astray: Decision | null = null;

  constructor(parts: LadderParts, step: Step) {
    this.#parts = parts;
    this.#step = step;
    this.#sure = Math.max(SURE, parts.floor);
    this.#helped = step.situation.history.some(({ decision }) => Rung.safeParse(decision.decidedBy).success);
  }

  async decide(): Promise<Decision> {
    const { plan, offline } = this.#parts;
    const { situation } = this.#step;
    const { local, seen } = await this.#local();
    const choice = choiceOf(local);
    const waits = choice.kind === 'move' && choice.move.verb === 'wait';
    if (choice.kind === 'look' || choice.kind === 'hand-over') return local;
    if (waits && plan.lead !== 'only') return choice.serves?.as === 'search' ? this.#beforeWaiting(local, seen) : local;
    // After a model has moved, any search may be for a goal that is by now met.
    if (this.#helped ? searches(local) : await gropes(this.#step, local)) this.#astray = local;
    const settled = this.#isSure(local);
    if (settled && plan.lead === 'embedded') return this.#worded(local);
    // Looking further is free, and what is out of view may be what a model would pick.
    if (!settled && situation.snapshot.reach === 'view' && !offline) {
      return { ...local, options: [{ choice: { kind: 'look' }, p: 1 }] };
    }
    return this.#worded(await this.#higher(local, seen));
  }

  /** The embedded decider cannot see that a model's move met the goal, and would wait for more to appear. */
  async #beforeWaiting(wait: Decision, seen: Situation): Promise<Decision> {
    const { history, snapshot } = this.#step.situation;
    if (snapshot.loading || !Rung.safeParse(history.at(-1)?.decision.decidedBy).success) return wait;
    this.#astray = wait;
    const higher = await this.#higher(wait, seen);
    return this.#isStuck(higher) ? wait : this.#worded(higher);
  }

  /** The writer's latest sub-goal holds until it is done or cannot be, or the user steers. */
  async #local(): Promise<{ local: Decision; seen: Situation }> {
    const { situation } = this.#step;
    const hint = hintsOf(situation).at(-1);
    const steered = situation.guidance.some((words) => !words.question && words.afterSteps > (hint?.afterSteps ?? 0));
    if (hint && !steered) {
      const seen = withHint(situation, hint);
      const local = await this.#embedded(seen);
      if (choiceOf(local).kind !== 'none' && !searches(local)) return { local, seen };
    }
    return { local: await this.#embedded(situation), seen: situation };
  }

  async #embedded(situation: Situation): Promise<Decision> {
    const { embedded, tab } = this.#step;
    const decision = await embedded.decide(situation, tab.progress);
    if (choiceOf(decision).kind !== 'look' || !this.#parts.offline) return decision;
    return embedded.decide({ ...situation, snapshot: { ...situation.snapshot, reach: 'all' } }, tab.progress);
  }

  #isSure(decision: Decision): boolean {
    return !this.#isStuck(decision) && decision.confidence >= this.#sure && decision !== this.#astray;
  }

  #isStuck(decision: Decision): boolean {
    const choice = choiceOf(decision);
    return choice.kind === 'none' || decision.confidence < this.#step.floor || wouldStall(choice, this.#step.situation);
  }

  async #higher(local: Decision, seen: Situation): Promise<Decision> {
    const { plan, sight } = this.#parts;
    const step = this.#step;
    const remote = await this.#systemOne(seen);
    const best = remote ? this.#better(local, remote) : local;
    const stuck = this.#isStuck(best);
    if (!stuck && best !== this.#astray) return best;
    const adviser = stuck || this.#helped ? plan.writer : undefined;
    const trouble = wouldStall(choiceOf(best), step.situation)
      ? 'Its moves change nothing, or go in a circle.'
      : local.reason;
    const ground = async (hinted: Situation) => {
      const placed = await this.#embedded(hinted);
      if (!this.#isStuck(placed) && !searches(placed)) return placed;
      return (await this.#systemOne(hinted)) ?? placed;
    };
    const found =
      (await this.#try(plan.writer, (writer) => openSite(step, writer, local))) ??
      (await this.#try(plan.vision, (vision) => sight(step, vision, local))) ??
      (await this.#try(adviser, (writer) => unstick(step, writer, trouble, ground)));
    // A guess under the floor is still something for the user to pick from.
    const guess = choiceOf(best).kind !== 'none' && best.confidence < step.floor;
    return found && !(guess && choiceOf(found).kind === 'none') ? found : best;
  }

  async #systemOne(situation: Situation): Promise<Decision | null> {
    const { embedded, tab } = this.#step;
    const { plan } = this.#parts;
    const remote = await this.#try(plan.systemone, async (endpoint) =>
      askSystemOne(tab, endpoint, situation, await embedded.candidates(situation, tab.progress)),
    );
    if (!remote && plan.lead === 'only') throw new Fault('refused', this.failures.join(' '));
    return remote;
  }

  /** The two confidences measure different things, so they are compared only where neither is sure. */
  #better(local: Decision, remote: Decision): Decision {
    const { lead } = this.#parts.plan;
    const [own, other] = [choiceOf(local), choiceOf(remote)];
    if (sameChoice(local, remote)) {
      if (other.kind === 'none') return { ...remote, reason: `${local.reason} ${remote.reason}` };
      if (lead !== 'only' && remote.confidence < Math.min(this.#sure, local.confidence)) return local;
      const answer = own.kind === 'done' && own.answer;
      const [first, ...rest] = remote.options;
      return answer ? { ...remote, options: [{ ...first, choice: own }, ...rest] } : remote;
    }
    if (lead === 'only' || this.#isSure(remote)) return remote;
    if (other.kind === 'none') {
      const overruled = remote.confidence >= this.#sure && !this.#isSure(local) && !searches(local);
      return overruled && own.kind !== 'done' ? remote : local;
    }
    if (this.#isSure(local)) return local;
    const usable = !this.#isStuck(remote);
    return (usable && (this.#isStuck(local) || searches(local))) || remote.confidence > local.confidence
      ? remote
      : local;
  }

  async #worded(decision: Decision): Promise<Decision> {
    if (decision.confidence < this.#step.floor) return decision;
    const worded = await this.#try(
      this.#parts.plan.writer,
      async (writer) =>
        (await withFieldText(this.#step, writer, decision)) ?? withWordedAnswer(this.#step, writer, decision),
    );
    return worded ?? decision;
  }

  /** A rung that is not set up, or that fails, gives null, and the next is asked. */
  async #try<T>(endpoint: Endpoint | undefined, ask: (endpoint: Endpoint) => Promise<T | null>): Promise<T | null> {
    if (!endpoint) return null;
    try {
      return await ask(endpoint);
    } catch (error) {
      if (!(error instanceof ModelFailure)) throw error;
      const failure = describeFailure(endpoint, error);
      if (!this.failures.includes(failure)) this.failures.push(failure);
      return null;
    }
  }
}

export function createLadder(parts: LadderParts): Decider {
  const { embedded, plan, meter, floor } = parts;
  const rungs = [plan.systemone, plan.writer, plan.vision].flatMap((one) => (one ? `${one.rung} ${one.model}` : []));
  const told = new Set<string>();
  return {
    fingerprint: [embedded.fingerprint, ...rungs].join(', '),
    async decide(situation: Situation, progress: Progress) {
      const tab = meter.open(progress);
      const climb = new Climb(parts, { situation, tab, embedded, floor });
      const decision = await climb.decide();
      for (const failure of climb.failures.filter((text) => !told.has(text))) {
        told.add(failure);
        progress.notice(failure);
      }
      return { ...decision, reason: [decision.reason, ...climb.failures].join(' '), calls: tab.calls };
    },
  };
}
