import { is } from '../../../act/items.ts';
import { type Referent, sameLine } from '../../../execute/match/scene.ts';
import type { Item } from '../../../perceive/snapshot.ts';
import { periodOf, today } from '../../../words/dates.ts';
import { memoByObject } from '../../../words/memo.ts';
import { dayNumber, durationIn, numberIn } from '../../../words/numbers.ts';
import type { Measure, Qualifiers } from '../read/clause.ts';
import { THINGS } from '../read/lexicon.ts';
import { isExact } from '../read/words.ts';
import type { Task } from '../task.ts';
import { demandOf } from './demand.ts';
import { type Features, scoreOf } from './features.ts';
import { ACCOUNTED } from './overlap.ts';

export interface Ranked {
  target: Referent;
  features: Features;
}

/** Candidates this close to the best, in log odds, are its peers: the things that `second` or `cheapest` ranges over. */
const PEERS = 1.6;
function measureIn(item: Item, measure: Measure): number | null {
  const text = item.value ?? item.label;
  if (measure === 'date') return dayNumber(item.facts?.date?.iso);
  if (measure === 'duration') return durationIn(text);
  const priced = /[$€£¥]\s?(\d[\d,]*(?:\.\d+)?)/.exec(text)?.[1];
  const amount = item.facts?.amount?.value ?? (priced ? numberIn(priced) : null);
  return measure === 'amount' ? (amount ?? (/^free$/i.test(text) ? 0 : null)) : (amount ?? numberIn(text));
}

/** The items that describe a target: its row, else what is on its line or just before it. */
export function itemsAround(target: Referent, { scene }: Task): Item[] {
  if (target.option !== null) return [{ ...target.item, label: target.option, value: null }];
  if (target.row) return scene.rows.get(target.row) ?? [];
  const near = scene.snapshot.items.slice(Math.max(target.order - 6, 0), target.order + 6);
  const inCard = (item: Item) => target.twin && item.label !== '' && target.context[0]?.includes(item.label);
  return [
    target.item,
    ...near.filter((item) => item.role === 'text' && (inCard(item) || (target.twin && sameLine(item, target.item)))),
  ];
}

/** The number to order a target by: from the column or the text that the clause names, else the first of its sort. */
export function measureOf(target: Referent, measure: Measure, task: Task): number | null {
  const { matcher, weights } = demandOf(task.clause);
  const items = itemsAround(target, task);
  const named = (text: string) =>
    matcher.with(text).said.some((value, i) => value >= ACCOUNTED && (weights[i] ?? 0) > 0 && i > 0);
  const first = (among: Item[], as: Measure) =>
    among.map((item) => measureIn(item, as)).find((value) => value !== null) ?? null;
  // The first column says what the rows are, as in `the biggest order`, and is no measure of them.
  const byColumn = items.filter((item, i) => item.column && named(item.column) && (i > 0 || item.facts?.date));
  const byText = items.filter(
    (item, i) => named(item.label) || (named(items[i - 1]?.label ?? '') && !/\d/.test(items[i - 1]?.label ?? '')),
  );
  // The older of two people has the earlier birthday.
  const age = measure === 'date' ? items.find(({ column }) => /^age$/i.test(column ?? '')) : undefined;
  if (age) return -(numberIn(age.label) ?? 0);
  if (measure !== 'number') {
    const bare = items.filter((item) => /^[\d.,]+$/.test(item.label));
    const priced = items.filter(({ facts }) => facts?.amount?.currency);
    return (
      first(byColumn, measure) ??
      first(priced, measure) ??
      first(items, measure) ??
      (measure === 'date' ? null : first(bare, 'number'))
    );
  }
  const saysPrice = task.clause.words.some((word) => word.senses.includes('price'));
  const saysLength = task.clause.words.some((word) => word.senses.includes('duration'));
  const meant = saysPrice ? first(items, 'amount') : saysLength ? first(items, 'duration') : null;
  return (
    first(byColumn, 'date') ??
    first(byColumn, measure) ??
    meant ??
    first(byText, measure) ??
    first(items, 'amount') ??
    first(
      items.filter((item) => /^\W?\d/.test(item.label)),
      measure,
    ) ??
    first(items, measure)
  );
}

function passes(target: Referent, { test, than }: NonNullable<Qualifiers['comparison']>, task: Task): boolean {
  const period = /^[$€£¥]?\s?[\d.,]+$/.test(than) ? null : periodOf(than, task.situation);
  const date = dayNumber(test === 'more' || test === 'atMost' ? period?.last : period?.first);
  const limit = date ?? numberIn(than);
  const value = measureOf(target, date !== null ? 'date' : /^[$€£¥]/.test(than) ? 'amount' : 'number', task);
  if (value === null || limit === null) return false;
  return { more: value > limit, less: value < limit, atLeast: value >= limit, atMost: value <= limit }[test];
}

