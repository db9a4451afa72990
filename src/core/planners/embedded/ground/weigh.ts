import { is } from '../../../act/items.ts';
import { isButton } from '../../../execute/match/buttons.ts';
import type { ControlKind, Referent } from '../../../execute/match/scene.ts';
import { termsOf, wordingOf } from '../../../words/terms.ts';
import { wantedState } from '../propose/controls.ts';
import type { Clause, Intent } from '../read/clause.ts';
import { VERBS } from '../read/lexicon.ts';
import { isExact, type Word } from '../read/words.ts';
import type { Task } from '../task.ts';
import { type Account, accountFor, placeFeatures, roleFeatures } from './account.ts';
import { demandOf } from './demand.ts';
import type { Features } from './features.ts';
import { applyOrder, isOrdered, liveQualifiers } from './order.ts';
import { ACCOUNTED, likeness, opposes } from './overlap.ts';
import { addMeaning, type Weighed } from './paraphrase.ts';

/** How well each kind of control suits each intent. */
const FITS: Record<Intent, Partial<Record<ControlKind, number>>> = {
  activate: { button: 1, toggle: 0.6, option: 0.6, row: 0.4 },
  set: { toggle: 1, option: 1, button: 0.3, field: -4, row: -1 },
  choose: { toggle: 1, option: 1, row: 0.7, button: 0.5, field: -3 },
  open: { button: 1, row: 0.8, toggle: -1 },
  locate: { button: 0.7, row: 0.7, field: -2 },
  enter: { field: -6, button: -0.5, row: -6, text: -6 },
  transfer: { field: -6, button: -0.5, row: -6, text: -6 },
  ask: {},
};

/** How far down a job's list of commands a label is, from 1 for the first to above 0 for the last; else 0. */
function conventionOf({ label, hints, kind }: Referent, { job }: Clause): number {
  if (!job || kind !== 'button') return 0;
  const names = [label || (hints[0] ?? ''), ...(job.name === 'attach' ? hints : [])].map(wordingOf);
  const at = job.commands.findIndex((command) => names.includes(wordingOf(command)));
  return at < 0 ? 0 : 1 - at / (job.commands.length + 1);
}

function verbFeatures(target: Referent, account: Account, task: Task): Features {
  const { verb, traits, words } = demandOf(task.clause);
  if (verb < 0) return {};
  const destroys = words[verb]?.senses.includes('delete') ?? false;
  if (account.named.includes(verb) || account.placed.includes(verb)) {
    const objectMissed =
      account.missed.some((i) => !words[i]?.generic) && account.named.length + account.placed.length === 1;
    return { verbMatched: 1, ...(destroys && objectMissed ? { blindDestruction: 1 } : {}) };
  }
  return { verbMissed: target.kind === 'toggle' && traits.byToggling ? 0 : traits.byPressing ? 0.2 : 1 };
}

const DESTROYS = /^(?:delete|clear|cancel|reject|signout|optout)$/;

/** How much it counts against a button that it starts with a verb of its own: `Clear completed` for `complete`. */
function unsaidVerb({ label, hints }: Referent, { clause }: Task): number {
  const terms = termsOf(label || (hints[0] ?? ''));
  const [head] = terms;
  if (!head || demandOf(clause).words.some((word) => likeness(word, head) > 0)) return 0;
  if (/^(?:press|double-press|hover|context-menu)$/.test(clause.verbClass)) return 0;
  if (head.senses.some((sense) => DESTROYS.test(sense))) return 1;
  return clause.verbClass === 'act' && VERBS.at(terms, 0)?.meaning === 'act' ? 0.2 : 0;
}

/** Whether a row's button is the command that a wish leaves unsaid: `I don't need the lamp`, `I'll take the kettle`. */
function impliedCommand({ kind, row, twin, label, hints }: Referent, { clause }: Task): boolean {
  if (kind !== 'button' || !(row || twin) || (clause.verbClass !== 'state' && clause.verbClass !== 'set')) return false;
  const said = [...clause.verb, ...clause.words].slice(0, 5);
  if (!said.some(({ lower }) => /^(?:want|need|like|take|have|get|give|more)$/.test(lower))) return false;
  const wanted = said.some(({ negative }) => negative) ? /^(?:delete|optout|cancel|reject)$/ : /^(?:buy|add)$/;
  return Boolean(termsOf(label || (hints[0] ?? ''))[0]?.senses.some((sense) => wanted.test(sense)));
}

