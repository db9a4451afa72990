/** A wish whose command has been given: what it brought up is filled in and confirmed, and what was left unused is told. */

import { is } from '../../act/items.ts';
import { isWaiting } from '../../execute/dialogs.ts';
import type { Referent } from '../../execute/match/scene.ts';
import { keysOf, type Step } from '../../plan/schema.ts';
import { putAs, type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { termsOf } from '../../words/terms.ts';
import { take } from './act.ts';
import { cellSteps } from './cells.ts';
import { choosing } from './chooser.ts';
import { plainly } from './described.ts';
import { attempts, type Desk, isDetail, note, notUsed, ON, type Outcome, spend, unspent, valuesLeft } from './desk.ts';
import { naming } from './folders.ts';
import { confirm, fill, isConfirming, isFileDialog, PLAINLY_PLACED, scopeOf } from './form.ts';
import { proceed } from './how-tos.ts';
import { shareIn } from './overlap.ts';
import { type Understood, understand, wordingOf } from './ranker.ts';
import { referenceTo } from './reference.ts';
import { entryFor, isSheet, isWhole } from './things.ts';
import { endingOf, folderOf } from './values.ts';
import { LIKELY, PLAINLY_MEANT, POSSIBLE, waysFor } from './ways.ts';
import { saves } from './winding-up.ts';
import { beginning } from './writing.ts';

/** The chance that a value in an aside, which nothing used, was not meant to be. */
const IN_PASSING = 0.5;
const MOST_WAITS = 8;

export function nextWish(wish: Wish, desk: Desk): Outcome {
  const { agenda, scene, reading, foreseeing } = desk;
  const isTelling = ({ text, lent }: Span) =>
    !lent && (folderOf(text) || !isWhole(text, scene)) && !/\b(?:same|here|original)\b/i.test(text);
  const left = [...valuesLeft(wish, desk), ...unspent(desk, spansOf(wish, 'place', 'app')).filter(isTelling)].filter(
    ({ text }) => shareIn(text, agenda.told.join(' ')) < 1 && !(endingOf(text) && scene.snapshot.window.includes(text)),
  );
  // Plain words, such as "dark colours", may only have said which command is meant.
  const isExact = ({ text, start }: Span) =>
    folderOf(text) || /[\p{Lu}\d.@/]/u.test(text) || /["'“‘:] ?$/.test(reading.goal.slice(0, start));
  const mayBeTaken =
    agenda.form && (!agenda.form.isUnlikely || left.every(({ text }) => endingOf(text) || folderOf(text)));
  if (foreseeing && mayBeTaken) agenda.deferred.push(...left.map(({ start, end }) => [start, end]));
  else
    for (const span of [...left, ...unspent(desk, spansOf(wish, 'value')).filter((one) => one.lent && isExact(one))])
      note(desk, isExact(span) ? 'unused' : 'loose');
  if (!foreseeing) {
    agenda.chance *= IN_PASSING ** unspent(desk, spansOf(wish, 'value')).filter(({ lent }) => lent).length;
    agenda.doubts.push(...left.filter(isExact).map(({ text }) => notUsed(text)));
    if (agenda.form) agenda.form.hasLeft = left.some((span) => span.is === 'value' && isExact(span));
  }
  Object.assign(agenda, {
    at: agenda.at + 1,
    begun: false,
    spans: undefined,
    late: {},
    tried: agenda.form ? agenda.tried.filter((id) => desk.scene.ids.has(id)) : [],
  });
  return ON;
}

/** Confirms what is open, one step at a time. */
export function closing(desk: Desk): Outcome {
  const step = desk.foreseeing ? undefined : confirm(desk);
  if (step) return { steps: [step] };
  const { agenda, scene } = desk;
  // A dialog may take a moment to go once it has been confirmed, and another may then come.
  const lingers = !desk.foreseeing && agenda.form?.pressed.length && isWaiting(scene);
  const waits = agenda.tried.filter((one) => one === 'lingered').length;
  if (lingers && waits < MOST_WAITS) {
    agenda.tried.push('lingered');
    return { steps: [{ do: 'wait', seconds: 1 }] };
  }
  agenda.form = undefined;
  return ON;
}

/** A file's name that the wish's own command had no use for is what its result is to be saved as. */
async function savingAs(wish: Wish, desk: Desk): Promise<Outcome | undefined> {
  const isGiven = ({ start }: Span) =>
    /(?:\b(?:as|called|named?|call it|me)|,) ["'“‘]?$/i.test(desk.reading.goal.slice(0, start));
  const name = unspent(desk, spansOf(wish, 'value')).find((span) => endingOf(span.text) && isGiven(span));
  if (!name || desk.foreseeing || desk.scene.dialog !== null || !attempts(desk, 'save as')) return undefined;
  const text = `save it as ${name.text}`;
  const spans = unspent(desk, spansOf(wish, 'value', 'place'));
  const understood = await understand({ ...putAs(wish, text), kind: 'do', spans }, desk.language);
  const way = (await waysFor(understood, desk)).find(({ label }) => /^(?:save|export)\b/i.test(label));
  desk.agenda.form = undefined;
  return way && way.p >= POSSIBLE ? take(way, {}, understood, desk) : undefined;
}

/** A choice in the dialog that came up which the wish, or one of its details, asks for in its own words. */
async function choiceMeant(wish: Wish, desk: Desk): Promise<Step[]> {
  const scope = desk.scene.dialog === null || !desk.agenda.form ? [] : scopeOf(desk);
  const isChoice = ({ item, kind }: Referent) => (item.role === 'radio' || kind === 'toggle') && !is(item, 'disabled');
  const choices = isFileDialog(scope) ? [] : scope.filter(isChoice);
  const radios = choices.filter(({ item }) => item.role === 'radio');
  const opener = `${desk.agenda.form?.opener} ${desk.scene.dialog}`;
  for (const text of choices.length > 0
    ? [wish.text, ...wish.text.split(', ').slice(1), ...(wish.details ?? [])]
    : []) {
    if (!attempts(desk, `choice ${text}`)) continue;
    const own = putAs(wish, text);
    const [way] = await waysFor(await understand(own, desk.language), desk, radios);
    const isSaid = ({ label }: Referent) =>
      shareIn(label, wordingOf(own)) === 1 && shareIn(label, opener) < 1 && !termsOf(text).some((one) => one.negative);
    const meant = way && way.odds > PLAINLY_MEANT ? way.targets : choices.filter(isSaid);
    const choice = meant
      .filter(({ label }) => !isWhole(label, desk.scene))
      .sort((a, b) => b.label.length - a.label.length)[0];
    if (choice) desk.agenda.doubts = desk.agenda.doubts.filter((doubt) => doubt !== notUsed(text));
    if (choice) delete desk.agenda.signs.emptyForm;
    if (choice && !is(choice.item, 'checked')) return [{ do: 'set', on: referenceTo(choice, desk.scene), value: 'on' }];
  }
  return [];
}

export async function goOn(wish: Wish, desk: Desk): Promise<Outcome> {
  const { agenda } = desk;
  const isLeft = valuesLeft(wish, desk).length > 0;
  const confirms = (step: Step) => isLeft && step.do === 'press' && isConfirming(String(keysOf(step.on ?? '').name));
  const [head] = agenda.queue;
  const mayFill = !desk.foreseeing && (head ? confirms(head) : agenda.form !== undefined);
  for (const stepsBy of [beginning, ...(mayFill ? [choosing, () => fill(wish, desk, -1), naming, choiceMeant] : [])]) {
    const steps = await stepsBy(wish, desk);
    if (steps.length > 0) return { steps };
  }
  if (head) return proceed(wish, desk, confirms);
  const [place] = desk.scene.dialog === null || desk.foreseeing ? [] : unspent(desk, spansOf(wish, 'place'));
  const entry = place && (await entryFor(plainly(place.text), desk.scene, desk.language));
  if (place && entry?.is === 'entry' && entry.p > 0.9) {
    spend(desk, place);
    return { steps: [{ do: 'press', on: { name: entry.name, pick: 'first' } }] };
  }
  // A further dialog may ask for the rest, as an export's does for its quality.
  const awaitsChooser =
    /^(?:save|export|print)/i.test(agenda.form?.opener ?? '') &&
    valuesLeft(wish, desk).some(({ text }) => endingOf(text)) &&
    !isFileDialog(scopeOf(desk));
  const mayGoOn =
    agenda.form?.filled ||
    (desk.scene.dialog !== null && (awaitsChooser || !scopeOf(desk).some(({ kind }) => kind === 'field')));
  const step = isLeft && !desk.foreseeing && mayGoOn ? confirm(desk) : undefined;
  const inCells = !step && isLeft && isSheet(desk.scene) ? await cellSteps(wish, desk, {}) : [];
  if (inCells.length > 0) return { steps: inCells };
  return step ? { steps: [step] } : ((await savingAs(wish, desk)) ?? nextWish(wish, desk));
}

/** The next wish may be for the form that the last one brought up. Otherwise that is confirmed first. */
export async function withinForm(understood: Understood, desk: Desk): Promise<Outcome | undefined> {
  const { agenda, scene } = desk;
  const { wish } = understood;
  const isSearch = agenda.tried.includes('settings');
  const isOver = scene.dialog === null && (agenda.form?.pressed.length || (wish.kind === 'do' && saves(wish)));
  if (isOver) return closing(desk);
  // Among many settings, a value fits some field or other by its shape alone.
  const steps = await fill(wish, desk, isSearch ? PLAINLY_PLACED : isDetail(wish) ? -1 : 0.5);
  if (steps.length > 0) {
    if (isSearch) note(desk, 'searched');
    agenda.begun = true;
    return { steps };
  }
  const scope = scopeOf(desk).filter(({ item }) => item.role !== 'tab' || scene.dialog !== null);
  const [inside] = await waysFor(understood, desk, scope);
  if (inside && inside.p >= LIKELY) return take(inside, {}, understood, desk);
  return isSearch ? undefined : closing(desk);
}