/** The qualifiers that no label on the screen claims as its own words, as `First name` and `Select all` do. */
export const liveQualifiers = memoByObject(({ clause, scene }: Task): Qualifiers => {
  const { matcher, words, verb } = demandOf(clause);
  const live = { ...clause.qualifiers };
  if (clause.verbClass !== 'enter' && clause.intent !== 'transfer') delete live.letterCase;
  for (const name of ['ordinal', 'extreme', 'all', 'comparison'] as const) {
    const at = words.indexOf(live[name]?.words[0] as (typeof words)[number]);
    if (at < 0 || (name === 'all' && live.except)) continue;
    const claims = ({ label, kind, item }: Referent) => {
      if (scene.web && item.chrome) return false;
      const overlap = matcher.with(label);
      const said = overlap.said.filter((value, i) => value >= ACCOUNTED && !words[i]?.stop).length;
      const rest = words.filter((word) => !word.stop && !word.generic).length;
      return (
        (kind !== 'text' || clause.intent === 'ask') &&
        (overlap.said[at] ?? 0) >= ACCOUNTED &&
        (said > 1 || (overlap.covered > 0.7 && rest <= 3))
      );
    };
    if (clause.job?.filler.has(words[at]?.stem ?? '') || scene.targets.some(claims)) delete live[name];
  }
  // `an editor`, `the About box`: where there is no such control, the word is not about one.
  const fits = ({ item }: Referent) =>
    live.roles?.roles.includes(item.role) && !(scene.web && item.chrome) && !is(item, 'in-closed-menu');
  if (
    live.roles &&
    !scene.targets.some(fits) &&
    !live.roles.roles.some((role) => /^(?:button|link|image|tab)$/.test(role))
  )
    delete live.roles;
  // `archive the orders from May` means each of them, where every row has the verb's button.
  const noun = clause.segments[0]?.words.at(-1);
  const plural = noun && !isExact(noun) && /[^su]s$/.test(noun.lower) && (noun.generic || THINGS.has(noun.stem));
  const perRow = ({ twin, row, kind, label }: Referent) =>
    twin && row && kind === 'button' && (matcher.with(label).said[verb] ?? 0) >= ACCOUNTED;
  if (plural && !isOrdered(live) && scene.targets.some(perRow)) live.all = { words: [] };
  return live;
});

export function isOrdered({ ordinal, extreme, comparison, all }: Qualifiers): boolean {
  return Boolean(ordinal ?? extreme ?? comparison ?? all);
}

const unitOf = ({ row, item, option }: Referent) => (option === null ? (row ?? item.id) : `${item.id} ${option}`);

function excluded(target: Referent, { except }: Qualifiers, { clause }: Task): boolean {
  const { matcher, words } = demandOf(clause);
  const said = matcher.saidBy([
    target.label,
    target.item.row?.text ?? '',
    ...(target.twin ? target.context.slice(0, 1) : []),
  ]);
  const names: boolean[][] = [[]];
  for (const word of except?.words.slice(1) ?? []) {
    if (/^(?:and|or|,)$/.test(word.lower)) names.push([]);
    else if (!word.stop && !word.generic) names.at(-1)?.push((said[words.indexOf(word)] ?? 0) >= ACCOUNTED);
  }
  return names.some((name) => name.length > 0 && name.every(Boolean));
}

/** Marks the candidates that ordinals, superlatives and `all` pick, and gives one of each pick, in order. */
export function applyOrder<T extends Ranked>(ranked: T[], qualifiers: Qualifiers, task: Task): T[] {
  if (!isOrdered(qualifiers) || ranked.length === 0) return [];
  const { ordinal, extreme, comparison } = qualifiers;
  const measurable = ranked.filter(({ target }) => !extreme || measureOf(target, extreme.measure, task) !== null);
  const scored = measurable.map((entry) => {
    // A peer is no less one for being out of view or just used.
    const { outOfView, fresh, used, focused, empty, onlyField, ...features } = entry.features;
    return { entry, score: scoreOf(features, task.weights) + (entry.target.row ? 0.5 : 0) };
  });
  const best = scored.reduce(
    (top, next) => (next.score > top.score ? next : top),
    scored[0] ?? { entry: ranked[0] as T, score: 0 },
  );
  const lead = best.entry.target;
  const peers = scored
    .filter(
      ({ entry: { target }, score }) =>
        score >= best.score - PEERS && target.kind === lead.kind && !is(target.item, 'in-closed-menu'),
    )
    .filter(({ entry: { target } }) => !lead.twin || !lead.item.row || target.twin)
    .sort((a, b) => a.entry.target.order - b.entry.target.order || b.score - a.score);
  const listed = peers.filter(({ entry }) => entry.target.item.row?.list === lead.item.row?.list);
  const byUnit = new Map<string, (typeof peers)[number]>();
  // Like controls on one line, such as a row of boxes, are each a thing to count.
  const counted =
    lead.item.row && !qualifiers.roles && new Set(listed.map(({ entry }) => entry.target.row)).size > 1
      ? listed
      : peers;
  const unit = counted === listed ? unitOf : ({ item, option }: Referent) => `${item.id} ${option}`;
  for (const peer of counted) {
    const key = unit(peer.entry.target);
    if (peer.score > (byUnit.get(key)?.score ?? -Infinity)) byUnit.set(key, peer);
  }
  let picks = [...byUnit.values()].map(({ entry }) => entry);
  picks = picks.filter(
    ({ target }) => !excluded(target, qualifiers, task) && (!comparison || passes(target, comparison, task)),
  );
  if (extreme && picks.length === 1 && (lead.item.row?.count ?? 0) > 1) (picks[0] as T).features.uncontested = 1;
  if (extreme) {
    const floor = extreme.end === 'next' ? (dayNumber(today(task.situation)) ?? 0) : -Infinity;
    const sign = extreme.end === 'max' ? -1 : 1;
    picks = picks
      .map((entry) => ({ entry, value: measureOf(entry.target, extreme.measure, task) ?? 0 }))
      .filter(({ value }) => value >= floor)
      .sort((a, b) => sign * (a.value - b.value))
      .map(({ entry }) => entry);
  }
  if (ordinal || extreme) {
    const n = ordinal?.n ?? 1;
    const count = qualifiers.count?.n;
    if (count) picks = n > 0 ? picks.slice(0, count) : picks.slice(-count);
    else picks = n > 0 ? picks.slice(n - 1, n) : picks.slice(n, n + 1 || undefined);
  }
  const units = new Set(picks.map(({ target }) => unit(target)));
  for (const { target, features } of ranked) features[units.has(unit(target)) ? 'orderHit' : 'orderMiss'] = 1;
  return picks;
}
