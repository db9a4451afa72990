import { is } from '../../../act/items.ts';
import { unreadPart } from '../../../execute/lists.ts';
import { bestOf } from '../contest.ts';
import { triedKey } from '../progress/ledger.ts';
import { proposeAlreadySo } from '../propose/already-so.ts';
import { proposeCommands, proposeSwitch } from '../propose/commands.ts';
import { blankField, proposeAsking, proposeCommits, proposeSubmitting } from '../propose/commit.ts';
import { proposeEmptying, proposeOpenEnded, proposeWorkedOut } from '../propose/contents.ts';
import { proposeDrag } from '../propose/drag.ts';
import { addsTo } from '../propose/entry.ts';
import { proposeDigits } from '../propose/keypad.ts';
import { proposeLogin } from '../propose/login.ts';
import { proposeNudges, proposeStepping } from '../propose/nudge.ts';
import { propose, whole } from '../propose/proposal.ts';
import { proposeReply } from '../propose/reply.ts';
import { proposeShell } from '../propose/shell.ts';
import { proposeSuggestion } from '../propose/suggestion.ts';
import { takesValue } from '../read/context.ts';
import { ASKING, PRONOUNS } from '../read/lexicon.ts';
import { contentOf, isExact, type Word } from '../read/words.ts';
import type { Proposal, Task } from '../task.ts';
import { demandOf } from './demand.ts';
import { proposeDetails } from './details.ts';
import { openFields } from './fields.ts';
import { proposeFills } from './fills.ts';
import { proposeNeighbours } from './neighbours.ts';
import { ACCOUNTED } from './overlap.ts';
import { proposePicks } from './picks.ts';
import type { Recalled } from './recall.ts';
import { recall, recallValue } from './recall.ts';
import { proposeTargets } from './targets.ts';
import { windowWords } from './windows.ts';

/** The moves for a clause on this screen. With no lead, nothing fits; `finished` says that nothing has to. */
export interface Moves {
  lead: Proposal | undefined;
  proposals: Proposal[];
  finished?: boolean;
}

const FINISHED: Moves = { lead: undefined, proposals: [], finished: true };
/** Verbs of meddling: `don't touch X` asks for nothing, where `don't send X` asks for a box to be cleared. */
const MEDDLING = /^(?:leav|touch|chang|click|press|hit|alter|edit|modif|sav|submit|delet|remov|clos|open)/;

/** Whether a move is one that the goal forbids. */
function forbidden({ move }: Proposal, { clauses, clause: own }: Task): boolean {
  const label = move?.item?.label;
  if (!label || move.verb !== 'press') return false;
  return clauses.some((clause) => {
    if (clause === own || !clause.negated) return false;
    const { matcher, weights } = demandOf(clause);
    const said = matcher.saidBy([label, move.item?.row?.text ?? '']);
    // `save it as a draft, don't submit` leaves the button that another clause asks for.
    if (demandOf(own).matcher.with(label).covered > 0.85 && matcher.with(label).covered < 0.85) return false;
    const anyCommit =
      /^(?:sav|submit|send)/.test(clause.verb[0]?.lower ?? '') && /^(?:save|submit|send|apply|ok)\b/i.test(label);
    return (
      (anyCommit || matcher.with(label).covered >= 0.5) &&
      weights.every((weight, i) => weight < 1 || (said[i] ?? 0) >= ACCOUNTED || (anyCommit && i === 0))
    );
  });
}

export function allowed(proposals: Proposal[], task: Task): Proposal[] {
  const { tried } = task.soFar;
  return proposals.filter(
    (proposal) =>
      !(
        proposal.move &&
        tried.size > 0 &&
        tried.has(triedKey(proposal.move, proposal.achieves, task.scene.snapshot))
      ) && !forbidden(proposal, task),
  );
}

function leading(proposals: Proposal[]): Proposal | undefined {
  const best = bestOf(proposals);
  return best && !(best.features.disabled && best.move) && best.score > 0 ? best : undefined;
}

const among = (proposals: Proposal[]): Moves => ({ lead: leading(proposals), proposals });

