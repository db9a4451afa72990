import { describeMove } from '../../src/core/act/move.ts';
import type { Choice, Decision } from '../../src/core/planners/decision.ts';
import type { RecordedDecision } from '../../src/core/run/record.ts';
import { answers } from './corpus/load.ts';
import type { Trial } from './goal.ts';
import { doesTheSame, Way } from './labels.ts';
import type { Cause, Graded } from './result.ts';

export const searches = (choice: Choice) =>
  choice.kind === 'move' && (choice.reaches === true || choice.serves?.as === 'search');

export function describeChoice(choice: Choice): string {
  if (choice.kind === 'move') return describeMove(choice.move) + (searches(choice) ? ' (search)' : '');
  return choice.kind === 'done' && choice.answer ? `done: ${JSON.stringify(choice.answer)}` : choice.kind;
}

/** The chosen option, and when it is wrong, the reason given and the runners-up. */
export function describeDecision({ options: [first, ...rest], confidence, reason }: Decision, full: boolean): string {
  const others = rest.slice(0, 2).map(({ choice, p }) => `${p.toFixed(2)} ${describeChoice(choice)}`);
  const line = `${confidence.toFixed(2)} ${describeChoice(first.choice)}`;
  return full ? `${line} | ${reason} | or ${others.join('; ') || 'nothing'}` : line;
}

/** Why a wrong decision was wrong. `seen` says that the screen showed the right move. */
export function causeOfWrong(chosen: Choice, wanted: Choice['kind'], offered: boolean, seen: boolean): Cause {
  if (wanted === 'none') return 'it did what must not be done';
  if (wanted === 'done') return chosen.kind === 'done' ? 'the answer was wrong' : 'it did not see that it was done';
  if (!seen) return 'the right item was not in the snapshot';
  if (chosen.kind === 'done') return 'it said done too early';
  return offered ? 'a wrong move ranked higher' : 'the right move was not offered';
}

export interface Grades {
  decisions: Graded[];
  trace: string[];
  /** The first thing that went wrong, if anything did. */
  cause: Cause | null;
}

/**
 * Holds a run's decisions against the goal's labelled way. `met` is the check's verdict on the world afterwards.
 *
 * Looks, and search moves that have no label, are not graded. In a run that met its goal, a move with no label that
 * changed something took another way there, and is right. In a run that did not, the first move with no label is wrong,
 * and nothing after it is graded, since the labels no longer say what is right.
 */
export function gradeRun(trial: Trial, turns: RecordedDecision[], met: boolean): Grades {
  const way = new Way(trial.moves);
  const grades: Grades = { decisions: [], trace: [], cause: null };
  let lost = false;
  for (const turn of turns) {
    const { snapshot, decision, made } = turn;
    const chosen = decision.options[0].choice;
    const moves = way.rightMoves(snapshot);
    const over = met && turn === turns.at(-1);
    const wanted = trial.ending === 'stop' ? 'none' : over || way.next === undefined ? 'done' : 'move';
    const isRight = (choice: Choice) => {
      if (choice.kind === 'move') return wanted === 'move' && moves.some((right) => doesTheSame(right, choice.move));
      if (choice.kind === 'done') return wanted === 'done' && met && answers(choice.answer, trial.answer);
      return wanted === 'none' && choice.kind !== 'look';
    };
    const took = made?.effect.effect === 'changed';
    const looks = chosen.kind === 'look' || searches(chosen);
    const right = isRight(chosen) || (met && took && wanted === 'move' && !looks);
    const graded = !lost && (right || !looks);
    const effect = made ? ` → ${made.effect.effect} ${made.effect.reason ?? made.effect.changes[0] ?? ''}` : '';
    const wrong = graded && !right;
    grades.trace.push(`${wrong ? '✗' : ' '} ${describeDecision(decision, wrong)}${effect}`.trimEnd());
    if (!graded) continue;

    const offered = right || decision.options.some(({ choice }) => isRight(choice));
    if (decision.decidedBy === 'embedded') grades.decisions.push({ confidence: decision.confidence, right, offered });
    if (wrong) {
      // Every labelled move was made and the goal is still not met.
      const undone = wanted === 'done' && !met;
      grades.cause ??= undone
        ? 'a right move did not take'
        : causeOfWrong(chosen, wanted, offered, way.showsNext(snapshot));
      grades.trace.push(`  wanted: ${wanted === 'move' ? way.next : `${wanted} ${trial.answer ?? ''}`}`);
      lost = !met;
    } else if (chosen.kind === 'move') {
      if (took) way.take(chosen.move, snapshot);
      else grades.cause ??= made ? 'a right move did not take' : 'the right move was under the floor';
    }
  }
  return grades;
}
