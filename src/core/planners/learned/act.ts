/** The steps that carry out a wish by a control or a command, on the thing that it is about. */

import { inView, is } from '../../act/items.ts';
import { isAction } from '../../execute/match/buttons.ts';
import { stateOf } from '../../execute/match/content.ts';
import type { Referent } from '../../execute/match/scene.ts';
import type { Step } from '../../plan/schema.ts';
import type { Span, Wish } from '../../reader/reading.ts';
import { entryReference, meantBy, opening, selecting } from './aim.ts';
import { type Desk, note, noteUnseen, ON, type Outcome, opens, spend, valuesLeft } from './desk.ts';
import { isOfFolderInFront } from './folders.ts';
import { isConfirming } from './form.ts';
import { begin } from './how-tos.ts';
import { objectionTo, opensForm, weigh } from './misgivings.ts';
import { shareIn } from './overlap.ts';
import { conceptOf, type Understood, wordingOf } from './ranker.ts';
import { referenceTo } from './reference.ts';
import type { Subject } from './subject.ts';
import { type Found, isSheet, isWhole, linesOf } from './things.ts';
import { endingOf } from './values.ts';
import { commandFor, type Ranked, type Way, wantsOn } from './ways.ts';

/** Links and tabs followed for one wish. They only lead to where it is met. */
const MOST_LEADS = 2;
/** What these are given is a name for something new, or a file to be chosen, and is not on the screen. */
const TAKES_A_NAME = /^(?:new|create|open|import|insert|attach|attachment|add files?)\b/i;
const AT_CARET = /^(?:format|insert|data|table|selection)$/i;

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
    return isSo ? undefined : commandFor(target);
  }
  const entry = found?.is === 'entry' && (found.many ? entryReference(found, words) : { in: found.name });
  const row = own && (found?.is === 'rows' ? { ...found.keys, role: undefined } : entry);
  const on = typeof row === 'object' ? { name: label || target.hints[0], ...row } : referenceTo(target, desk.scene);
  if (item.role === 'radio') return { do: 'set', on, value: 'on' };
  return kind === 'toggle' && stateOf(item) !== undefined
    ? { do: 'set', on, value: isOn ? 'on' : 'off' }
    : { do: 'press', on };
}

/** A link or a tab that is not the wish's own end is followed, and the wish is then planned again. */
function leadOn(way: Ranked, { found }: Subject, wish: Wish, { agenda, scene }: Desk): Outcome | undefined {
  const [target] = way.targets;
  const onlyLeads = /^(?:link|tab)$/.test(target?.item.role ?? '') && !isAction(way.label) && !inRowOf(found, way);
  // "Bookmark it" is not met by the tab called Bookmarks.
  const isNamed =
    shareIn(wordingOf(wish), way.label) >= 0.5 &&
    (target?.item.role !== 'tab' || !/^\S+ (?:it|this|that|them)\b/i.test(wish.text));
  if (!target || !onlyLeads || !/^(?:do|on|off|set)$/.test(wish.kind) || isNamed) return undefined;
  const isFar = agenda.tried.filter((one) => one === 'led').length >= MOST_LEADS;
  agenda.tried.push(target.item.id, 'led');
  agenda.avoided = [...(agenda.avoided ?? []), way.label];
  return isFar
    ? { cannot: `Nothing here is for “${wish.text}”.` }
    : { steps: [{ do: 'press', on: referenceTo(target, scene) }], hope: way.p };
}

