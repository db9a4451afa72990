import { inView, is } from '../../../act/items.ts';
import { inDialog, type Referent } from '../../../execute/match/scene.ts';
import { momentOf, periodOf } from '../../../words/dates.ts';
import { memoByObject } from '../../../words/memo.ts';
import { type Term, termsOf } from '../../../words/terms.ts';
import type { Clause, Qualifiers } from '../read/clause.ts';
import { THINGS } from '../read/lexicon.ts';
import { isExact, type Word } from '../read/words.ts';
import type { Task } from '../task.ts';
import { demandOf } from './demand.ts';
import type { Features } from './features.ts';
import { itemsAround, liveQualifiers } from './order.ts';
import { ACCOUNTED, likeness } from './overlap.ts';
import { windowWords } from './windows.ts';

/** How far a target accounts for a clause's words. Lists hold indices into the clause's demand. */
export interface Account {
  features: Features;
  /** Accounted for by its own label or hints. */
  named: number[];
  /** Accounted for by what it stands in. */
  placed: number[];
  missed: number[];
  /** Left for a later screen. */
  deferred: number[];
}

/** A tooltip or an icon's file name is a little less sure than a label. */
const HINT = 0.9;
/** What is said of the whole screen fits every item, and so speaks for none. */
const AMBIENT = 0.6;
/** A hint of more terms than this describes the item, and only its very words count. */
const LONGEST_NAME = 4;
const DESCRIPTION = 0.65;

const formsOf = (word: Word, text: string) => termsOf(text).filter(({ stem }) => stem === word.stem);

/** `Paid` does not account for `unpaid`, though they share a stem. A row that is silent on it may. */
function rowSays(word: Word, { context }: Referent, around: number, implicit: boolean): number {
  if (around === 0 && !implicit) return 0;
  const forms = formsOf(word, context[0] ?? '');
  if (forms.length === 0) return implicit ? 1 : around;
  return forms.some(({ reversed }) => reversed === word.reversed) ? around : 0;
}

/** For each word, whether the window, its headings or its prose say it; and whether some row does. */
const surroundings = memoByObject((task: Task) => {
  const { matcher, words, weights } = demandOf(task.clause);
  const { snapshot, targets } = task.scene;
  const loose = targets.filter(
    ({ kind, row, item }) => !row && !item.chrome && (kind === 'text' || kind === 'field') && inView(item),
  );
  const listed = targets.filter(
    ({ kind, row, item }) =>
      (row !== null || kind === 'row') && !(task.scene.web && item.chrome) && !is(item, 'in-closed-menu'),
  );
  const titles = [
    ...windowWords(snapshot.app, snapshot.window),
    ...loose.filter(({ item }) => item.role === 'heading').map(({ label }) => label),
    ...targets.filter(({ item }) => item.role === 'columnheader').map(({ label }) => label),
  ];
  const live = new Set(Object.values(liveQualifiers(task)).flatMap((qualifier) => qualifier.words));
  const claimed = Object.values(task.clause.qualifiers)
    .flatMap((qualifier) => qualifier.words)
    .filter((word) => !live.has(word) && !word.stop && !task.clause.job?.filler.has(word.stem));
  const labelled =
    claimed.length > 0
      ? matcher.saidBy(targets.filter(({ item }) => !(task.scene.web && item.chrome)).map(({ label }) => label))
      : [];
  return {
    /** A qualifier that turns out to be a label's own word has to be accounted for like any other. */
    weights: words.map((word, i) => (claimed.includes(word) ? (labelled[i] ?? 0) : (weights[i] ?? 0))),
    titled: matcher.saidBy(titles),
    prose: matcher.saidBy(
      loose.flatMap(({ label, item }) => (item.role === 'textarea' ? [label] : [label, item.value ?? ''])),
    ),
    inRows: matcher.saidBy(listed.map(({ label }) => label)),
    /** A word such as `unpaid`, where rows only ever say `Paid`. */
    implicit: words.map((word) => {
      const forms = word.reversed
        ? listed.filter(({ kind }) => kind !== 'button').flatMap(({ label }) => formsOf(word, label))
        : [];
      return forms.length > 0 && forms.every(({ reversed }) => !reversed);
    }),
  };
});

/** Dates are compared as dates, so that `tomorrow` finds `Dec 26`. */
function datedIn(target: Referent, task: Task, text: string): boolean {
  const wanted = momentOf(text, task.situation);
  const yearless = !/\d{4}/.test(text) && /\d/.test(text);
  const ahead = momentOf(text, task.situation, true)?.date;
  const period = periodOf(text, task.situation);
  return itemsAround(target, task).some(({ facts, label }) => {
    if (wanted?.time && /\d(?::\d\d|\s?[ap]m)/i.test(label))
      return momentOf(label, task.situation)?.time === wanted.time;
    const day = facts?.date?.iso.slice(0, 10);
    if (day && period && period.first !== period.last)
      return /^\p{L}+$/u.test(text)
        ? day.slice(5, 7) === period.first.slice(5, 7)
        : day >= period.first && day <= period.last;
    return Boolean(
      day && wanted?.date && (yearless ? day.slice(5) === wanted.date.slice(5) : day === wanted.date || day === ahead),
    );
  });
}

