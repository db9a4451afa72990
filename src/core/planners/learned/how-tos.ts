/** Which how-tos a screen has, what the goal puts in their slots, and their steps as far as they can be known. */

import { isProse } from '../../act/items.ts';
import { controlName, folded } from '../../execute/match/names.ts';
import type { HowTo, HowTos, Slot } from '../../knowledge/how-to.ts';
import { type Part, readPhrase } from '../../knowledge/markup.ts';
import type { Item, Snapshot } from '../../perceive/snapshot.ts';
import { rewritePlan } from '../../plan/rewrite.ts';
import { keysOf, type Plan, type Step, type Value } from '../../plan/schema.ts';
import { cosine, type Language, meanOf, type Vector } from '../../reader/language.ts';
import type { Span, Wish } from '../../reader/reading.ts';
import { memoByText } from '../../words/memo.ts';
import type { Situation } from '../decision.ts';
import { describedBy, plainly, wordBeside } from './described.ts';
import { type Desk, note, noteUnseen, type OfferedHowTo, type Outcome, spend, unspent, withDetails } from './desk.ts';
import { shareIn } from './overlap.ts';
import { cellsFor, entryFor, isWhole, wordsFor } from './things.ts';
import { folderOf, misfits, valueFor } from './values.ts';

/** How well each part of a goal serves as a slot of each sort, as log odds. */
const SERVES: Record<'value' | 'thing' | 'place', Partial<Record<Part, number>>> = {
  value: { value: 1, from: 1, write: 1, thing: -2.5, place: -2.5, trait: -2, name: -3, over: -1, under: -1 },
  thing: { thing: 1, place: 0.5, trait: -1, value: -0.5, name: -1, nth: -1 },
  place: { place: 1, value: -0.5, thing: -0.5 },
};
const LATE: Slot['is'][] = ['item', 'words', 'cell'];
/** Turns a role's cosine with the slot's name into log odds, around the cosine at which it says nothing. */
const ROLE = { weight: 7, even: 0.3 };
/** None of the how-to's phrases gives the slot by such a part. */
const NEVER_SO = -2.8;
/** The chance that a how-to is right though it lacks a value, or has no slot for one. */
const [MISSING, LEFT] = [0.1, 0.7];
/** The word beside a span is its slot's, as in "3 columns". */
const SAID_BESIDE = 3;
const LEAST_ODDS = -2.2;
const LAST_CHECK_SECONDS = 5;
/** A dialog does not always start in the document's own folder. */
const BESIDE = /\b(?:same (?:folder|place|directory)|next to|beside|alongside)\b/i;
const FOLDER_IN_TITLE = /(?:^\*?|\(| - )([~/][^()]*?)(?:\/[^/]+\.\w{1,4}(?: - |$)|\)| - )/;

export const phraseOf = memoByText(20_000, readPhrase);

function isShown(words: string, { window, url, items }: Snapshot): boolean {
  const texts = [
    window,
    url ?? '',
    ...items.flatMap(({ label, value, chrome }) => (chrome ? [] : [label, value ?? ''])),
  ];
  return texts.some((text) => folded(text).includes(folded(words)));
}

export function howTosOn(sets: HowTos[], { snapshot, platform }: Situation): OfferedHowTo[] {
  const labels = new Set(snapshot.items.map(({ label }) => controlName(label)));
  const hasStart = ({ plan: { steps = [] } }: HowTo) => {
    const command = steps.find((step) => step.do === 'command')?.value;
    const needsText = command === undefined || steps.some(({ on }) => keysOf(on ?? '').role === 'textarea');
    if (needsText && !snapshot.items.some(isProse)) return false;
    return typeof command !== 'string' || labels.has(controlName(command.split(' > ').at(-1) ?? ''));
  };
  // A program may have a command's name in several menus.
  const withPath = (step: Step): Step => {
    const { do: action, value, on } = step;
    const isNamed = ({ role, label }: Item) => role === 'menuitem' && controlName(label) === controlName(String(value));
    const [first, other] = action === 'command' && !on ? snapshot.items.filter(isNamed) : [];
    return other && first?.groups ? { ...step, value: [...first.groups, value].join(' > ') } : step;
  };
  const placed = (howTo: HowTo) => ({ ...howTo, plan: { ...howTo.plan, steps: howTo.plan.steps?.map(withPath) } });
  return sets.flatMap(({ apps, has, shows, platform: own, howTos }) => {
    const isNamed = apps?.some((app) => folded(app) === folded(snapshot.app)) ?? true;
    const isApp = isNamed && (has === undefined || labels.has(controlName(has)));
    if (!isApp || (own ?? platform) !== platform || shows?.every((words) => !isShown(words, snapshot))) return [];
    const isOwn = Boolean(apps ?? shows);
    return howTos.flatMap((howTo) =>
      isOwn || (snapshot.url === null && hasStart(howTo))
        ? { ...(isOwn ? howTo : placed(howTo)), isOwn, isOfSite: shows !== undefined }
        : [],
    );
  });
}