/** The words that still have to be accounted for. `hard` ones cannot be let go: names, numbers, dictated text. */
export function leftover({ clause, soFar, scene, index, situation }: Task): { hard: Word[]; soft: Word[] } {
  // A tab that was opened only afterwards says nothing of where the move was made.
  const served = situation.history.findLast(
    ({ choice }) => choice.serves?.clause === index && choice.serves.as === 'goal',
  );
  const actedOn = served?.before ?? scene.snapshot;
  const { words, weights, verb, matcher } = demandOf(clause);
  const ambient = matcher.saidBy([
    ...windowWords(scene.snapshot.app, scene.snapshot.window),
    ...scene.targets.filter(({ item }) => item.role === 'heading').map(({ label }) => label),
    ...actedOn.items.filter((item) => item.role === 'tab' && is(item, 'selected')).map(({ label }) => label),
  ]);
  const left = words.filter(
    (word, i) =>
      i !== verb &&
      (weights[i] ?? 0) >= 0.3 &&
      !soFar.spent.has(word.at) &&
      !clause.borrowed.includes(word) &&
      (ambient[i] ?? 0) < ACCOUNTED,
  );
  const dictated = (word: Word) =>
    clause.segments.some(
      ({ kind, link, words: own }) =>
        own.includes(word) &&
        (kind === 'dictate' ||
          (clause.job?.opens && link !== '' && link !== 'in') ||
          // What `add eggs` adds is its whole point.
          (link === '' && verb >= 0 && clause.verb[0]?.lower === 'add' && !own[0]?.stop && own[0]?.lower !== 'new')),
    );
  const hard = left.filter((word) => (isExact(word) && word.literal?.kind !== 'secret') || dictated(word));
  return { hard, soft: left.filter((word) => !hard.includes(word)) };
}

function answers(task: Task): Proposal[] {
  const caveatOn = ({ item, features, counted }: Recalled) =>
    (!counted && (item ? features.orderHit : features.implied) && unreadPart(task.scene)) || undefined;
  return recall(task)
    .map((found) => ({ ...found, caveat: caveatOn(found) }))
    .map(({ text, features, item, counted, caveat }) => ({
      ...propose(task, null, features, { ...whole(task), closes: true, reads: text, counted, caveat }),
      key:
        item?.row && features.orderHit
          ? `row ${item.row.list} ${item.row.index}`
          : (/\d[\d.,]*/.exec(text)?.[0] ?? text),
    }));
}

/** `find the total and put it…`, `copy the code, then paste it…`: the clause only says what a later one is about. */
function preparing(task: Task): Moves | null {
  const { clause, clauses, index } = task;
  const later = clauses.slice(index + 1);
  const carriedOn = later.some(
    (other) =>
      (other.verbClass === 'enter' ||
        other.command?.kind === 'sum' ||
        other.job?.name === 'paste' ||
        other.job?.name === 'search' ||
        other.job?.opens) &&
      (other.values.some(({ form }) => form === 'reference') ||
        other.words.some(({ lower }) => PRONOUNS.has(lower)) ||
        other.verb[0]?.lower === 'paste'),
  );
  const copies = clause.verb[0]?.lower === 'copy' && clause.verbClass === 'act' && !clause.job;
  if ((clause.intent === 'locate' || copies) && carriedOn) return among(answers(task));
  const pointedAt = later.some(({ values }) =>
    values.some(({ form, words }) => form === 'reference' && PRONOUNS.has(words[0]?.lower ?? '')),
  );
  if (takesValue(clause) && clause.intent !== 'transfer' && pointedAt && clause.words[0]?.lower === 'the')
    return among(answers(task));
  return clause.intent === 'locate' && later.length > 0 ? FINISHED : null;
}