/** Words that say what sort of thing is meant, such as `track` or `the Borealis contract`, which no screen need repeat. */
function namesSort(words: Word[], i: number, accounted: (at: number) => boolean, { qualifiers }: Clause): boolean {
  const [before, word, after] = [words[i - 1], words[i] as Word, words[i + 1]];
  if (isExact(word)) return false;
  const measures = qualifiers.extreme && word.senses.some((sense) => sense === 'price' || sense === 'duration');
  const heads = before !== undefined && !before.stop && accounted(i - 1) && (!after || after.stop);
  return THINGS.has(word.stem) || Boolean(measures) || (heads && isExact(before));
}

/**
 * Whether the screen has another word in the very place of one that it leaves unexplained: `Fountain pen` for
 * `ballpoint pen`, `Departure date` for `return date`. That is a different thing with a like name.
 */
export function isNearMiss(words: readonly Word[], i: number, texts: string[], verb = -1): boolean {
  const unsaid = (term: Term | undefined) =>
    term !== undefined && !term.stop && !words.some((word) => likeness(word, term) > 0);
  return [1, -1].some((side) => {
    const anchor = words[i + side];
    if (!anchor || anchor.stop || i + side === verb || anchor.at !== (words[i]?.at ?? 0) + side) return false;
    return texts
      .flatMap((text) => text.split(' | '))
      .map(termsOf)
      .some((terms) => terms.some((term, k) => term.stem === anchor.stem && unsaid(terms[k - side])));
  });
}

function followsOn({ ledger, index }: Task): boolean {
  const previous = ledger.byClause[index - 1];
  return Boolean(previous?.acted || previous?.filled);
}

