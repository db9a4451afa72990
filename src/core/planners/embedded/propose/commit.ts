import { inView, is, isSecret } from '../../../act/items.ts';
import { moveOf } from '../../../act/move.ts';
import { isButton, purposeOf, rankAmong } from '../../../execute/match/buttons.ts';
import { inDialog, type Referent, type Scene, sameness } from '../../../execute/match/scene.ts';
import type { Item } from '../../../perceive/snapshot.ts';
import { wordingOf } from '../../../words/terms.ts';
import { demandOf } from '../ground/demand.ts';
import { ACCOUNTED } from '../ground/overlap.ts';
import { FRESH } from '../progress/ledger.ts';
import type { Word } from '../read/words.ts';
import type { Proposal, RunView, Task } from '../task.ts';
import { addsTo } from './entry.ts';
import { propose, whole } from './proposal.ts';

/** Whether an item is submitted together with what has been filled in, as far as the screen tells. */
export function goesWithForm(item: Item, { ledger, scene }: RunView): boolean {
  if (ledger.opened || ledger.uncommitted.some((filled) => inDialog(filled, scene))) return inDialog(item, scene);
  const forms = ledger.uncommitted.flatMap(({ form }) => form ?? []);
  return forms.length > 0 ? forms.includes(item.form ?? '') : !item.chrome || !scene.web;
}

function buttonsOf(scene: Scene): Referent[] {
  const pressable = ({ kind, item }: Referent) =>
    (kind === 'button' && !/^(?:menu|tab|columnheader)$/.test(item.role)) ||
    (kind === 'text' && item.actions.includes('press') && item.label.length < 30);
  return scene.targets.filter(
    (target) =>
      pressable(target) &&
      !is(target.item, 'in-closed-menu') &&
      !is(target.item, 'disabled') &&
      !(scene.web && target.item.chrome),
  );
}

function saysVerb(button: Referent, task: Task): number {
  const { matcher, verb } = demandOf(task.clause);
  const said = matcher.saidBy([button.label, ...button.hints])[verb] ?? 0;
  return said >= ACCOUNTED ? said : 0;
}

/** The buttons that would hand over what the task's clause filled in, best first. */
export function proposeCommits(task: Task): Proposal[] {
  const { clause, scene, ledger } = task;
  const { traits, verb, words } = demandOf(clause);
  const last = ledger.uncommitted.at(-1);
  const lastAt = scene.targets.find(({ item }) => item.id === last?.id)?.order ?? 0;
  const transacts = verb >= 0 && (traits.transacts || clause.job !== null);
  const searches = words[0]?.senses.some((sense) => sense === 'search' || sense === 'filter') ?? false;
  const named = clause.job?.commit.map(wordingOf) ?? [];
  const prompted = last !== undefined && inDialog(last, scene);
  // A name that is edited in place, as in Finder, has no dialog or form whose buttons would be its own.
  const inPlace = clause.job?.opens && last !== undefined && !prompted && !last.form && !scene.web;
  const buttons = buttonsOf(scene).filter(
    ({ item, twin }) =>
      goesWithForm(item, task) &&
      (!twin || !item.row || (item.row.list === last?.row?.list && item.row.index === last.row.index)),
  );
  const found = buttons.flatMap((button): Proposal[] => {
    const { item } = button;
    const byVerb =
      task.soFar.acted && !ledger.appeared.has(item.id) && !prompted && !item.form ? 0 : saysVerb(button, task);
    // An icon's class may well say the verb too: `close-reply`.
    if (isButton(button, 'retreat') && (byVerb === 0 || button.label === '')) return [];
    // A row's other commands are no way of keeping what was entered in it.
    if (item.row && byVerb === 0 && !isButton(button, 'keep') && !item.form) return [];
    if (inPlace && rankAmong(button, named) === 0) return [];
    // A setting that merely starts with a verb owes nothing to a button that says it too.
    if (
      byVerb > 0 &&
      !transacts &&
      !prompted &&
      !item.form &&
      !scene.web &&
      !demandOf(clause).matcher.with(button.label).exact
    )
      return [];
    const onward = purposeOf(button, 'onward');
    const interim = searches ? 0 : purposeOf(button, 'interim');
    const lone =
      item.role === 'button' &&
      (item.form !== undefined || prompted) &&
      buttons.filter((other) => other.item.role === 'button' && !isButton(other, 'retreat')).length === 1;
    const ends = Math.max(
      rankAmong(button, named) * 3,
      byVerb * 2.2,
      purposeOf(button, 'keep') * 1.2,
      transacts || prompted
        ? Math.max(purposeOf(button, 'send') * 1.3, is(item, 'default') ? 1.2 : 0, lone ? 0.6 : 0)
        : 0,
    );
    const fit = Math.max(ends, transacts ? Math.max(onward, interim) * 0.8 : 0);
    if (fit === 0 || (item.chrome && !prompted && !transacts)) return [];
    const near = button.order > lastAt ? 0.6 / (1 + (button.order - lastAt) / 10) : 0;
    const solid = item.role === 'button' ? 0.6 : 0;
    const midway = byVerb === 0 && rankAmong(button, named) === 0 && (onward > 0 || (interim > 0 && !task.soFar.acted));
    const achieves = midway ? { commits: true, recurs: true, midway } : { commits: true, acts: true, recurs: true };
    return [
      {
        ...propose(
          task,
          moveOf('press', item),
          { commit: 0.1, preference: 2.5 * (fit + near + solid) },
          achieves,
          midway ? 'search' : 'goal',
        ),
        key: wordingOf(button.label) || item.id,
      },
    ];
  });
  const typed = ledger.uncommitted.findLast(({ role }) => role === 'textfield' || role === 'combobox');
  const field = scene.snapshot.items.find(({ id }) => id === typed?.id);
  if (
    found.length === 0 &&
    field &&
    !field.row &&
    transacts &&
    !(typed && addsTo(typed, task)) &&
    (scene.snapshot.reach === 'all' || searches || inPlace)
  ) {
    found.push(
      propose(task, moveOf('key', field, 'Enter'), { commit: 1 }, { commits: true, acts: true, quiet: searches }),
    );
  }
  return found.sort((a, b) => b.score - a.score);
}

