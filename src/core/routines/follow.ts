import { describeMove, type Move, moveKey } from '../act/move.ts';
import type { Choice, Decider, Decision, PastStep, Situation } from '../decide/decider.ts';
import type { Snapshot } from '../perceive/snapshot.ts';
import { progressOf } from '../ports.ts';
import { matchGoal } from './match.ts';
import { fill, type Routine, type RoutineStep, siteOf, type Target } from './routine.ts';
import { findTarget, isLike, isTarget, sameText } from './targets.ts';

/** A reading of the screen this sure, that the routine does not foresee, means that the screen differs. */
const SURE = 0.8;

function filled(step: RoutineStep, values: string[]): RoutineStep {
  const text = (template: string) => fill(template, values);
  const target = (of: Target | undefined) =>
    of && { ...of, label: text(of.label), group: of.group && text(of.group), row: of.row?.map(text) };
  const args = step.args && Object.fromEntries(Object.entries(step.args).map(([name, arg]) => [name, text(arg)]));
  return { ...step, target: target(step.target), onto: target(step.onto), value: step.value && text(step.value), args };
}

/** Whether a move is this step, made by whomever. */
function isStep(move: Move, step: RoutineStep): boolean {
  const { item, value } = move;
  if (move.verb !== step.verb || Boolean(item) !== Boolean(step.target)) return false;
  if (step.repeats && item?.role === step.target?.role && !item?.row) return true;
  if (step.computed) {
    if (!item || !step.target) return step.verb !== 'script' || value === step.value;
    // The label of what is picked by a fact, the newest message say, changes with it.
    return (
      isLike(item, step.target) ||
      ((item.row !== undefined || item.role === 'radio') && item.role === step.target.role && item.role !== 'button')
    );
  }
  if (item && step.target && !isTarget(item, step.target)) return false;
  if (JSON.stringify(move.args ?? {}) !== JSON.stringify(step.args ?? {})) return false;
  return step.onto !== undefined || sameText(value ?? '', step.value ?? '');
}

/** The steps still to make, or null once one has not had its effect. Moves that are no step are detours. */
function remaining(steps: RoutineStep[], history: PastStep[]): RoutineStep[] | null {
  let left = steps;
  for (const { choice, effect, decision } of history) {
    const at = left.findIndex(
      (step) => isStep(choice.move, step) && (!step.repeats || step.clause === choice.serves?.clause),
    );
    const step = left[at];
    if (!step) continue;
    const took = effect.effect === 'changed' || effect.verified || effect.effect === step.effect || step.repeats;
    if (!took && decision.decidedBy === 'routine') return null;
    // Searches on the way to this step are behind it now.
    if (took)
      left = left.filter(
        (other, index) => index > at || (index === at ? other.repeats : !other.search && !other.repeats),
      );
  }
  return left;
}

function moveOf(step: RoutineStep, snapshot: Snapshot): Move | null {
  const item = step.target ? findTarget(step.target, snapshot) : null;
  const onto = step.onto ? findTarget(step.onto, snapshot) : null;
  if (step.computed || (step.target && !item) || (step.onto && !onto)) return null;
  const option = item?.options?.find((label) => sameText(label, step.value ?? ''));
  if (step.verb === 'select' && step.value && item?.options && !option && !item.actions.includes('type')) return null;
  const value = onto?.id ?? (step.verb === 'select' ? option : undefined) ?? step.value ?? null;
  return { verb: step.verb, item, value, args: step.args, mode: step.mode };
}

/** What the routine does next, given what the screen's own reading would do; null where the deciders take over. */
function nextChoice(routine: Routine, steps: RoutineStep[], situation: Situation, reading: Decision): Choice | null {
  const { snapshot, history } = situation;
  const left = remaining(steps, history);
  if (!left) return null;
  const read = reading.options[0].choice;
  const sure = reading.confidence >= SURE;
  const goal = left.findIndex((step) => !step.search && !(step.repeats && read.kind === 'done'));
  if (read.kind === 'move' && sure) return left.some((step) => isStep(read.move, step)) ? read : null;
  if (read.kind === 'hand-over' || (read.kind === 'done' && goal >= 0 && sure)) return null;
  if (goal < 0)
    return read.kind === 'done' ? read : routine.asks || snapshot.loading ? null : { kind: 'done', answer: null };

  // The next real step if it is in reach, else the search that led to it. A key needs no item, so it waits its turn.
  const ahead = left.slice(0, goal + 1);
  const [first] = ahead;
  const last = ahead[goal];
  for (const step of last?.target ? [last, first] : [first]) {
    if (!step) continue;
    if (read.kind === 'move' && isStep(read.move, step)) return read;
    const move = moveOf(step, snapshot);
    const serves =
      step.clause === undefined
        ? undefined
        : { clause: step.clause, as: step.search ? ('search' as const) : ('goal' as const) };
    if (move) return { kind: 'move', move, serves };
  }
  return snapshot.reach === 'view' ? { kind: 'look' } : null;
}

/** The routine for this goal, in the app and on the site where the run started. */
export function routineFor(routines: Routine[], goal: string, start: Snapshot) {
  for (const routine of routines) {
    const values = sameText(routine.app, start.app) && routine.site === siteOf(start.url) && matchGoal(routine, goal);
    if (values) return { routine, values };
  }
  return null;
}

/**
 * Follows a routine where one fits, and leaves the rest to `next`. Each move is held against `reader`, a decider that
 * asks no model: it works out again what was computed, and notices what the routine could not know.
 */
export function followRoutines(routines: Routine[], reader: Decider, next: Decider): Decider {
  return {
    fingerprint: next.fingerprint,
    async decide(situation, progress) {
      const { goal, history, snapshot, guidance } = situation;
      const steered = guidance.some((words) => words.question === undefined);
      const found = steered ? null : routineFor(routines, goal, history[0]?.before ?? snapshot);
      if (!found) return next.decide(situation, progress);
      const { routine, values } = found;
      const reading = await reader.decide(situation, progressOf(progress.signal));
      const steps = routine.steps.map((step) => filled(step, values));
      const choice = nextChoice(routine, steps, situation, reading);
      if (!choice) return next.decide(situation, progress);

      const read = reading.options[0].choice;
      const agrees =
        read === choice ||
        (read.kind === 'move' && choice.kind === 'move' && moveKey(read.move) === moveKey(choice.move));
      // Laplace's rule of succession, unless the screen's own reading is surer.
      const confidence = Math.max((routine.successes + 1) / (routine.successes + 2), agrees ? reading.confidence : 0);
      const name = `The routine '${routine.name ?? fill(routine.goal, routine.slots)}'`;
      const did = choice.kind === 'move' ? `goes on with ${describeMove(choice.move)}` : 'looks further';
      return {
        options: [
          { choice, p: confidence },
          { choice: { kind: 'none' }, p: 1 - confidence },
        ],
        confidence,
        confidenceKind: 'calibrated',
        decidedBy: 'routine',
        reason: choice.kind === 'done' ? `${name} was followed, and each move had its effect.` : `${name} ${did}.`,
        calls: [],
      };
    },
  };
}