function weigh(target: Referent, task: Task, ordered: boolean): Weighed | null {
  const { clause } = task;
  const { matcher, words, weights, verb, traits } = demandOf(clause);
  const convention = conventionOf(target, clause);
  const qualifiers = liveQualifiers(task);
  const byMeaning =
    task.meaning !== null && (target.kind === 'row' ? target.item.role !== 'cell' : target.kind !== 'text');
  const mentioned = () => [target.label, ...target.hints, ...target.context].some((text) => matcher.with(text).any);
  if (
    !byMeaning &&
    !ordered &&
    !qualifiers.roles &&
    convention === 0 &&
    !mentioned() &&
    !words.some(({ literal }) => literal?.kind === 'date' || literal?.kind === 'time')
  )
    return null;
  // A field is filled, not pressed, unless that is all that is asked.
  if (
    target.kind === 'field' &&
    (clause.verbClass === 'act' || clause.intent === 'set' || target.item.options?.length) &&
    !/^(?:press|focus|open)$/.test(clause.verbClass)
  )
    return null;
  // Only one of a dropdown's choices can hold at a time.
  if (
    qualifiers.all &&
    (target.item.role === 'radio' || (target.option !== null && target.item.role === 'combobox')) &&
    !mentioned()
  )
    return null;
  const toggles =
    target.kind === 'toggle' &&
    traits.byToggling &&
    (!words[0]?.senses.includes('delete') || is(target.item, 'checked'));
  const implied = convention > 0 || toggles || (traits.byPressing && target.kind !== 'text');
  // A tick says that a thing is done, whatever it is labelled.
  const waived = (i: number) =>
    (i === verb && implied) || (target.kind === 'toggle' && words[i]?.senses.includes('finish'));
  const account = accountFor(target, task, (i) => !waived(i));
  const role = roleFeatures(target, qualifiers);
  const meant = impliedCommand(target, task) && account.placed.length > 0 && account.named.length === 0;
  const vague = ![...account.missed, ...account.named, ...account.deferred].some(
    (i) => (weights[i] ?? 0) >= 0.5 && i !== verb,
  );
  const speaks = meant || account.named.length > 0 || Boolean(account.features.labelExact) || convention > 0;
  const byRole =
    vague &&
    (role.roleNamed !== undefined ||
      (ordered &&
        !qualifiers.roles &&
        clause.verbClass !== 'state' &&
        (target.row !== null ||
          (target.kind !== 'text' && !isButton(target, 'keep') && !isButton(target, 'retreat'))))) &&
    (verb < 0 || implied);
  // A row is opened or ticked by whatever it shows, and a toggle with no label of its own is named by its row.
  const byRow =
    target.row !== null &&
    account.placed.some(
      (i) => (matcher.with(target.item.row?.text ?? '').said[i] ?? 0) >= ACCOUNTED || words[i]?.literal,
    ) &&
    (verb < 0 || implied) &&
    (target.kind === 'row' ||
      target.kind === 'text' ||
      target.item.role === 'link' ||
      (target.kind === 'toggle' && (target.twin || target.label === '')));
  const byState =
    target.kind !== 'field' && account.placed.length > 0 && matcher.with(target.label).covered >= ACCOUNTED;
  if (!speaks && !byRole && !byRow && !byState && !byMeaning) return null;
  if (clause.verbClass === 'enter' && !speaks) return null;
  // A sign that was read from pixels is a command only when the goal writes it.
  if (
    target.item.source === 'ocr' &&
    !/[\p{L}\p{N}]/u.test(target.label) &&
    !words.some(({ lower }) => lower === target.label)
  )
    return null;
  // Opening a menu does nothing but what its own title says.
  if (target.item.role === 'menu' && verb >= 0 && !account.named.includes(verb)) return null;
  // `submit it` is not about `Send me news`.
  const byVerbAlone = verb >= 0 && account.placed.length === 0 && account.named.every((i) => i === verb);
  if (
    target.kind === 'toggle' &&
    speaks &&
    byVerbAlone &&
    matcher.with(target.label).covered < 0.45 &&
    traits.transacts
  )
    return null;

  const features: Features = { target: 1, ...account.features, ...role, ...placeFeatures(target, task) };
  if (convention > 0)
    Object.assign(features, {
      conventional: convention,
      labelCovered: 1,
      verbMatched: 1,
      said: Math.max(features.said ?? 0, 1 - (features.unexplained ?? 0) - (features.contextSaid ?? 0)),
      conflict: 0,
    });
  else Object.assign(features, verbFeatures(target, account, task));
  if (clause.job?.opens && convention === 0 && account.missed.length + account.deferred.length > 0)
    features.conflict = 1;
  // Only the button for the verb leads on to a place for the values.
  if (features.verbMissed && account.deferred.some((i) => isExact(words[i] as Word)))
    features.deferring = 1 + features.verbMissed;
  // A bare number that is only one of the clause's values carries out nothing.
  if (features.verbMissed && account.deferred.length > 0 && /^\d+$/.test(target.label)) features.verbMissed = 2;
  if (!speaks && byRole) Object.assign(features, { roleOnly: role.roleNamed ? 1 : 0.7, unexplained: 0 });
  else if (!speaks && byRow) features.roleOnly = 0.4;
  if (meant) Object.assign(features, { roleOnly: 0.8, verbMatched: 1 });
  else if (target.kind === 'button' && !convention) features.otherVerb = unsaidVerb(target, task);
  // A noun such as `post` does not make `Publish` the button for `delete`.
  if (features.verbMissed === 1 && speaks && account.named.every((i) => words[i]?.generic)) features.otherVerb = 1;
  const focusing = clause.verbClass === 'focus' && target.kind === 'field';
  features.roleFits = focusing ? 1 : (FITS[clause.intent][target.kind] ?? 0);

  if (target.item.role === 'menu' && (clause.verbClass === 'act' || clause.intent === 'set')) features.roleFits = -2;
  if (
    target.item.role === 'columnheader' &&
    (verb >= 0 || !speaks || clause.intent === 'set') &&
    !role.roleNamed &&
    !words[verb]?.senses.includes('sort')
  )
    features.roleFits = -4;
  if (!speaks && !role.roleNamed && target.kind === 'button' && target.twin && !meant) features.roleFits = -1;
  // The browser's own buttons are for what their labels say, whatever the page is about.
  const beyondLabel = weights.some((weight, i) => weight >= 1 && !account.named.includes(i));
  if (features.chrome && (features.unexplained || beyondLabel)) features.chrome += beyondLabel ? 2.5 : 1;
  const ticks = /^(?:un)?(?:check|tick)$/.test(clause.verb[0]?.lower ?? '');
  // A wish is not met by a click on the words that name it, unless they are all that there is to click.
  const passive =
    target.item.role === 'heading' ||
    (target.item.role === 'cell' && task.scene.web) ||
    (target.kind === 'text' && (target.row !== null || !target.item.actions.includes('press')));
  if (passive && target.item.source !== 'ocr') {
    const wishes = clause.intent === 'set' || ticks || (verb >= 0 && !target.item.actions.includes('press'));
    features.inert = wishes ? 4 : target.row && target.item.actions.includes('press') ? 0 : 1;
  }
  if (
    target.kind !== 'toggle' &&
    (speaks || task.meaning) &&
    opposes(
      words.filter((word) => !clause.aside.includes(word)),
      target.label,
    )
  )
    features.opposite = 1;
  if (
    target.kind === 'option' &&
    clause.intent === 'set' &&
    !wantedState(target, task) &&
    termsOf(target.label).every((term) => !term.negative)
  )
    features.opposite = 1;
  const singledOut = account.placed.some((i) => !words[i]?.generic);
  if (
    target.twin &&
    !ordered &&
    !singledOut &&
    [...account.missed, ...account.deferred].some((i) => !words[i]?.generic)
  )
    features.twinUnsettled = 1;
  return { target, features, account };
}