/** The labels of what it presses or sets. */
export const labelsIn = ({ plan }: HowTo) =>
  (plan.steps ?? []).flatMap(({ do: action, value, on }) => {
    const named = action === 'command' ? value : on;
    return typeof named === 'string' ? (named.split(' > ').at(-1) ?? '') : [];
  });

/** Where the wishes for it lie among the senses. A switch has one centre for on, and then one for off. */
export async function centresOf({ name, say }: HowTo, { phrases, senses }: Language): Promise<Vector[]> {
  const said = say.map(phraseOf);
  const sides = [
    said.filter(({ clauses }) => clauses[0]?.is !== 'off'),
    said.filter(({ clauses }) => clauses[0]?.is === 'off'),
  ];
  return (
    phrases.centresOf(name, said[0]?.text ?? '') ??
    Promise.all(
      sides.filter((side) => side.length > 0).map(async (side) => meanOf(await senses(side.map(({ text }) => text)))),
    )
  );
}

export interface Binding {
  spans: Map<string, Span>;
  /** The slots that it needs and lacks, and the values that it has no slot for. */
  missing: string[];
  left: Span[];
  chance: number;
}

/** A copy in another format has the document's own name, unless the goal gives one. */
function usualFor({ is, form, otherwise }: Slot, { scene }: Desk): string | undefined {
  const [, stem, ending] = /([^\s/*[(]+)(\.[a-z]{2,4})\b/.exec(scene.snapshot.window) ?? [];
  return otherwise ?? (is === 'file' && form && stem && ending !== form && !scene.web ? stem + form : undefined);
}

export async function bind(howTo: HowTo, wish: Wish, desk: Desk): Promise<Binding> {
  const slots = Object.entries(howTo.slots ?? {}).filter(([, { is }]) => is !== 'switch');
  const senses = await desk.language.senses(slots.map(([name]) => name));
  const spans = unspent(desk, withDetails(desk, wish));
  const marked = howTo.say.flatMap((line) => phraseOf(line).spans);
  const pairs = slots.flatMap(([name, slot], at) =>
    spans.flatMap((span) => {
      const usual = SERVES[slot.is === 'folder' ? 'place' : LATE.includes(slot.is) ? 'thing' : 'value'][span.is];
      const own = marked.filter(({ label }) => label === name);
      const isOdd = own.length > 0 && !/^(?:value|from|write)$/.test(span.is);
      const serves = own.some(({ is }) => is === span.is) ? 1 : usual && usual + Number(isOdd) * NEVER_SO;
      const isRead = span.is === 'from' || span.is === 'write';
      if (serves === undefined || (!isRead && valueFor(span.text, slot, desk.situation) === undefined)) return [];
      if (!isRead && misfits(span.text, name)) return [];
      if (span.is === 'value' && LATE.includes(slot.is) && !isShown(span.text, desk.scene.snapshot)) return [];
      if (slot.is === 'cell' && !cellsFor(describedBy(span, wish, desk), desk.scene)) return [];
      if (span.is !== 'value' && isWhole(span.text, desk.scene) && slot.is === 'words') return [];
      const isTyped = /^(?:number|date|time|folder)$/.test(slot.is);
      const role = span.role.length > 0 ? ROLE.weight * (cosine(span.role, senses[at]) - ROLE.even) : 0;
      const isNeeded = !slot.optional && slot.otherwise === undefined;
      const beside = span.is === 'value' ? wordBeside(span, desk) : describedBy(span, wish, desk).after;
      const said = SAID_BESIDE * shareIn(beside, name);
      return { name, span, odds: serves + said + role + Number(isTyped) + (isNeeded ? 1.5 : -0.5) };
    }),
  );
  const bound = new Map<string, Span>();
  let chance = 1;
  for (const { name, span, odds } of pairs.sort((a, b) => b.odds - a.odds)) {
    if (odds < LEAST_ODDS || bound.has(name) || [...bound.values()].includes(span)) continue;
    bound.set(name, span);
    chance /= 1 + Math.exp(-odds - 2);
  }
  const lacks = ([name, slot]: (typeof slots)[number]) =>
    !bound.has(name) &&
    !slot.optional &&
    usualFor(slot, desk) === undefined &&
    !(LATE.includes(slot.is) && desk.agenda.subject);
  const told = [howTo.name, JSON.stringify(howTo.plan)].join(' ');
  const isLeft = (span: Span) =>
    /^(?:value|thing|place)$/.test(span.is) &&
    !span.lent &&
    ![...bound.values()].includes(span) &&
    ((span.is === 'place' && folderOf(span.text) !== undefined) ||
      (shareIn(span.text, told) < 1 && !isWhole(span.text, desk.scene)));
  return {
    spans: bound,
    missing: slots.filter(lacks).map(([name]) => name),
    left: unspent(desk, wish.spans).filter(isLeft),
    chance,
  };
}

export function slotsIn(plan: Plan): string[] {
  const names: string[] = [];
  rewritePlan(plan, (value) => {
    if (typeof value !== 'string') names.push(value.from);
    return value;
  });
  return names;
}

/** Its steps with the slots' values, less what uses a slot that is `absent`. The plan's checks go with the last step. */
export function filledIn({ plan }: HowTo, values: Map<string, Value>, absent: string[] = []): Plan {
  const isFilled = (part: Plan) => !slotsIn(part).some((name) => absent.includes(name));
  const checks = (all: Plan['expect'] = []) => all.filter((check) => isFilled({ expect: [check] }));
  const checked = ({ expect, ...step }: Step, more: Plan['expect'] = []): Step => {
    const own = [...checks(expect), ...more];
    return own.length > 0 ? { ...step, expect: own } : step;
  };
  const used = (plan.steps ?? []).filter(({ expect: _, ...step }) => isFilled({ steps: [step] }));
  const ends = checks(plan.expect);
  // The checks of a step that is skipped are skipped with it.
  if (used.at(-1)?.if && ends.length > 0) used.push({ do: 'wait', seconds: LAST_CHECK_SECONDS });
  const steps = used.map((step, at) => checked(step, at === used.length - 1 ? ends : []));
  return rewritePlan({ steps, answer: plan.answer }, (value) =>
    typeof value === 'string' ? value : (values.get(value.from) ?? value),
  );
}

export const examplePlan = (howTo: HowTo): Plan =>
  filledIn(howTo, new Map(Object.entries(howTo.slots ?? {}).map(([name, { example }]) => [name, example])));

/** What a span stands for in a step. */
export function spanValue(span: Span, { agenda }: Desk): Value {
  const from = agenda.read[span.start];
  return from ? { from } : span.is === 'write' ? { write: span.text } : span.text;
}

export function begin(howTo: HowTo, binding: Binding, isOn: boolean, wish: Wish, desk: Desk): void {
  const { agenda, situation } = desk;
  const [values, absent] = [new Map<string, Value>(), [] as string[]];
  for (const [name, slot] of Object.entries(howTo.slots ?? {})) {
    const span = binding.spans.get(name);
    const given = span && spanValue(span, desk);
    const text = span?.text ?? (slot.optional || slot.otherwise !== undefined ? undefined : agenda.subject);
    const beside =
      slot.is === 'folder' && BESIDE.test(wish.around)
        ? FOLDER_IN_TITLE.exec(desk.scene.snapshot.window)?.[1]
        : undefined;
    const usual = beside ?? (slot.optional ? slot.otherwise : usualFor(slot, desk));
    if (slot.is === 'switch') values.set(name, isOn ? 'on' : 'off');
    else if (typeof given === 'object') values.set(name, given);
    else if (text !== undefined && LATE.includes(slot.is)) agenda.late[name] = { is: slot.is, span: span?.start, text };
    else if (given !== undefined) values.set(name, valueFor(given, slot, situation) ?? given);
    else if (usual !== undefined) values.set(name, usual);
    else absent.push(name);
  }
  const { steps = [], answer } = filledIn(howTo, values, absent);
  const named = [...binding.spans].find(([name]) => /name|title/i.test(name) && typeof values.get(name) === 'string');
  note(desk, 'howTos');
  Object.assign(agenda, { begun: true, knowing: true, queue: steps, answer: answer ?? agenda.answer });
  agenda.sets ||= steps.some((step) => step.do === 'set');
  const last = steps.findLast((step) => step.do !== 'wait');
  agenda.isKept =
    last?.do === 'press' &&
    (desk.scene.web || !desk.scene.snapshot.items.some(({ label }) => /^(?:save|write)\b/i.test(label)));
  if (Object.values(agenda.late).some(({ span }) => span !== undefined)) agenda.subject = undefined;
  if (named) agenda.subject = values.get(named[0]) as string;
  agenda.chance *=
    binding.chance * MISSING ** binding.missing.length * LEFT ** binding.left.filter(({ is }) => is === 'value').length;
  spend(
    desk,
    ...binding.spans.values(),
    ...wish.spans.filter(
      (span) => /^(?:value|thing|place)$/.test(span.is) && !span.lent && !binding.left.includes(span),
    ),
  );
}

async function lateValue(name: string, wish: Wish, desk: Desk): Promise<{ values: string[]; p: number } | undefined> {
  const { scene, language, agenda, reading } = desk;
  const { is, text, span: start } = agenda.late[name] as (typeof agenda.late)[string];
  const span = reading.wishes.flatMap(({ spans }) => spans).find((one) => one.start === start);
  // What an earlier step made has just that name, and may not be there yet.
  if (is === 'item' && (start === undefined || (!span && text === agenda.subject))) return { values: [text], p: 1 };
  const thing = span ? describedBy(span, wish, desk) : plainly(text);
  const column = wish.spans.find((one) => one.is === 'name')?.text;
  const found =
    is === 'cell'
      ? cellsFor(thing, scene, column)
      : await (is === 'words' ? wordsFor : entryFor)(thing, scene, language);
  if (!found || found.is === 'everything' || found.is === 'rows') return undefined;
  if (found.is === 'entry') return { values: found.names ?? [found.name], p: found.p };
  return { values: [found.is === 'cells' ? found.cell : found.on.text], p: found.p };
}

/** The queue's steps up to the next that needs a look at the screen, or that `pauses` before. */
export async function proceed(wish: Wish, desk: Desk, pauses: (step: Step) => boolean): Promise<Outcome> {
  const { agenda } = desk;
  const lateIn = (step: Step) => slotsIn({ steps: [step] }).filter((name) => name in agenda.late);
  for (const name of new Set(agenda.queue.slice(0, 1).flatMap(lateIn))) {
    // What is not in sight is left to the executor, which scrolls and searches for the user's own words.
    const found = await lateValue(name, wish, desk);
    const { values, p } = found ?? { values: [agenda.late[name]?.text ?? ''], p: 0.9 };
    if (!found && agenda.late[name]?.span !== undefined) noteUnseen(desk);
    // Several things have the rest of it in turn.
    const turns = values.map((value) =>
      rewritePlan({ steps: agenda.queue, answer: agenda.answer }, (one) =>
        typeof one !== 'string' && one.from === name ? value : one,
      ),
    );
    if (values.length > 1) agenda.isOfThisScreen = true;
    delete agenda.late[name];
    Object.assign(agenda, {
      queue: turns.flatMap(({ steps = [] }) => steps),
      answer: turns[0]?.answer,
      chance: agenda.chance * p,
      // After a copy, "it" may be either of the two.
      subject: /^(?:copy|duplicate)\b/i.test(agenda.told.at(-1) ?? '') ? undefined : (agenda.subject ?? values[0]),
    });
  }
  const end = agenda.queue.findIndex((step, at) => at > 0 && (lateIn(step).length > 0 || pauses(step)));
  return { steps: agenda.queue.splice(0, end < 0 ? Infinity : end) };
}