/** What is left of a clause once its verb is carried out or its first value is in. */
function remainder(task: Task): Moves {
  const { hard, soft } = leftover(task);
  const { clause, soFar, ledger } = task;
  const suggested = allowed(proposeSuggestion(task), task);
  if (suggested.length > 0) return among(suggested);
  const pointed = clause.job?.opens && !soFar.filled && clause.values.some(({ form }) => form === 'reference');
  const parts =
    hard.length + soft.length > 0 || pointed
      ? among(allowed([...proposeFills(task), ...proposeDetails(task)], task))
      : among([]);
  if (parts.lead && (hard.length > 0 || parts.lead.features.detail || clause.job || parts.lead.score > 1.5))
    return parts;
  const { verb, traits, matcher } = demandOf(clause);
  const hasButton = task.scene.targets.some(
    ({ kind, label, item }) =>
      kind === 'button' && !item.chrome && matcher.with(label).exact && matcher.with(label).said[verb] === 1,
  );
  const pending = verb >= 0 && !soFar.acted && (traits.transacts || clause.job !== null || hasButton);
  if (!pending) {
    if (hard.length > 0) return { lead: undefined, proposals: parts.proposals };
    const blank =
      soFar.acted && !ledger.opened && task.index === task.clauses.length - 1 ? blankField(task) : undefined;
    return blank ? among([proposeAsking(task, blank)]) : FINISHED;
  }
  const targets = among(allowed(proposeTargets(task), task));
  const particular = targets.lead?.features.orderHit || (targets.lead?.features.contextSaid ?? 0) > 0.2;
  if (ledger.uncommitted.length === 0 || (particular && hard.length === 0 && targets.lead?.move?.item?.row)) {
    if (targets.lead || hard.length > 0 || clause.qualifiers.extreme) return targets;
  }
  const commits = allowed(proposeCommits(task), task);
  const midway = commits.filter(({ as }) => as === 'search');
  const groupGoesOn = task.clauses.some(
    (other, i) => i > task.index && other.group === clause.group && !ledger.byClause[i]?.closed,
  );
  // Words that are still unplaced may be for the page that this button leads to.
  const unplaced = soft.length > 0 && commits.length > 0 && task.index === task.clauses.length - 1 && !blankField(task);
  if (hard.length > 0 || ledger.uncommitted.length === 0 || unplaced || (commits[0]?.as === 'search' && !groupGoesOn))
    return among(hard.length > 0 ? midway : commits);
  return commits.length > 0 || groupGoesOn || task.scene.snapshot.reach === 'all'
    ? commits.length > 0 || groupGoesOn || !traits.creates || ledger.uncommitted.some((item) => addsTo(item, task))
      ? FINISHED
      : targets
    : among([]);
}

function prohibition(task: Task): Moves {
  const replies = task.index === 0 || task.ledger.opened ? allowed(proposeReply(task), task) : [];
  if (leading(replies)) return among(replies);
  if (MEDDLING.test(task.clause.verb[0]?.lower ?? '')) return FINISHED;
  const toggles = allowed(proposeTargets(task), task).filter(({ move, achieves, features }) =>
    move ? achieves.fills && move.verb === 'set' : features.roleFits,
  );
  return leading(toggles) ? among(toggles) : FINISHED;
}

/** Whether the clause describes several things at once, so that a control may account for only part of it. */
function hasParts({ clause }: Task): boolean {
  if (clause.verbClass === 'act') return true;
  const wishes = clause.verbClass === 'state' || /^(?:i|we|give|get|make|go)$/.test(clause.verb[0]?.lower ?? '');
  return (
    clause.intent !== 'activate' &&
    clause.intent !== 'open' &&
    (wishes || clause.segments.some(({ link }) => /^(?:with|without|,|and)$/.test(link)))
  );
}