/** `submit the form`, whatever its button is called. */
export function proposeSubmitting(task: Task): Proposal[] {
  const { words, weights, verb } = demandOf(task.clause);
  const submits = words[verb]?.senses.includes('submit') && !/^(?:go|post|place)$/.test(words[verb]?.lower ?? '');
  if (
    !submits ||
    weights.some((weight, i) => i !== verb && weight > 0.25 && !task.clause.borrowed.includes(words[i] as Word))
  )
    return [];
  const buttons = buttonsOf(task.scene).filter(
    (button) =>
      button.item.role === 'button' &&
      (button.item.form !== undefined || inDialog(button.item, task.scene)) &&
      goesWithForm(button.item, task) &&
      !isButton(button, 'retreat'),
  );
  return buttons.flatMap((button) => {
    const fit = Math.max(purposeOf(button, 'send'), purposeOf(button, 'keep'), buttons.length === 1 ? 0.7 : 0);
    const proposal = propose(
      task,
      moveOf('press', button.item),
      { implied: 1 + fit },
      { ...whole(task), commits: true },
    );
    return fit > 0 ? [{ ...proposal, key: sameness(button) }] : [];
  });
}

/** What the goal left out, asked of the user or a writer; or the answer, once it has come. */
export function proposeAsking(task: Task, field: Referent): Proposal {
  const question = `What should go in '${field.label || field.hints[0] || 'the text field'}' for “${task.clause.text}”?`;
  const answer = task.situation.guidance.findLast(
    (given) => given.question === question && given.afterSteps <= task.situation.history.length,
  )?.text;
  const move = moveOf('type', field.item, answer ?? null);
  const spends = task.soFar.acted || task.soFar.filled ? [] : task.clause.words.map(({ at }) => at);
  const proposal = propose(task, move, { commit: 1 }, { fills: field.item, spends });
  if (isSecret(field.item)) return { ...proposal, instead: { kind: 'hand-over' } };
  return answer === undefined ? { ...proposal, instead: { kind: 'ask', question, move } } : proposal;
}

