import { holding } from '../../../execute/match/names.ts';
import type { Check, Plan } from '../../../plan/schema.ts';
import type { Choice, Option } from '../../decision.ts';
import type { Planned } from '../../planner.ts';
import { bestOf, type Contest } from '../contest.ts';
import type { Finding } from '../deliberate.ts';
import { maySearch } from '../detours/detours.ts';
import { leftover } from '../ground/clause-moves.ts';
import { calibrated, type Model, sigmoid } from '../ground/model.ts';
import { doubtOnIdle, doubtOnRun } from '../progress/doubt.ts';
import { taskOf } from '../propose/commit.ts';
import type { Proposal, RunView, Task } from '../task.ts';
import { guessesFor, stepFor } from './steps.ts';

/** Options past these are shown to nobody, and their chance goes to `none`. */
const MOST_OPTIONS = 8;
/** How sure a stop is when nothing on the screen comes near: something unthought of may still have worked. */
const SURE_STOP = 0.9;
/** About how often a search finds what a clause is after. */
const SEARCH_SUCCEEDS = 0.5;

export function choiceOf({ move, instead, clause, as }: Proposal): Choice {
  return instead ?? (move ? { kind: 'move', move, serves: { clause, as } } : { kind: 'none' });
}

function planned(plan: Plan, confidence: number, reason: string): Planned {
  return {
    by: 'embedded',
    decidedBy: 'embedded',
    plan,
    confidence,
    confidenceKind: 'calibrated',
    reason,
    stepwise: true,
  };
}

function ofContest({ entries }: Contest, view: RunView, model: Model): Planned {
  const [{ proposal, p }, ...rivals] = entries as [Contest['entries'][number], ...Contest['entries']];
  const task = taskOf(view, proposal.clause);
  const { step, computed } = stepFor(proposal, task);
  const moves = rivals.filter((rival) => rival.proposal.move && !rival.proposal.instead).slice(0, MOST_OPTIONS - 1);
  const options = [{ proposal, p }, ...moves].map(
    (entry): Option => ({ choice: choiceOf(entry.proposal), p: entry.p }),
  );
  const reason = `${proposal.as === 'search' ? 'Looking for the way to' : 'For'} “${task.clause.text}”.`;
  return { ...planned({ steps: [step] }, calibrated(p, model.calibration), reason), options, computed };
}

function ofStuck({ task, proposals, ledger }: Extract<Finding, { kind: 'stuck' }>, searched: boolean): Planned {
  const disabled = proposals.find(
    ({ features, score, move }) => features.disabled && move?.item && score - task.weights.disabled > 0,
  );
  if (!searched && maySearch(task)) {
    const reason = `Looking for the way to “${task.clause.text}”.`;
    return { ...planned({ steps: guessesFor(task).slice(0, 1) }, SEARCH_SUCCEEDS, reason), tentative: true };
  }
  const { hard } = leftover(task);
  const begun = task.soFar.acted || task.soFar.filled;
  const left =
    begun && hard.length > 0
      ? `“${[...new Set(hard.map((word) => word.literal?.text ?? word.text))].join(' ')}” in `
      : '';
  const trouble = ledger.trouble && task.soFar.tried.size > 0 ? ` ${ledger.trouble}` : '';
  const why = disabled?.move?.item ? ` '${disabled.move.item.label}' is disabled.` : trouble;
  const cannot = `Could not place ${left}“${task.clause.text}”: nothing here fits it.${why}`;
  const rival = Math.min(sigmoid(bestOf(proposals.filter(({ move }) => move))?.score ?? -Infinity), 0.5);
  return planned({ cannot }, SURE_STOP * (1 - rival), cannot);
}

/** What an everyday job leaves on the screen when it has worked. */
function resultOf({ clause, situation: { history }, index, scene }: Task): Check[] {
  const typed = history.flatMap(
    ({ choice: { move, serves } }) => (serves?.clause === index && move.verb === 'type' && move.value) || [],
  );
  const [first, second] = typed;
  const file = first?.replace(/.*\//, '');
  // A later clause may have left the window that shows it.
  if (
    !first ||
    !file ||
    history.some(({ choice }) => (choice.serves?.clause ?? 0) > index && choice.move.verb === 'open')
  )
    return [];
  if (clause.job?.name === 'save as' && !scene.web)
    return [
      { on: { role: 'window' }, contains: scene.snapshot.window.includes(file) ? file : file.replace(/\.\w+$/, '') },
    ];
  if (/^(?:rename|new folder|new file)$/.test(clause.job?.name ?? '')) return [{ on: { text: file }, is: 'present' }];
  if (clause.job?.name !== 'replace' || !second || scene.snapshot.target?.kind === 'dialog') return [];
  const [old, fresh] = clause.text.indexOf(first) < clause.text.lastIndexOf(second) ? [first, second] : [second, first];
  const inDocument = (text: string, is: Check['is']): Check => ({ on: { role: 'textarea', text }, is });
  return [inDocument(fresh, 'present'), ...(holding(old, fresh) ? [] : [inDocument(old, 'absent')])];
}

function ofFinished(view: RunView, model: Model): Planned {
  const { ledger, clauses, scene } = view;
  const asksNothing =
    !clauses.some(({ negated, intent }) => negated || intent !== 'locate') &&
    !ledger.byClause.some(({ acted }) => acted);
  const cannot = 'The goal asks for nothing that can be done.';
  if (asksNothing) return planned({ cannot }, SURE_STOP, cannot);
  const tasks = clauses.map((_, index) => taskOf(view, index));
  const last = tasks.at(-1)?.clause;
  // To be shown a dialog can be the whole wish.
  const shows = scene.dialog !== null && last && /^(?:press|open|double-press)$/.test(last.verbClass) && !last.job;
  const expect: Check[] = [
    ...tasks.flatMap(resultOf),
    ...(shows ? [{ on: { role: 'dialog' as const }, is: 'present' as const }] : []),
  ];
  const doubts = [doubtOnRun(view) ?? []]
    .flat()
    .concat(tasks.flatMap((task) => (resultOf(task).length > 0 ? [] : (task.soFar.doubt ?? doubtOnIdle(task) ?? []))));
  const found = ledger.answers.join('; ');
  const answer = ledger.counted && ledger.answers.length === 1 ? ledger.counted : found;
  const plan = { ...(expect.length > 0 && { expect }), ...(found && { answer }) };
  const reason = 'Every part of the goal has had its steps.';
  return {
    ...planned(plan, calibrated(ledger.sure, model.calibration), reason),
    doubts,
    proves: tasks.flatMap((task) => (resultOf(task).length > 0 ? task.index : [])),
    computed: found !== '' || ledger.memory !== null,
  };
}

export function plannedOf(
  finding: Exclude<Finding, { kind: 'look' }>,
  view: RunView,
  model: Model,
  searched: boolean,
): Planned {
  if (finding.kind === 'move') return ofContest(finding.contest, view, model);
  return finding.kind === 'stuck' ? ofStuck(finding, searched) : ofFinished(view, model);
}