function beginning(task: Task): Moves {
  const { clause } = task;
  const commands = allowed(proposeCommands(task), task);
  const kind = clause.command?.kind;
  const unsaid = clause.command?.kind === 'sum' ? proposeWorkedOut(task, clause.command.keys) : proposeOpenEnded(task);
  if (unsaid.length > 0) return among(unsaid);
  if (kind === 'sum' || kind === 'proceed' || kind === 'scroll' || kind === 'wait') return among(commands);
  // `… and tell me what you get` asks for what has just been read.
  const asksNoMore = contentOf(clause.words).every(
    ({ generic, lower }) => generic || ASKING.has(lower) || lower === 'answer',
  );
  if (clause.intent === 'ask') return asksNoMore && task.ledger.answers.length > 0 ? FINISHED : among(answers(task));
  const shell = proposeShell(task);
  if (shell.length > 0) return among(allowed(shell, task));
  // `find the total` may only want to be told.
  const told =
    clause.verb[0]?.lower === 'find' && clause.words[0]?.lower === 'the' && clause.job
      ? answers(task).filter(({ score, features }) => score > 3 && !features.unexplained)
      : [];
  if (told.length > 0)
    return among(told.map((answer) => ({ ...answer, achieves: { ...answer.achieves, tells: true } })));
  const fills =
    clause.verbClass === 'act' ||
    (clause.intent !== 'activate' && clause.intent !== 'locate' && (clause.intent !== 'open' || clause.job))
      ? proposeFills(task)
      : [];
  const digits =
    clause.verbClass === 'enter' || clause.verbClass === 'press' || clause.verb[0]?.lower === 'dial'
      ? proposeDigits(task)
      : [];
  const wholes = [
    ...commands,
    ...allowed(
      [
        ...proposeTargets(task),
        ...digits,
        ...proposeNudges(task),
        ...proposeNeighbours(task),
        ...proposeEmptying(task),
        ...proposeStepping(task),
        ...proposeReply(task),
        ...proposeAlreadySo(task),
        ...proposeSubmitting(task),
      ],
      task,
    ),
  ];
  const best = leading(wholes);
  const explained = best?.move?.verb === 'press' || best?.move === null ? best.claims : [];
  const parts = allowed([...fills, ...(hasParts(task) ? proposeDetails(task) : [])], task).filter(
    ({ claims, achieves, key }) =>
      // The whole clause knows better than a part of it which way a toggle is to go.
      key !== best?.key &&
      (clause.verbClass !== 'act' || !claims.every((at) => explained.includes(at)) || achieves.fills?.role === 'radio'),
  );
  const part = leading(parts);
  // Values go in before the button that would take them away.
  if (
    part &&
    best &&
    clause.verbClass === 'act' &&
    !best.achieves.fills &&
    best.move?.verb === 'press' &&
    (part.score > 0.5 || part.features.verbsField)
  )
    return { lead: part, proposals: parts };
  const all = [...wholes, ...parts];
  if (part || best) return among(all);
  const drags = /^(?:put|place)$/.test(clause.verb[0]?.lower ?? '') ? allowed(proposeDrag(task), task) : [];
  if (leading(drags)) return among(drags);
  const picks = clause.verbClass === 'enter' ? [] : allowed(proposePicks(task), task);
  if (leading(picks)) return among(picks);
  const areas = /^(?:write|compose|draft|leave)$/.test(clause.verb[0]?.lower ?? '')
    ? openFields(task).filter(({ item }) => item.role === 'textarea')
    : [];
  const field = areas.find(({ label }) => demandOf(clause).matcher.with(label).any) ?? areas[0];
  return field && /^an?$/.test(clause.words[0]?.lower ?? '') && !clause.segments.some(({ kind }) => kind === 'dictate')
    ? among([proposeAsking(task, field)])
    : { lead: undefined, proposals: all };
}

/** The moves that would get on with the task's clause on this screen. */
export function movesFor(task: Task): Moves {
  const { clause, soFar } = task;
  if (clause.negated && !soFar.acted) return prohibition(task);
  const references = clause.values.filter(({ form }) => form === 'reference');
  const needsSource = clause.intent === 'transfer' && !references.some((span) => recallValue(span, task));
  // The place that a value is to go is no use before the value has been seen.
  const elsewhere =
    soFar.acted || soFar.filled || clause.intent === 'open'
      ? null
      : proposeSwitch(task, needsSource || clause.intent === 'ask' || clause.intent === 'locate');
  const begun = soFar.acted || soFar.filled;
  const moves = proposeLogin(task) ?? preparing(task) ?? (begun ? remainder(task) : beginning(task));
  const leaves =
    elsewhere &&
    allowed([elsewhere], task).length > 0 &&
    (elsewhere.features.spelledOut || !moves.lead || moves.lead.score < 3);
  return leaves ? among([elsewhere]) : moves;
}
