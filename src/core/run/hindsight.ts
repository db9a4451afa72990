/** What a run's record says about undoing it, correcting it, or never doing it again. */

import type { Step } from '../plan/schema.ts';
import { corrected, type Decided, offeredMeant } from '../planners/correction/follow-up.ts';
import { type WrongPlan, wordsOfSteps } from '../planners/correction/wrong.ts';
import { stepOf } from '../planners/step-of.ts';
import type { Change } from '../planners/undo/change.ts';
import { changesOf } from '../planners/undo/changes.ts';
import type { Made } from '../planners/undo/deeds.ts';
import { type RecordedDecision, type RunRecord, situationAt } from './record.ts';

const isOwn = ({ made }: RecordedDecision) => made !== undefined && !made.choice.reaches;

/** The plan's own step where it stands by itself, since a move does not tell which menus led to it. */
function stepAt(record: RunRecord, turn: RecordedDecision): Step {
  const { course } = turn.decision;
  const { if: _if, expect: _expect, as: _as, ...planned } = course?.rest[0] ?? { do: 'wait' as const };
  const isPlain =
    course?.rounds.length === 0 &&
    !turn.made?.pickedByUser &&
    !/"(?:from|write|count|sum)":/.test(JSON.stringify(planned));
  if (isPlain && planned.do !== 'wait') return planned;
  return stepOf((turn.made as NonNullable<typeof turn.made>).choice.move, situationAt(record, turn)).step;
}

export function changesIn(record: RunRecord, isSwitch: (label: string) => boolean): Change[] {
  const { turns, left } = record;
  const last = turns.at(-1);
  if (!last) return [];
  const all = turns.flatMap((turn, at): Made[] => {
    const { made, snapshot: before } = turn;
    if (!made || !isOwn(turn)) return [];
    const next = turns[at + 1];
    const first = turns.slice(0, at).findLastIndex(isOwn) + 1;
    return [
      {
        step: stepAt(record, turn),
        move: made.choice.move,
        effect: made.effect,
        start: turns[first]?.snapshot ?? before,
        before,
        after: next?.arrived ?? next?.snapshot ?? left?.snapshot ?? before,
        whole: made.whole ?? (before.reach === 'all' ? before : undefined),
      },
    ];
  });
  const end = left?.snapshot ?? (last.snapshot.reach === 'all' && !last.made ? last.snapshot : undefined);
  return changesOf(
    all,
    end,
    left?.files ?? [],
    { ...situationAt(record, last), ...(end && { snapshot: end }) },
    isSwitch,
  );
}

/** The last plan with what the words say put right. Undefined when they are about no step of it. */
export function correctedIn(record: RunRecord, words: string): Step[] | undefined {
  const course = record.turns.at(-1)?.decision.course;
  if (!course) return undefined;
  if (course.planned.offered) return offeredMeant(words, course.planned.offered);
  const decided = record.turns.flatMap((turn): Decided[] => {
    const { options, course: then } = turn.decision;
    const choice = turn.made?.choice ?? options[0].choice;
    if (choice.kind !== 'move' || choice.reaches || !then || then.rounds.length > 0) return [];
    return [{ at: then.passed.length, move: choice.move, options, situation: situationAt(record, turn) }];
  });
  return corrected(words, [...course.passed, ...course.rest], decided);
}

export function wrongIn({ header, turns }: RunRecord): WrongPlan {
  const course = turns.at(-1)?.decision.course;
  const plans = [
    ...turns.flatMap(({ decision }) => decision.plans ?? []).map(({ plan }) => plan.steps),
    course?.passed,
  ];
  const [weakest] = turns
    .filter((turn) => isOwn(turn) && turn.made?.choice.move.item)
    .sort((a, b) => a.decision.confidence - b.decision.confidence);
  const ways = turns.flatMap(({ decision }) => decision.course?.planned.agenda?.weakest?.label ?? []);
  return {
    goal: header.goal,
    app: header.app,
    plans: [...new Set(plans.filter((steps) => steps?.length).map(wordsOfSteps))],
    avoided: [...new Set([...ways.slice(0, 1), weakest?.made?.choice.move.item?.label ?? []].flat())],
  };
}
