/** The steps that carry out a wish by a control or a command, on the thing that it is about. */

import { inView, is } from '../../act/items.ts';
import { isAction } from '../../execute/match/buttons.ts';
import { stateOf } from '../../execute/match/content.ts';
import { placesOf } from '../../execute/match/names.ts';
import type { Referent, Scene } from '../../execute/match/scene.ts';
import type { ReferenceKeys, Step } from '../../plan/schema.ts';
import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { termsOf } from '../../words/terms.ts';
import { plainly } from './described.ts';
import { type Desk, note, ON, type Outcome, opens, spend, unspent, valuesLeft } from './desk.ts';
import { isConfirming } from './form.ts';
import { begin } from './how-tos.ts';
import { contentOf, shareIn } from './overlap.ts';
import { conceptOf, type Understood, wordingOf } from './ranker.ts';
import { referenceTo } from './reference.ts';
import type { Subject } from './subject.ts';
import { entryFor, type Found, isSheet, isWhole, linesOf } from './things.ts';
import { endingOf } from './values.ts';
import { bare, type Ranked, type Way, wantsOn } from './ways.ts';
import { isVague } from './winding-up.ts';

/** The chance that a command serves where nothing shows that it does what is asked, or to the right thing. */
const BLIND = 0.3;
/** Links and tabs followed for one wish. They only lead to where it is met. */
const MOST_LEADS = 2;
/** Given for each of several things in turn, these would not do what they do for all at once. */
const ON_THE_WHOLE_SET = /^(?:copy|cut|compress|create archive|group|merge|align|combine|compare)\b(?! to| into)/i;
/** What these are given is a name for something new, or a file to be chosen, and is not on the screen. */
const TAKES_A_NAME = /^(?:new|create|open|import|insert|attach|attachment|add files?)\b/i;
/** Where the commands stand that work on what is selected. */
const ON_SELECTION = /^(?:edit|format|selection|tools|object|path|text)$/i;
const AT_CARET = /^(?:format|insert|data|table|selection)$/i;
const NOT_ON_SELECTION = /\b(?:select|all|find|replace|paste|undo|redo|preferences|options|count|go to|delete|cut)\b/i;

type Entry = Extract<Found, { is: 'entry' }>;

/** Several go by the words that they share, or by the ending of their names. */
function entryReference({ name, many, names = [] }: Entry, words: string): string | ReferenceKeys {
  const endings = new Set(names.map(endingOf));
  const shared = [words, words.replace(/s$/, '')].find((part) =>
    names.every((one) => one.toLowerCase().includes(part.toLowerCase())),
  );
  const contains = shared ?? (endings.size === 1 ? endingOf(name)?.slice(1) : undefined) ?? words;
  return many ? { where: [{ contains }], pick: 'all' } : name;
}

export const opening = ({ name, entries }: Entry, { web }: Scene): Step => ({
  do: !web && /^(?:listitem|cell|row|text)$/.test(entries[0]?.item.role ?? '') ? 'double-press' : 'press',
  on: name,
});

export function selecting(found: Found, words: string): Step {
  switch (found.is) {
    case 'entry':
      return { do: 'select', on: entryReference(found, words) };
    case 'words':
      return { do: 'select', on: found.on };
    case 'cells':
      return { do: 'select', on: { cell: found.cell } };
    case 'rows':
      return { do: 'select', on: found.keys };
    case 'everything':
      return { do: 'command', value: 'Select All' };
  }
}

/** The way's control in the thing's own row. */
const inRowOf = (found: Found | undefined, { targets }: Way): Referent | undefined =>
  targets.find(
    ({ row }) => row !== null && (found?.is === 'rows' || (found?.is === 'entry' && row === found.entries[0]?.row)),
  );

function stepFor(way: Way, isOn: boolean, desk: Desk, found?: Found, words = ''): Step | undefined {
  const own = inRowOf(found, way);
  const target =
    own ?? way.targets.find(({ item }) => inView(item) && !is(item, 'disabled')) ?? (way.targets[0] as Referent);
  const { item, kind, label } = target;
  if (item.role === 'menuitem' && !inView(item)) {
    // What a menu shows of a selection's format is of the last selection.
    const isSo = kind === 'toggle' && !found && !item.remembered && stateOf(item) === isOn;
    return isSo ? undefined : { do: 'command', value: [...(item.groups ?? []), label].map(bare).join(' > ') };
  }
  const entry = found?.is === 'entry' && (found.many ? entryReference(found, words) : { in: found.name });
  const row = own && (found?.is === 'rows' ? { ...found.keys, role: undefined } : entry);
  const on = typeof row === 'object' ? { name: label || target.hints[0], ...row } : referenceTo(target, desk.scene);
  if (item.role === 'radio') return { do: 'set', on, value: 'on' };
  return kind === 'toggle' && stateOf(item) !== undefined
    ? { do: 'set', on, value: isOn ? 'on' : 'off' }
    : { do: 'press', on };
}

