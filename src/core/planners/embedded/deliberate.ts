import { is } from '../../act/items.ts';
import { isLoading } from '../../execute/reach.ts';
import type { Progress } from '../../ports.ts';
import type { OfferSource } from '../recipe/offer.ts';
import { bestOf, type Contest, contestOf, searchContest } from './contest.ts';
import { proposeDetours } from './detours/detours.ts';
import type { Encoder } from './encoder.ts';
import { allowed, leftover, type Moves, movesFor } from './ground/clause-moves.ts';
import { Meaning } from './ground/meaning.ts';
import { logOdds } from './ground/model.ts';
import { isOrdered } from './ground/order.ts';
import { doubtOnWords } from './progress/doubt.ts';
import { amend, credit, type Ledger } from './progress/ledger.ts';
import { goesWithForm, proposeOwed, taskOf } from './propose/commit.ts';
import { asksForSecret, handOver } from './propose/login.ts';
import { propose, whole } from './propose/proposal.ts';
import type { Proposal, RunView, Task } from './task.ts';

export interface Means {
  encoder: Encoder | null;
  offers: OfferSource[];
  progress: Progress;
  /** Called when meaning was wanted and could not be had. */
  withoutMeaning(): void;
  /** The executor has looked everywhere that it can for the clause that nothing fits. */
  searched?: boolean;
}

export type Finding = { ledger: Ledger } & (
  | { kind: 'move'; contest: Contest }
  | { kind: 'look' }
  | { kind: 'finished' }
  | { kind: 'stuck'; task: Task; proposals: Proposal[] }
);

/** From this chance up the words have settled it, and neither a wider look nor the encoder is needed. */
const SETTLED = 0.9;
/** A detour that promises less than this waits until the executor has tried the tabs and sections. */
const PROMISING = 0.45;
/** Each turn settles a clause or a part of one, so this is never reached; it only rules out a loop without end. */
const MOST_TURNS = 2000;

const chanceOf = ({ lead, proposals }: Moves) => (lead ? (contestOf(lead, proposals).entries[0]?.p ?? 0) : 0);

/** Whether something out of view could change the choice. */
function needsLook(moves: Moves, task: Task): boolean {
  const { clause, scene } = task;
  if (scene.snapshot.reach === 'all' || moves.finished) return false;
  if (moves.lead?.features.spelledOut && clause.intent !== 'transfer') return false;
  const wide =
    isOrdered(clause.qualifiers) ||
    clause.intent === 'ask' ||
    clause.intent === 'transfer' ||
    clause.intent === 'locate';
  const { unexplained = 0, pick, labelExact, target } = moves.lead?.features ?? {};
  const partial = leftover(task).hard.some(({ at }) => !moves.lead?.achieves.spends?.includes(at));
  return (
    wide ||
    partial ||
    chanceOf(moves) < SETTLED ||
    unexplained > 0.15 ||
    pick !== undefined ||
    (target !== undefined && !labelExact)
  );
}

/** Doubt between items that each account for every word is not one that meaning can settle. */
function allExplained({ lead }: Moves): boolean {
  return lead !== undefined && !lead.features.fill && !lead.features.unexplained;
}

/** The same task with the encoder's help, which is asked only for the texts that the stages turn out to compare. */
export async function withMeaning(task: Task, means: Means): Promise<Task> {
  const meaning = new Meaning();
  if (means.encoder) {
    movesFor({ ...task, meaning });
    proposeDetours({ ...task, meaning });
    if (await meaning.learn(means.encoder, means.progress.signal)) return { ...task, meaning };
  }
  means.withoutMeaning();
  return task;
}

async function offered(task: Task, means: Means): Promise<Contest | null> {
  const { clause, soFar, situation } = task;
  if (means.offers.length === 0 || clause.negated || soFar.acted || soFar.filled) return null;
  const offers = (await Promise.all(means.offers.map((source) => source(clause, situation, means.progress)))).flat();
  const proposals = offers.map(({ move, p }) => ({
    ...propose(task, move, {}, { ...whole(task), closes: true }),
    score: logOdds(p),
  }));
  const lead = bestOf(allowed(proposals, task));
  return lead && lead.score >= 0 ? searchContest(lead) : null;
}

/** A later clause that can be filled in here, before a button takes this screen away. */
function fillableLater(task: Task, order: number[], sameGroup: boolean): Moves | null {
  for (const index of order.slice(order.indexOf(task.index) + 1)) {
    const later = taskOf(task, index);
    if (later.clause.sequenced || (sameGroup && later.clause.group !== task.clause.group)) break;
    if (later.soFar.closed || later.clause.remark || later.clause.intent === 'open' || later.clause.intent === 'ask')
      continue;
    const moves = movesFor(later);
    const field = moves.lead?.move && moves.lead.achieves.fills;
    if (
      field &&
      chanceOf(moves) > 0.6 &&
      !task.ledger.uncommitted.some(({ id }) => id === field.id) &&
      (later.clause.verbClass !== 'act' ||
        moves.lead?.features.cueSaid ||
        moves.lead?.features.kindFits ||
        moves.lead?.features.detail)
    )
      return moves;
  }
  return null;
}

/** From this score up, a control is plainly there for what a remark tells. */
const PLAINLY = 1.5;

/** A remark holds nothing up, and is heard again on each screen in case that one asks for what it tells. */
function placeFor(task: Task): Contest | null {
  const { lead, proposals } = movesFor(task);
  const fits =
    lead?.move &&
    lead.achieves.fills &&
    lead.achieves.fills.role !== 'button' &&
    lead.as === 'goal' &&
    !lead.instead &&
    lead.score > PLAINLY;
  return fits ? contestOf(lead, proposals) : null;
}

