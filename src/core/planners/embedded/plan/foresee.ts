/**
 * The steps after the first, for showing the whole plan. Each move is imagined to work, which is no evidence of anything:
 * the planner is asked again on the real screen before any of these steps is carried out.
 */

import type { Move } from '../../../act/move.ts';
import { sceneOf } from '../../../execute/match/scene.ts';
import type { Item, Snapshot } from '../../../perceive/snapshot.ts';
import type { Step } from '../../../plan/schema.ts';
import { progressOf } from '../../../ports.ts';
import { deliberate, type Finding, type Means } from '../deliberate.ts';
import { amend, credit } from '../progress/ledger.ts';
import { taskOf } from '../propose/commit.ts';
import type { RunView } from '../task.ts';
import { guessesFor, stepFor } from './steps.ts';

const MOST_STEPS = 40;
const WORDS_ALONE: Means = { encoder: null, offers: [], progress: progressOf(), withoutMeaning() {}, searched: false };

/** The screen after a move, with nothing on it where the move leads to another. */
function imagined({ verb, item, value }: Move, leads: boolean, snapshot: Snapshot): Snapshot {
  if (leads || verb === 'open' || item?.role === 'link' || item?.role === 'tab')
    return { ...snapshot, items: [], others: [] };
  if (!item || value === null || !/^(?:set|type|select)$/.test(verb)) return snapshot;
  const change: Partial<Item> = /^(?:on|off)$/.test(value)
    ? { states: [value === 'on' ? 'checked' : 'unchecked'] }
    : { value };
  return { ...snapshot, items: snapshot.items.map((one) => (one.id === item.id ? { ...one, ...change } : one)) };
}

export async function foresee(first: Finding, start: RunView, order: number[]): Promise<Step[]> {
  const steps: Step[] = [];
  let [finding, view] = [first, start];
  while (steps.length < MOST_STEPS && (finding.kind === 'move' || finding.kind === 'stuck')) {
    const lead = finding.kind === 'move' ? finding.contest.entries[0]?.proposal : undefined;
    const task = taskOf(
      { ...view, ledger: finding.ledger },
      finding.kind === 'stuck' ? finding.task.index : (lead?.clause ?? 0),
    );
    let { ledger } = task;
    let { snapshot } = view.scene;
    const guesses =
      finding !== first &&
      lead?.as === 'search' &&
      !lead.achieves.picks &&
      !lead.achieves.midway &&
      lead.move?.verb !== 'open';
    if (lead?.move && !guesses) {
      const { step } = stepFor(lead, task);
      const isBatch = typeof step.on === 'object' && 'pick' in step.on && step.on.pick === 'all';
      steps.push(step);
      ledger = amend(credit(ledger, lead, task.clause), task.index, ({ closed }) => ({ closed: closed || isBatch }));
      snapshot = imagined(
        lead.move,
        lead.as === 'search' ? !lead.achieves.picks : Boolean(task.clause.job?.opens && lead.achieves.acts),
        snapshot,
      );
    } else {
      const isSumKeyed = task.clause.command?.kind === 'sum' && task.soFar.count > 0;
      steps.push(...(isSumKeyed ? [{ do: 'read' as const, on: 'the result', as: 'answer' }] : guessesFor(task)));
      ledger = { ...amend(ledger, task.index, () => ({ closed: true })), uncommitted: [], filledBy: [] };
    }
    snapshot = snapshot.reach === 'all' ? snapshot : { ...snapshot, reach: 'all' };
    view = { ...view, ledger, scene: sceneOf(snapshot), situation: { ...view.situation, snapshot, history: [] } };
    finding = await deliberate(view, order, WORDS_ALONE);
  }
  return steps.slice(1);
}