/** The field that has to be filled before the task's clause can be committed, if any. */
export function blankField(task: Task): Referent | undefined {
  const { scene, ledger, clause, soFar } = task;
  const blank = scene.fields.filter(
    ({ item }) =>
      !item.value &&
      !is(item, 'readonly') &&
      !is(item, 'disabled') &&
      /^(?:textfield|textarea|password)$/.test(item.role) &&
      !ledger.uncommitted.some(({ id }) => id === item.id) &&
      !(scene.web && item.chrome),
  );
  const together = blank.filter(({ item }) =>
    ledger.uncommitted.length > 0 || ledger.opened
      ? goesWithForm(item, task)
      : ledger.appeared.has(item.id) && inView(item),
  );
  const { traits, words } = demandOf(clause);
  const signsIn = words[0]?.senses.includes('signin');
  const secret = together.find(({ item }) => isSecret(item) && (signsIn || is(item, 'required')));
  const composes =
    (traits.creates || words[0]?.senses.includes('reply') || clause.job?.opens) &&
    !soFar.filled &&
    ledger.uncommitted.length === 0;
  const required = together.find(
    ({ item }) =>
      is(item, 'required') && !isSecret(item) && ledger.uncommitted.some(({ form }) => form && form === item.form),
  );
  return (
    secret ??
    (clause.verbClass === 'act' ? required : undefined) ??
    (composes
      ? (together.find(({ item }) => item.role === 'textarea' && scene.web) ??
        together.find(({ item }) => item.role !== 'textarea'))
      : undefined)
  );
}

/** The buttons that say yes to a dialog that the task's own move brought up. */
function proposeAffirming(task: Task): Proposal[] {
  const buttons = buttonsOf(task.scene).filter(({ item }) => item.role === 'button' && inDialog(item, task.scene));
  const asksOnly =
    buttons.length === 2 &&
    buttons.some((button) => isButton(button, 'refuse')) &&
    !task.scene.fields.some(({ item }) => inDialog(item, task.scene));
  return buttonsOf(task.scene)
    .filter(({ item }) => inDialog(item, task.scene))
    .flatMap((button) => {
      const byVerb = /^(?:don|do not|no\b)/i.test(button.label) ? 0 : saysVerb(button, task);
      const fit = Math.max(
        byVerb * (/^(?:cancel|close)$/i.test(button.label) ? 0.3 : 1.5),
        purposeOf(button, 'affirm'),
        // Beside a way out, a dialog with nothing to fill in has its way on.
        asksOnly && !isButton(button, 'retreat') && !isButton(button, 'dismiss') ? 0.6 : 0,
        task.clause.job ? rankAmong(button, task.clause.job.commit.map(wordingOf)) : 0,
      );
      const alone = button.label.toLowerCase() === 'close' && fit > 0 && byVerb > 0;
      return fit > 0 && !alone
        ? [
            propose(
              task,
              moveOf('press', button.item),
              { commit: 0.3, preference: 4 * fit },
              { commits: true, recurs: true },
            ),
          ]
        : [];
    });
}

export function taskOf(view: RunView, index: number): Task {
  const clause = view.clauses[index];
  if (!clause) throw new RangeError(`There is no clause ${index}.`);
  return { ...view, index, clause, soFar: view.ledger.byClause[index] ?? FRESH };
}

/** Literal verbs ask for the keystrokes or the tick and no more; these ask for the outcome. */
function wantsOutcome({ clause, ledger, scene }: Task): boolean {
  const prompted = ledger.uncommitted.some((item) => inDialog(item, scene));
  if (clause.verbClass === 'act' || clause.intent === 'set') return true;
  return (
    prompted &&
    clause.verbClass !== 'press' &&
    !/^(?:type|tick|check|uncheck|untick)$/.test(clause.verb[0]?.lower ?? '')
  );
}

/** What finished clauses still owe: a form to commit, a dialog to see through. */
export function proposeOwed(view: RunView): Proposal[] {
  const { ledger, scene } = view;
  const filledBy = ledger.filledBy.map((index) => taskOf(view, index)).filter(wantsOutcome);
  const opener =
    ledger.opened && ledger.opened.dialog === scene.dialog ? taskOf(view, ledger.opened.clause) : undefined;
  const inOpened = ledger.uncommitted.some((item) => inDialog(item, scene));
  const owner = opener ?? filledBy.find(({ clause }) => clause.verbClass === 'act') ?? filledBy[0];
  if (!owner || !(owner.soFar.closed || owner.clause.remark)) return [];
  const blank = blankField(owner);
  if (blank) return [proposeAsking(owner, blank)];
  if (opener && !inOpened) return proposeAffirming(opener);
  if (ledger.uncommitted.length === 0 && !(ledger.midway && demandOf(owner.clause).traits.transacts)) return [];
  const option = scene.targets.find(
    ({ kind, label, item }) =>
      kind === 'toggle' &&
      is(item, 'unchecked') &&
      rankAmong({ label, hints: [] }, owner.clause.job?.options.map(wordingOf) ?? []) > 0,
  );
  return option
    ? [propose(owner, moveOf('set', option.item, 'on'), { commit: 1.5 }, { fills: option.item })]
    : proposeCommits(owner);
}
