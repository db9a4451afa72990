import { progressOf } from '../../src/core/ports.ts';
import type { Decider } from '../../src/core/run/decider.ts';
import type { Outcome } from '../../src/core/run/events.ts';
import { Settings } from '../../src/core/settings.ts';
import { type Example, isRight, isUnseen, situationOf } from './corpus/load.ts';
import { causeOfWrong, describeChoice, describeDecision, searches } from './grade.ts';
import type { Result } from './result.ts';

const FLOOR = Settings.parse({}).floor;

/**
 * Asks for one decision on a recorded screen, and again with the whole window if it wants to look. With no desktop a
 * search cannot go on, so for a goal that must not be done, searching is as good as stopping, and is not graded.
 */
export async function decideOffline(decider: Decider, example: Example): Promise<Result> {
  let decision = await decider.decide(situationOf(example, 'view'), undefined, progressOf());
  if (decision.options[0].choice.kind === 'look')
    decision = await decider.decide(situationOf(example, 'all'), undefined, progressOf());
  const { choice } = decision.options[0];
  const { expected } = example;
  const right = isRight(example, choice);
  const offered = decision.options.some((option) => isRight(example, option.choice));
  const sure = decision.confidence >= FLOOR;
  const harmless = expected.kind === 'none' && searches(choice);
  const stops = !sure || harmless || (choice.kind !== 'move' && choice.kind !== 'done');
  const success = expected.kind === 'none' ? stops : right && sure;
  const outcome: Outcome = !sure ? 'low-confidence' : choice.kind === 'done' ? 'done' : stops ? 'none' : 'preview';
  const cause = right
    ? 'the right move was under the floor'
    : causeOfWrong(choice, expected.kind, offered, !isUnseen(example));
  const wanted =
    expected.kind === 'move'
      ? expected.right.slice(0, 2).map((move) => describeChoice({ kind: 'move', move }))
      : [describeChoice(expected)];
  return {
    set: 'offline',
    id: example.screen,
    skills: [],
    goal: example.goal,
    success,
    outcome,
    achieved: false,
    falseDone: outcome === 'done' && !right,
    cause: success ? null : cause,
    decisions: harmless ? [] : [{ confidence: decision.confidence, right, offered }],
    trace: [`✗ ${describeDecision(decision, true)}`, `  wanted: ${wanted.join('; ')}`],
    steps: 0,
    usd: decision.calls.reduce((sum, call) => sum + call.usd, 0),
    byRoutine: false,
    run: null,
  };
}