/** Every target that has anything to do with the clause, weighed. */
export function weighTargets(task: Task): { entries: Weighed[]; picks: Weighed[] } {
  const qualifiers = liveQualifiers(task);
  const ordered = isOrdered(qualifiers);
  const entries = task.scene.targets.flatMap((target) => weigh(target, task, ordered) ?? []);
  if (task.meaning) addMeaning(entries, task, task.meaning);
  // Where a row has a button for the verb, the verb is not done by a click on the row.
  const served = new Set(
    entries
      .filter(({ target, features }) => target.kind === 'button' && features.verbMatched)
      .map(({ target }) => target.row),
  );
  for (const { target, features } of entries)
    if (
      target.row &&
      features.verbMissed &&
      (served.has(target.row) || (served.has(null) && target.kind !== 'button' && features.used))
    )
      features.verbMissed = target.kind === 'button' ? 1.5 : 1;
  const conventional = entries.some(({ features }) => features.conventional);
  const explained = ({ account }: Weighed) => account.named.length + account.placed.length;
  const exact = entries.filter(
    ({ features, target }) =>
      features.labelExact &&
      !features.inert &&
      !features.opposite &&
      !features.chrome &&
      (features.roleFits ?? 0) >= 0 &&
      (!is(target.item, 'disabled') || features.conventional),
  );
  const most = Math.max(-1, ...exact.map(explained));
  const verbatim = exact.some((entry) => entry.features.verbatim && explained(entry) === most);
  for (const entry of entries) {
    const { labelExact } = entry.features;
    if (entry.features.conventional) continue;
    if (conventional && explained(entry) <= most) entry.features.conflict = 1;
    if (explained(entry) < most + (labelExact && (entry.features.verbatim || !verbatim) ? 0 : 1))
      entry.features.outdone = 1;
  }
  return { entries, picks: applyOrder(entries, qualifiers, task) };
}