/** Whether a move belongs with the form or dialog that is open, so that it need not be committed first. */
function continuesForm({ move, achieves }: Proposal, task: Task): boolean {
  if (!move) return task.clause.intent !== 'ask' && task.clause.intent !== 'locate' && achieves.reads === undefined;
  if (!move.item) return move.verb === 'key' || move.verb === 'scroll';
  if (task.ledger.uncommitted.some(({ id, role }) => id === move.item?.id && role !== 'textarea') && achieves.fills)
    return false;
  const submitted = task.ledger.filledBy.some(
    (index) => task.clauses[index]?.verbClass === 'act' && task.clauses[index]?.group !== task.clause.group,
  );
  const unrelated =
    submitted &&
    !move.item.form &&
    move.item.dialog === undefined &&
    task.scene.dialog === null &&
    (move.item.row !== undefined || move.item.role === 'link');
  return !unrelated && goesWithForm(move.item, task) && !is(move.item, 'in-closed-menu') && move.item.role !== 'tab';
}

function owedContest(view: RunView, midwayOnly = false): Contest | null {
  const proposals = proposeOwed(view).filter((proposal) => !midwayOnly || proposal.as === 'search');
  const open = proposals[0] ? allowed(proposals, taskOf(view, proposals[0].clause)) : [];
  const lead = bestOf(open);
  return lead ? contestOf(lead, open) : null;
}

/**
 * Works through the open clauses in `order` until one needs a move. Clauses that the screen already shows done, and
 * values that only have to be read, are booked on the way.
 */
export async function deliberate(start: RunView, order: number[], means: Means): Promise<Finding> {
  let { ledger } = start;
  const wide = start.scene.snapshot.reach === 'all';
  for (let turn = 0; turn < MOST_TURNS; turn++) {
    const view = { ...start, ledger };
    const move = (contest: Contest): Finding => ({ kind: 'move', contest, ledger });
    const look: Finding = { kind: 'look', ledger };
    const open = order.filter((i) => !ledger.byClause[i]?.closed);
    const index = open.find((i) => !start.clauses[i]?.remark);
    const remarks = index === undefined ? [] : open.filter((i) => start.clauses[i]?.remark);
    if (remarks.length > 0 && !wide) return look;
    const told = remarks.map((i) => placeFor(taskOf(view, i))).find(Boolean);
    if (told) return move(told);
    if (index === undefined) {
      const owed = owedContest(view);
      const mayOwe = ledger.filledBy.some((i) => /^(?:act|set|ensure|state)$/.test(start.clauses[i]?.verbClass ?? ''));
      return owed ? move(owed) : mayOwe && !wide ? look : { kind: 'finished', ledger };
    }
    let task = taskOf(view, index);
    const offer = await offered(task, means);
    if (offer) return move(owedContest(view) ?? offer);
    let moves = movesFor(task);
    if (needsLook(moves, task) || (moves.finished && task.clause.negated && !wide)) return look;
    if (!moves.finished && wide && chanceOf(moves) < SETTLED && !allExplained(moves)) {
      task = await withMeaning(task, means);
      if (task.meaning) moves = movesFor(task);
    }
    if (moves.finished) {
      const left = task.soFar.acted || task.soFar.filled ? doubtOnWords(leftover(task).soft, task) : undefined;
      ledger = amend(ledger, index, ({ doubt }) => ({ closed: true, doubt: doubt ?? left }));
      continue;
    }
    const { lead } = moves;
    if (!lead || !continuesForm(lead, task)) {
      const sameJob = !lead && ledger.filledBy.some((i) => start.clauses[i]?.group === task.clause.group);
      const owed = owedContest(view, sameJob);
      if (owed) return move(owed);
    }
    const leaves = !lead || (lead.move?.verb === 'press' && !lead.achieves.fills && task.clause.verbClass === 'act');
    const later = leaves ? fillableLater(task, order, lead?.as === 'goal') : null;
    if (later?.lead) return move(contestOf(later.lead, later.proposals));
    if (lead) {
      const contest = contestOf(lead, moves.proposals);
      if (lead.move || lead.instead) return move(contest);
      if (lead.achieves.reads !== undefined && isLoading(task.scene))
        return { kind: 'stuck', task, proposals: [], ledger };
      ledger = { ...credit(ledger, lead, task.clause), sure: ledger.sure * (contest.entries[0]?.p ?? 1) };
      if (!lead.achieves.acts && !lead.achieves.spends?.some((at) => !task.soFar.spent.has(at)) && task.soFar.picked) {
        return { kind: 'stuck', task, proposals: moves.proposals, ledger };
      }
      continue;
    }
    const search = bestOf(allowed(proposeDetours(task), task));
    const walled =
      asksForSecret(task.scene) &&
      task.scene.fields.length <= 4 &&
      task.clause.verbClass !== 'state' &&
      !search?.features.guidedSearch;
    if (walled) return move(searchContest(handOver(task)));
    const promises = search && (search.features.guidedSearch || (search.features.preference ?? 0) >= PROMISING);
    if (search && (promises || means.searched)) return move(searchContest(search));
    return { kind: 'stuck', task, proposals: moves.proposals, ledger };
  }
  return { kind: 'stuck', task: taskOf({ ...start, ledger }, order[0] ?? 0), proposals: [], ledger };
}