/** `only` limits the words that have to be accounted for; the rest may help but cannot count against it. */
export function accountFor(target: Referent, task: Task, only?: (i: number) => boolean): Account {
  const { words, matcher, deferrable, assigned, dictated, verb } = demandOf(task.clause);
  const { titled, prose, inRows, weights, implicit } = surroundings(task);
  const label = matcher.with(target.label);
  const hinted = matcher.saidBy(target.hints.filter((hint) => termsOf(hint).length <= LONGEST_NAME));
  const described = matcher.saidBy(target.hints);
  const context = matcher.saidBy(target.context);
  const ownAt = (i: number) => Math.max(label.said[i] ?? 0, HINT * (hinted[i] ?? 0), DESCRIPTION * (described[i] ?? 0));
  const accounted = (i: number) => i !== verb && Math.max(ownAt(i), context[i] ?? 0) >= ACCOUNTED;
  const account: Account = { features: {}, named: [], placed: [], missed: [], deferred: [] };
  const sets = target.kind === 'toggle' || target.kind === 'option';
  let [total, said, contextSaid, unexplained, helped] = [0, 0, 0, 0, 0];
  const missedNames = new Set<unknown>();
  for (const [i, word] of words.entries()) {
    const weight = weights[i] as number;
    if (dictated[i] && weight > 0) {
      account.deferred.push(i);
      continue;
    }
    const own = ownAt(i);
    let around = context[i] as number;
    if (target.row && i !== verb) around = rowSays(word, target, around, implicit[i] as boolean);
    if (weight === 0) {
      if (!word.stop && own < ACCOUNTED && around >= ACCOUNTED && task.clause.aside.includes(word)) helped = 0.4;
      continue;
    }
    if (word.literal?.kind === 'date' || word.literal?.kind === 'time') {
      if (own < ACCOUNTED && datedIn(target, task, word.literal.text)) around = 1;
    }
    // Every row of a list shows the list's verbs, and a heading is no button. A menu or a column can be the verb.
    if (i === verb && target.kind !== 'option') {
      const above =
        sets || target.item.role === 'menuitem' ? [...(target.item.groups ?? []), target.item.column ?? ''] : [];
      around = matcher.saidBy(above)[i] ?? 0;
    }
    const listed = (inRows[i] as number) >= ACCOUNTED && !word.generic && i !== verb;
    const idle =
      task.clause.overheard.includes(word) &&
      !(target.row && listed) &&
      (!word.proper || word.literal !== null || task.clause.intent === 'transfer');
    // A menu or a page that has just opened for the thing need not name it again.
    const carried = task.clause.borrowed.includes(word) && !target.row && !target.twin && followsOn(task);
    const optional = idle || carried || task.soFar.spent.has(word.at) || (only !== undefined && !only(i));
    if (own >= ACCOUNTED) {
      account.named.push(i);
      said += weight * own;
    } else if (around >= ACCOUNTED) {
      account.placed.push(i);
      contextSaid += weight * around;
    } else if (optional) continue;
    // Nothing comes after a toggle, and a word that another row shows is about that row.
    else if (
      deferrable[i] &&
      !(
        target.twin &&
        !assigned[i] &&
        (listed || (target.row && isNearMiss(words, i, target.context.slice(0, 1), verb)))
      ) &&
      !(sets && !word.generic && !THINGS.has(word.stem))
    ) {
      account.deferred.push(i);
      continue;
    } else {
      const sort = namesSort(words, i, accounted, task.clause);
      const general =
        ((titled[i] as number) >= ACCOUNTED && !(task.clause.intent === 'ask' && listed)) ||
        (sort && (!listed || THINGS.has(word.stem))) ||
        (!listed && !target.twin && task.clause.intent !== 'ask' && (prose[i] as number) >= ACCOUNTED);
      if (general && i !== verb && !(listed && target.twin && !sort)) {
        total += weight * (sort ? 0.15 : 1 - AMBIENT);
        continue;
      }
      account.missed.push(i);
      unexplained += weight;
      if (isExact(word)) missedNames.add(word.literal ?? word);
      if (listed) account.features.rivalRow = 1;
      const nearby = [target.label, ...target.context.slice(0, target.row || target.twin ? 1 : 0)];
      if (!word.generic && i !== verb && isNearMiss(words, i, nearby, verb))
        account.features[target.row || target.twin ? 'nearThing' : 'nearLabel'] = 1;
      else if (!word.generic && i !== verb && accounted(i + 1) && !words[i + 1]?.stop) account.features.narrower = 1;
    }
    total += weight;
  }
  const { features } = account;
  const hintCovered = Math.max(0, ...target.hints.map((hint) => matcher.with(hint).covered));
  // An icon's class has many words besides its name.
  const iconNamed = target.label === '' && account.named.length > 0 ? 0.7 : 0;
  features.labelCovered = Math.max(label.covered, HINT * hintCovered, iconNamed);
  if (label.exact || (target.label === '' && target.hints.some((hint) => matcher.with(hint).exact)))
    features.labelExact = 1;
  if (label.exact && task.clause.values.some(({ text, form }) => form !== 'tail' && text === target.label.trim()))
    features.verbatim = 1;
  if (total > 0)
    Object.assign(features, {
      said: said / total,
      contextSaid: contextSaid / total + helped,
      unexplained: unexplained / total,
    });
  else if (helped) features.contextSaid = helped;
  // A label may be all small words or signs: `About`, `+`.
  if (account.named.length === 0 && task.clause.qualifiers.except)
    Object.assign(features, { labelCovered: 0, labelExact: 0, verbatim: 0 });
  else if (label.exact && account.named.length === 0 && total < 0.5)
    Object.assign(features, { said: 1, unexplained: 0 });
  if (account.deferred.some((i) => !words[i]?.generic)) features.deferring = 1 - features.labelCovered;
  if (missedNames.size > 0) features.nameMissed = Math.min(missedNames.size, 2);
  const missesContent = [...account.missed, ...account.deferred.filter((i) => assigned[i])].some(
    (i) => (weights[i] as number) >= 1 && i !== verb,
  );
  if (missesContent && label.any && label.covered < 0.7 && termsOf(target.label).length > 1) features.conflict = 1;
  // `the gym note is old, delete it` is not about `Delete account`.
  const overheard = words.flatMap((word, i) => (task.clause.overheard.includes(word) && weights[i] ? [i] : []));
  if (overheard.length > 0 && !overheard.some(accounted) && label.covered < 0.7) features.conflict = 1;
  return account;
}

/** Features of where and how a target stands, whatever the clause says. */
export function placeFeatures({ item }: Referent, task: Task): Features {
  const { scene, situation, ledger } = task;
  const last = situation.history.at(-1);
  const features: Features = {};
  if (is(item, 'disabled')) features.disabled = 1;
  if (!inView(item)) features.outOfView = 1;
  if (scene.web && item.chrome) features.chrome = is(item, 'in-closed-menu') ? 1.5 : 1;
  if (scene.dialog !== null) features[inDialog(item, scene) ? 'inDialog' : 'behindDialog'] = 1;
  const inDraft = item.form !== undefined && ledger.uncommitted.some(({ form }) => form === item.form);
  if (inDraft || (inView(item) && ledger.appeared.has(item.id))) features.fresh = 1;
  if (last?.choice.move.item?.id === item.id) features.used = 1;
  return features;
}

export function roleFeatures({ item, kind, option }: Referent, { roles }: Qualifiers): Features {
  if (!roles) return {};
  if (roles.roles.includes(item.role) || (option !== null && roles.roles.includes('option'))) return { roleNamed: 1 };
  // People call anything that can be clicked a button or a link, and any row of choices a list or a menu.
  const loosely = roles.roles.some((role) => /^(?:button|link|tab|menu|listbox|image)$/.test(role));
  return { roleClash: loosely && kind !== 'field' ? 0.3 : 1 };
}