/** What the way is to work on, and the steps that select that or put the caret there. `told` is all that it is known by. */
function aimFor(way: Ranked, { span, found }: Subject, told: string, wish: Wish, desk: Desk) {
  const { agenda, scene } = desk;
  const [target] = way.targets;
  const isSelected = agenda.tried.includes('selected') || way.facts?.ofThing === 1;
  const isSaid = (one: Span) => shareIn(one.text, opensForm(way) && one.is === 'value' ? way.label : told) === 1;
  const [meant, words] = found || isSelected ? [] : meantBy(way, wish, span, desk);
  const thing = (span && isSaid(span) && found?.is !== 'entry' ? undefined : found) ?? meant;
  const isName = span && !thing && (TAKES_A_NAME.test(way.label) || target?.item.groups?.[0] === 'Insert');
  const isLacking =
    span && !thing && !isName && !span.lent && !isSaid(span) && !isWhole(span.text, scene) && !isSelected;
  if (isLacking) noteUnseen(desk);
  const isAtCaret = AT_CARET.test(target?.item.groups?.[0] ?? '') || (target?.item.role === 'button' && !way.isToggle);
  const hasDocument = linesOf(scene).length > 0 || isSheet(scene);
  const isAtEnd = isAtCaret && !thing && linesOf(scene).length > 0 && /\bat the (?:very )?end\b/i.test(wish.text);
  if (isAtCaret && hasDocument && !thing && !isLacking && !isAtEnd && !opensForm(way) && agenda.told.length === 1)
    note(desk, 'aimless');
  spend(
    desk,
    ...wish.spans.filter((one) => (one === span && !isName) || one === words || (one.is === 'value' && isSaid(one))),
  );
  const by = (...first: Step[]) => ({ thing, first });
  if (thing?.is === 'entry' && !endingOf(thing.name) && isOfFolderInFront(way, scene)) return by(opening(thing, scene));
  if (thing && !inRowOf(thing, way) && !isSelected) return by(selecting(thing, span?.text ?? ''));
  // What is not in sight is left to the executor, which scrolls and searches for the user's own words.
  if (isLacking) return by({ do: 'select', on: span.text });
  return isAtEnd ? by({ do: 'key', value: 'Mod+End' }) : by();
}

/** What the step does to a form: it confirms one, fills one in, or may bring one up. `before` steps come ahead of it. */
function noteForm(way: Ranked, step: Step | undefined, before: number, wish: Wish, desk: Desk): void {
  const { agenda, scene } = desk;
  if (agenda.form && step?.do === 'press' && isConfirming(way.label)) agenda.form.pressed.push(way.label);
  else if (step?.do === 'set' && agenda.form) agenda.form.filled = true;
  else if (step?.do !== 'set' && step && (!/^(?:go|press)$/.test(wish.kind) || valuesLeft(wish, desk).length > 0))
    opens(desk, way.label, before);
  // A program that marks the commands which ask for more has not marked this one.
  const marksForms = scene.targets.some((one) => one.item.role === 'menuitem' && opensForm({ targets: [one] }));
  const isPlain = way.targets[0]?.item.role === 'menuitem' && marksForms && !opensForm(way);
  if (agenda.form?.opener === way.label)
    agenda.form.isUnlikely = isPlain && !TAKES_A_NAME.test(way.parent ?? way.label);
}

export async function take(way: Ranked, subject: Subject, understood: Understood, desk: Desk): Promise<Outcome> {
  const { agenda, scene } = desk;
  const [{ wish }, { span, found }, [target]] = [understood, subject, way.targets];
  const instead = objectionTo(way, subject, wish, desk) ?? leadOn(way, subject, wish, desk);
  if (instead) return instead;
  const isOn = wantsOn(way, understood);
  const told = [way.parent, way.label, ...(conceptOf(way, understood.recalled)?.labels ?? [])].join(' ');
  weigh(way, subject, told, wish, desk);
  if (way.howTo && way.binding) {
    begin(way.howTo, way.binding, isOn, wish, desk);
    const isUnused = span && found && found.is !== 'everything' && way.binding.left.includes(span);
    if (isUnused) agenda.queue.unshift(selecting(found, span.text));
    else if (span && !found && way.binding.left.includes(span)) noteUnseen(desk);
    return ON;
  }
  const { thing, first } = aimFor(way, subject, told, wish, desk);
  const step = stepFor(way, isOn, desk, thing, span?.text);
  if (!step) agenda.isOfThisScreen = true;
  agenda.sets ||= !step || step.do === 'set';
  // Of a row's several boxes, one that is already as asked is seldom the one that is meant.
  if (step?.do === 'set' && target?.row && stateOf(target.item) === isOn) note(desk, 'loose');
  if (scene.web && target?.item.chrome && target.item.role !== 'tab') agenda.knowing = true;
  // Each row has such a control, and nothing says whose is meant.
  if (target?.row && !inRowOf(thing, way)) agenda.chance /= new Set(way.targets.map(({ row }) => row)).size;
  if (thing?.is === 'entry') agenda.subject = thing.name;
  Object.assign(agenda, { begun: true, chance: agenda.chance * (thing?.p ?? 1) });
  noteForm(way, step, first.length, wish, desk);
  return { steps: [...first, ...(step ? [step] : [])] };
}
