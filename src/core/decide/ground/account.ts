import { memoByObject } from '../memo.ts';
import type { Qualifiers } from '../read/clause.ts';
import { termsOf } from '../read/terms.ts';
import { isExact } from '../read/words.ts';
import type { Task } from '../task.ts';
import { momentOf } from './calendar.ts';
import { demandOf } from './demand.ts';
import type { Features } from './features.ts';
import { itemsAround } from './order.ts';
import { ACCOUNTED } from './overlap.ts';
import { has, inDialog, inView, type Target } from './scene.ts';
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

/** For each word, whether the window, its headings or its prose say it; and whether some row does. */
const surroundings = memoByObject((task: Task) => {
  const { matcher } = demandOf(task.clause);
  const { snapshot, targets } = task.scene;
  const loose = targets.filter(
    ({ kind, row, item }) => !row && !item.chrome && (kind === 'text' || kind === 'field') && inView(item),
  );
  const listed = targets.filter(
    ({ kind, row, item }) =>
      (row !== null || kind === 'row') && !(task.scene.web && item.chrome) && !has(item, 'in-closed-menu'),
  );
  const titles = [
    ...windowWords(snapshot.app, snapshot.window),
    ...loose.filter(({ item }) => item.role === 'heading').map(({ label }) => label),
  ];
  return {
    titled: matcher.saidBy(titles),
    prose: matcher.saidBy(
      loose.flatMap(({ label, item }) => (item.role === 'textarea' ? [label] : [label, item.value ?? ''])),
    ),
    inRows: matcher.saidBy(listed.map(({ label }) => label)),
  };
});

/** Dates are compared as dates, so that `tomorrow` finds `Dec 26`. */
function datedIn(target: Target, task: Task, text: string): boolean {
  const wanted = momentOf(text, task.situation);
  const yearless = !/\d{4}/.test(text) && /\d/.test(text);
  const ahead = momentOf(text, task.situation, true)?.date;
  return itemsAround(target, task).some(({ facts, label }) => {
    if (wanted?.time && /\d(?::\d\d|\s?[ap]m)/i.test(label))
      return momentOf(label, task.situation)?.time === wanted.time;
    const day = facts?.date?.iso.slice(0, 10);
    return Boolean(
      day && wanted?.date && (yearless ? day.slice(5) === wanted.date.slice(5) : day === wanted.date || day === ahead),
    );
  });
}

/** `only` limits the words that have to be accounted for; the rest may help but cannot count against it. */
export function accountFor(target: Target, task: Task, only?: (i: number) => boolean): Account {
  const { words, weights, matcher, deferrable, verb } = demandOf(task.clause);
  const { titled, prose, inRows } = surroundings(task);
  const label = matcher.with(target.label);
  const hinted = matcher.saidBy(target.hints);
  const context = matcher.saidBy(target.context);
  const account: Account = { features: {}, named: [], placed: [], missed: [], deferred: [] };
  let [total, said, contextSaid, unexplained, helped] = [0, 0, 0, 0, 0];
  const missedNames = new Set<unknown>();
  for (const [i, word] of words.entries()) {
    const weight = weights[i] as number;
    const own = Math.max(label.said[i] as number, HINT * (hinted[i] as number));
    let around = context[i] as number;
    if (weight === 0) {
      if (!word.stop && own < ACCOUNTED && around >= ACCOUNTED && task.clause.aside.includes(word)) helped = 0.4;
      continue;
    }
    if (word.literal?.kind === 'date' || word.literal?.kind === 'time') {
      if (own < ACCOUNTED && datedIn(target, task, word.literal.text)) around = 1;
    }
    // Every row of a list shows the list's verbs, and a heading is no button.
    if (
      i === verb &&
      target.kind !== 'option' &&
      !matcher.saidBy([...(target.item.groups ?? []), target.item.column ?? ''])[i]
    )
      around = 0;
    const optional = task.standing.spent.has(word.at) || (only !== undefined && !only(i));
    if (own >= ACCOUNTED) {
      account.named.push(i);
      said += weight * own;
    } else if (around >= ACCOUNTED) {
      account.placed.push(i);
      contextSaid += weight * around;
    } else if (optional) continue;
    else if (deferrable[i]) {
      account.deferred.push(i);
      continue;
    } else {
      const listed = (inRows[i] as number) >= ACCOUNTED && !word.generic && i !== verb;
      const general =
        (titled[i] as number) >= ACCOUNTED ||
        (!listed && !target.twin && (prose[i] as number) >= ACCOUNTED && i !== verb);
      if (general && i !== verb && !(listed && target.twin)) {
        total += weight * (1 - AMBIENT);
        continue;
      }
      account.missed.push(i);
      unexplained += weight;
      if (isExact(word)) missedNames.add(word.literal ?? word);
      if (listed) account.features.rivalRow = 1;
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
  if (missedNames.size > 0) features.nameMissed = Math.min(missedNames.size, 2);
  const missesContent = account.missed.some((i) => (weights[i] as number) >= 1 && i !== verb);
  if (missesContent && label.any && label.covered < 0.7 && termsOf(target.label).length > 1) features.conflict = 1;
  return account;
}

/** Features of where and how a target stands, whatever the clause says. */
export function standingFeatures({ item }: Target, task: Task): Features {
  const { scene, situation, ledger } = task;
  const last = situation.history.at(-1);
  const features: Features = {};
  if (has(item, 'disabled')) features.disabled = 1;
  if (!inView(item)) features.outOfView = 1;
  if (scene.web && item.chrome) features.chrome = has(item, 'in-closed-menu') ? 1.5 : 1;
  if (scene.dialog !== null) features[inDialog(item, scene) ? 'inDialog' : 'behindDialog'] = 1;
  const inDraft = item.form !== undefined && ledger.draft.some(({ form }) => form === item.form);
  if (inDraft || (inView(item) && ledger.appeared.has(item.id))) features.fresh = 1;
  if (last?.choice.move.item?.id === item.id) features.used = 1;
  return features;
}

export function roleFeatures({ item, kind, option }: Target, { roles }: Qualifiers): Features {
  if (!roles) return {};
  if (roles.roles.includes(item.role) || (option !== null && roles.roles.includes('option'))) return { roleNamed: 1 };
  // People call anything that can be clicked a button or a link, and any row of choices a list or a menu.
  const loosely = roles.roles.some((role) => /^(?:button|link|tab|menu|listbox|image)$/.test(role));
  return { roleClash: loosely && kind !== 'field' ? 0.3 : 1 };
}