/** Counts what speaks against a way having been meant. */
function weigh(way: Ranked, told: string, { wish }: Understood, desk: Desk): void {
  const words = contentOf(wordingOf(wish)).filter(({ lower }) => !isVague({ text: lower }));
  const known = [told, ...(way.phrases ?? [])];
  const isExplained = ({ lower }: { lower: string }) =>
    known.some((text) => shareIn(lower, text, true) > 0) || isWhole(lower, desk.scene);
  note(desk, 'unexplained', words.filter((word) => !isExplained(word)).length / 2);
  note(desk, 'rivalled', way.rivalled);
  if (desk.agenda.tried.some((one) => /^(?:menu|led|settings|search )/.test(one))) note(desk, 'searched');
  const opensForm = /(?:…|\.{3})$/.test(way.targets[0]?.label ?? '');
  if (opensForm && spansOf(wish, 'value', 'place', 'write', 'from').length === 0) note(desk, 'emptyForm');
  desk.agenda.told.push(way.label);
}

/** What a command on the selection is to work on, where no thing was found: words that were taken for a value, or all. */
function meantBy(way: Way, wish: Wish, span: Span | undefined, desk: Desk): [Found, Span?] | [] {
  const { scene } = desk;
  const [menu = ''] = way.targets[0]?.item.groups ?? [];
  const lines = linesOf(scene);
  const isOnSelection = ON_SELECTION.test(menu) || (lines.length > 0 && way.targets[0]?.item.role === 'button');
  if (!isOnSelection || NOT_ON_SELECTION.test(way.label) || scene.web || scene.dialog !== null) return [];
  const words = valuesLeft(wish, desk).find(
    ({ text }) => /\p{L}/u.test(text) && placesOf(text, lines.join('\n')).length > 0,
  );
  if (words) return [{ is: 'words', on: { text: words.text }, p: 0.9 }, words];
  const saysAll = (lines.length > 0 ? /\b(?:all|whole|entire|everything)\b/i : /\beverything\b/i).test(wish.text);
  const isOfAll =
    (saysAll || (lines.length > 0 && /\bsort\b/i.test(way.label))) && (!span || isWhole(span.text, scene));
  const canSelect = scene.targets.some(({ label }) => /^select all$/i.test(bare(label)));
  return isOfAll && canSelect && wish.kind === 'do' ? [{ is: 'everything', p: 0.9 }] : [];
}

export async function take(
  way: Ranked,
  { span, found }: Subject,
  understood: Understood,
  desk: Desk,
): Promise<Outcome> {
  const { agenda, scene } = desk;
  const { wish } = understood;
  const isOneOfSeveral = desk.reading.wishes.filter(({ start }) => start === wish.start).length > 1;
  if (isOneOfSeveral && ON_THE_WHOLE_SET.test(way.label)) return { declined: true };
  // Its thing goes in a field, and is not to be selected.
  if (span && !way.howTo && /\breplace\b/i.test(way.label)) return { declined: true };
  const givesName = [...(way.binding?.spans ?? [])].some(
    ([slot, { is }]) => is === 'value' && /name|title/i.test(slot),
  );
  if (givesName && /rename/i.test(way.label) && found?.is === 'entry' && found.many)
    return { cannot: `Several things cannot all be given one name by “${wish.text}”.` };
  const [target] = way.targets;
  const onlyLeads = /^(?:link|tab)$/.test(target?.item.role ?? '') && !isAction(way.label) && !inRowOf(found, way);
  if (target && onlyLeads && /^(?:do|on|off|set)$/.test(wish.kind) && shareIn(wordingOf(wish), way.label) < 0.5) {
    agenda.tried.push(target.item.id);
    agenda.avoided = [...(agenda.avoided ?? []), way.label];
    const isFar = agenda.tried.filter((one) => one === 'led').length >= MOST_LEADS;
    agenda.tried.push('led');
    return isFar
      ? { cannot: `Nothing here is for “${wish.text}”.` }
      : { steps: [{ do: 'press', on: referenceTo(target, scene) }], hope: way.p };
  }
  const isOn = await wantsOn(way, understood, desk);
  // With nothing named, it would take whatever happens to be selected.
  const removesBlindly =
    termsOf(way.label).some(({ senses }) => senses.includes('delete')) && !span && !found && !way.binding?.spans.size;
  const meansSelection =
    /\b(?:this|these|it|them|selected|current)\b/i.test(wish.text) || shareIn(way.label, wish.text) === 1;
  // With no object in its name either, there is no telling what would go.
  if (removesBlindly && !meansSelection && /^(?:delete|remove|(?:move to )?trash)$/i.test(way.label))
    return { cannot: `Nothing here shows what “${wish.text}” is to remove.` };
  agenda.chance *= way.p * (removesBlindly && !meansSelection ? BLIND : 1);
  // Asked to turn a thing off, a plain command of that name only goes to it.
  const isOnlyNamesake = /^(?:on|off)$/.test(wish.kind) && !way.isToggle && !way.howTo;
  if (isOnlyNamesake) agenda.chance *= BLIND;
  if (way.p < (agenda.weakest?.p ?? 1)) agenda.weakest = { label: way.label, p: way.p };
  const told = [way.parent, way.label, ...(conceptOf(way, understood.recalled)?.labels ?? [])].join(' ');
  weigh(way, told, understood, desk);
  const isOneOfMore = found?.is === 'entry' && !found.many && !isOneOfSeveral && /\bboth\b/i.test(wish.text);
  if (isOneOfMore && !desk.foreseeing) agenda.doubts.push(`“${wish.text}” is of two things, and one was found`);
  if (way.howTo && way.binding) {
    begin(way.howTo, way.binding, isOn, wish, desk);
    const isUnused = span && found && found.is !== 'everything' && way.binding.left.includes(span);
    if (isUnused) agenda.queue.unshift(selecting(found, span.text));
    else if (span && !found && way.binding.left.includes(span)) note(desk, desk.foreseeing ? 'ahead' : 'unseen');
    return ON;
  }
  const opensForm = /(?:…|\.{3})$/.test(target?.label ?? '');
  const isSaid = (one: Span) => shareIn(one.text, opensForm && one.is === 'value' ? way.label : told) === 1;
  const [meant, words] = found || agenda.tried.includes('selected') ? [] : meantBy(way, wish, span, desk);
  const thing = (span && isSaid(span) && found?.is !== 'entry' ? undefined : found) ?? meant;
  const isName = span && !thing && (TAKES_A_NAME.test(way.label) || way.targets[0]?.item.groups?.[0] === 'Insert');
  const isLacking =
    span &&
    !thing &&
    !isName &&
    !span.lent &&
    !isSaid(span) &&
    !isWhole(span.text, scene) &&
    !agenda.tried.includes('selected');
  if (isLacking) note(desk, desk.foreseeing ? 'ahead' : 'unseen');
  const isAtCaret = AT_CARET.test(target?.item.groups?.[0] ?? '') || (target?.item.role === 'button' && !way.isToggle);
  const hasDocument = linesOf(scene).length > 0 || isSheet(scene);
  const isAtEnd = isAtCaret && !thing && linesOf(scene).length > 0 && /\bat the (?:very )?end\b/i.test(wish.text);
  if (isAtCaret && hasDocument && !thing && !isLacking && !isAtEnd && !opensForm && agenda.told.length === 1)
    note(desk, 'aimless');
  const selects = thing && !inRowOf(thing, way) && !agenda.tried.includes('selected');
  // What is not in sight is left to the executor, which scrolls and searches for the user's own words.
  const first = selects
    ? [selecting(thing, span?.text ?? '')]
    : isLacking
      ? [{ do: 'select' as const, on: span.text }]
      : isAtEnd
        ? [{ do: 'key' as const, value: 'Mod+End' }]
        : [];
  const step = stepFor(way, isOn, desk, thing, span?.text);
  spend(
    desk,
    ...wish.spans.filter((one) => (one === span && !isName) || one === words || (one.is === 'value' && isSaid(one))),
  );
  if (!step) agenda.isOfThisScreen = true;
  // Of a row's several boxes, one that is already as asked is seldom the one that is meant.
  if (step?.do === 'set' && target?.row && stateOf(target.item) === isOn) note(desk, 'loose');
  if (scene.web && target?.item.chrome) agenda.knowing = true;
  if (thing?.is === 'entry') agenda.subject = thing.name;
  Object.assign(agenda, { begun: true, chance: agenda.chance * (thing?.p ?? 1) });
  if (agenda.form && step?.do === 'press' && isConfirming(way.label)) agenda.form.pressed.push(way.label);
  else if (step?.do === 'set' && agenda.form) agenda.form.filled = true;
  else if (step?.do !== 'set' && step && (!/^(?:go|press)$/.test(wish.kind) || valuesLeft(wish, desk).length > 0))
    opens(desk, way.label, first.length);
  return { steps: [...first, ...(step ? [step] : [])] };
}

/** For a wish to open, press or select one of the user's things. */
export async function goingTo(wish: Wish, { span, found }: Subject, desk: Desk): Promise<Step | undefined> {
  const { scene, agenda } = desk;
  const [place] = unspent(desk, spansOf(wish, 'place'));
  const target = found ?? (place && (await entryFor(plainly(place.text), scene, desk.language)));
  if (!target) return undefined;
  if (!found && place) spend(desk, place);
  const name = span?.text ?? '';
  if (target.is === 'entry') agenda.subject = target.name;
  agenda.chance *= target.p;
  if (target.is === 'entry' && target.many && wish.kind !== 'select') return undefined;
  if (wish.kind === 'select' || target.is !== 'entry') return selecting(target, name);
  if (wish.kind === 'go') return opening(target, scene);
  return {
    do: wish.kind === 'right' ? 'context-menu' : wish.kind === 'double' ? 'double-press' : 'press',
    on: target.name,
  };
}
