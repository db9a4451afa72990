/** The next steps for the wish whose turn it is. */

import { inView, is, isProse } from '../../act/items.ts';
import type { Kind } from '../../knowledge/markup.ts';
import { keysOf, type Step } from '../../plan/schema.ts';
import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { inRowOf, selecting, stepFor } from './act.ts';
import { fetch } from './carry.ts';
import { describedBy, plainly } from './described.ts';
import { attempts, type Desk, ON, type Outcome, spend, unspent } from './desk.ts';
import { confirm, fill, isConfirming, scopeOf } from './form.ts';
import { begin, proceed, spanValue } from './how-tos.ts';
import { shareIn } from './overlap.ts';
import { conceptOf, type Understood, understand } from './ranker.ts';
import { referenceTo } from './reference.ts';
import { cellsFor, entryFor, type Found, isSheet, isWhole, thingFor } from './things.ts';
import { bare, type Ranked, wantsOn, waysFor } from './ways.ts';

/** Under this chance a way is not taken while there is anywhere else to look. */
const LIKELY = 0.5;
/** With nowhere else to look, one over this is still offered. */
const POSSIBLE = 0.25;
/** A concept whose phrases come this near is worth searching menus and settings for. */
const WORTH_SEEKING = 0.5;
/** Log odds at which a value is entered before any command is looked for. */
const PLAINLY_PLACED = 1.5;
const SETTINGS = /^(?:preferences|settings|options|configure (?!tool|key|short|noti|lang)\w+)$/i;
/** Only a how-to is tried for these. */
const BY_RULES: Kind[] = ['calc', 'key', 'scroll', 'drag', 'hover', 'ask', 'count', 'sum', 'whether'];

const valuesLeft = (wish: Wish, desk: Desk) =>
  unspent(desk, spansOf(wish, 'value', 'from', 'write')).filter(({ lent }) => !lent);

function nextWish(wish: Wish, desk: Desk): Outcome {
  const { agenda } = desk;
  const left = [...valuesLeft(wish, desk), ...unspent(desk, spansOf(wish, 'but', 'over', 'under', 'least', 'most'))];
  if (!desk.foreseeing) agenda.doubts.push(...left.map(({ text }) => `“${text}” was not used`));
  Object.assign(agenda, {
    at: agenda.at + 1,
    begun: false,
    late: {},
    tried: agenda.form ? agenda.tried.filter((id) => desk.scene.ids.has(id)) : [],
  });
  return ON;
}

function opens(desk: Desk, opener: string, before = 0): void {
  const { agenda, situation, scene } = desk;
  const since = situation.history.length + before;
  if (!agenda.form || scene.dialog === null) agenda.form = { since, opener, filled: false, pressed: [] };
}

/** Confirms what is open, one step at a time. */
export function closing(desk: Desk): Outcome {
  const step = desk.foreseeing ? undefined : confirm(desk);
  if (step) return { steps: [step] };
  desk.agenda.form = undefined;
  return ON;
}

async function goOn(wish: Wish, desk: Desk): Promise<Outcome> {
  const { agenda } = desk;
  const isLeft = valuesLeft(wish, desk).length > 0;
  const confirms = (step: Step) => isLeft && step.do === 'press' && isConfirming(String(keysOf(step.on ?? '').name));
  const [head] = agenda.queue;
  const mayFill = !desk.foreseeing && (head ? confirms(head) : agenda.form !== undefined);
  const steps = mayFill ? await fill(wish, desk, -1) : [];
  if (steps.length > 0) return { steps };
  if (head) return proceed(wish, desk, confirms);
  const [place] = desk.scene.dialog === null || desk.foreseeing ? [] : unspent(desk, spansOf(wish, 'place'));
  const entry = place && (await entryFor(plainly(place.text), desk.scene, desk.language));
  if (place && entry?.is === 'entry' && entry.p > 0.9) {
    spend(desk, place);
    return { steps: [{ do: 'press', on: { name: entry.name, pick: 'first' } }] };
  }
  // A further dialog may ask for the rest, as an export's does for its quality.
  const step = isLeft && !desk.foreseeing && agenda.form?.filled ? confirm(desk) : undefined;
  return step ? { steps: [step] } : nextWish(wish, desk);
}

interface Subject {
  span?: Span;
  found?: Found;
}

async function subjectOf(wish: Wish, desk: Desk): Promise<Subject> {
  const [span] = unspent(desk, spansOf(wish, 'thing')).sort((a, b) => Number(a.lent) - Number(b.lent));
  const vague = span ?? unspent(desk, spansOf(wish, 'nth', 'all'))[0];
  if (!vague) return {};
  const thing = describedBy(vague, wish, desk);
  const found = await thingFor(span ? thing : { ...thing, words: thing.after || 'all' }, desk.scene, desk.language);
  return { span, found };
}

async function take(way: Ranked, { span, found }: Subject, understood: Understood, desk: Desk): Promise<Outcome> {
  const { agenda, scene } = desk;
  const { wish } = understood;
  const isOn = await wantsOn(way, understood, desk);
  agenda.chance *= way.p;
  if (way.howTo && way.binding) {
    begin(way.howTo, way.binding, isOn, wish, desk);
    const isUnused = span && found && found.is !== 'everything' && way.binding.left.includes(span);
    if (isUnused) agenda.queue.unshift(selecting(found, span.text));
    return ON;
  }
  const told = [way.parent, way.label, ...(conceptOf(way, understood.recalled)?.labels ?? [])].join(' ');
  const isSaid = (one: Span) => shareIn(one.text, told) === 1;
  const thing = span && isSaid(span) && found?.is !== 'entry' ? undefined : found;
  const isLacking =
    span && !thing && !span.lent && !isSaid(span) && !isWhole(span.text, scene) && !agenda.tried.includes('selected');
  const selects = thing && !inRowOf(thing, way) && !agenda.tried.includes('selected');
  // What is not in sight is left to the executor, which scrolls and searches for the user's own words.
  const first = selects
    ? [selecting(thing, span?.text ?? '')]
    : isLacking
      ? [{ do: 'select' as const, on: span.text }]
      : [];
  const step = stepFor(way, isOn, desk, thing, span?.text);
  spend(desk, ...wish.spans.filter((one) => one === span || (one.is === 'value' && isSaid(one))));
  if (thing?.is === 'entry') agenda.subject = thing.name;
  Object.assign(agenda, { begun: true, chance: agenda.chance * (thing?.p ?? 1) });
  if (agenda.form && step?.do === 'press' && isConfirming(way.label)) agenda.form.pressed.push(way.label);
  else if (step?.do === 'set' && agenda.form) agenda.form.filled = true;
  else opens(desk, way.label, first.length);
  return { steps: [...first, ...(step ? [step] : [])] };
}

/** Words for a document or a cell. */
function writing(wish: Wish, desk: Desk, { found }: Subject): Step[] {
  const { scene } = desk;
  const values = valuesLeft(wish, desk);
  const places = spansOf(wish, 'place', 'thing');
  if (isSheet(scene) && scene.dialog === null) {
    const column = spansOf(wish, 'name')[0]?.text;
    const cells = places.flatMap((span) => cellsFor(describedBy(span, wish, desk), scene, column) ?? []);
    if (cells.length !== values.length || cells.some((one) => one.is !== 'cells' || one.cell.includes(':'))) return [];
    spend(desk, ...values, ...places);
    return values.map((span, at) => ({
      do: 'set',
      on: { cell: (cells[at] as Found & { cell: string }).cell },
      value: spanValue(span, desk),
    }));
  }
  const [value] = values;
  const prose = scene.fields.filter(
    ({ item }) => isProse(item) && !is(item, 'readonly') && !(scene.web && item.chrome),
  );
  if (wish.kind !== 'type' || !value || prose.length === 0) return [];
  const atStart = places.some(({ text }) => /^(?:very )?(?:top|start|beginning)/i.test(text));
  const target = atStart ? prose[0] : prose.at(-1);
  const lines = target?.item.value ?? '';
  const text = spanValue(value, desk);
  const joined = (...parts: (typeof text)[]) =>
    parts.every((part) => typeof part === 'string') ? parts.join('') : { join: parts };
  spend(desk, ...values.slice(0, 1), ...places);
  if (found?.is === 'words')
    return [{ do: 'type', on: { ...found.on, whole: 'line' }, at: 'end', value: joined('\n', text) }];
  const on =
    prose.length === 1 && target
      ? referenceTo(target, scene)
      : { role: target?.item.role, pick: atStart ? ('first' as const) : ('last' as const) };
  const own =
    lines === '' || (!atStart && lines.endsWith('\n')) ? text : atStart ? joined(text, '\n') : joined('\n', text);
  return [{ do: 'type', on, at: atStart ? 'start' : 'end', value: own }];
}

/** Nothing in sight fits: the thing's own commands, the settings, and menus that are built as they open. */
function lookFurther({ span, found }: Subject, { wish, recalled }: Understood, desk: Desk): Outcome | undefined {
  const { scene, agenda } = desk;
  const [concept] = recalled.filter(({ near }) => near >= WORTH_SEEKING);
  if (found?.is === 'entry' && !found.many) {
    agenda.subject = found.name;
    if (attempts(desk, 'selected')) return { steps: [{ do: scene.web ? 'press' : 'select', on: found.name }] };
    if (!scene.web && attempts(desk, 'menu')) return { steps: [{ do: 'context-menu', on: found.name }] };
  }
  if (
    agenda.tried.includes('menu') &&
    scene.targets.some(({ item }) => item.role === 'menuitem' && inView(item)) &&
    attempts(desk, 'left menu')
  )
    return { steps: [{ do: 'key', value: 'Escape' }] };
  if (!concept) return undefined;
  const settings = scene.targets.findLast(({ item, label }) => item.role === 'menuitem' && SETTINGS.test(bare(label)));
  const isSetting = recalled.slice(0, 3).some((one) => one.isSetting) || /^(?:on|off|set)$/.test(wish.kind);
  if (isSetting && !span && settings && scene.dialog === null && attempts(desk, 'settings')) {
    opens(desk, '');
    return {
      steps: [{ do: 'command', value: [...(settings.item.groups ?? []), settings.label].map(bare).join(' > ') }],
    };
  }
  const label = concept.labels[0]?.split(' > ').at(-1) ?? '';
  const search = `search ${scene.dialog}`;
  const hides =
    scene.dialog !== null ||
    scene.targets.some(({ item }) => !scene.web && (is(item, 'collapsed') || /menu/i.test(item.label)));
  return hides && !agenda.tried.includes(search) ? { seek: { do: 'command', value: label } } : undefined;
}

async function goingTo(wish: Wish, { span, found }: Subject, desk: Desk): Promise<Step | undefined> {
  const { scene, agenda } = desk;
  const [place] = unspent(desk, spansOf(wish, 'place'));
  const target = found ?? (place && (await entryFor(plainly(place.text), scene, desk.language)));
  if (!target) return undefined;
  const name = span?.text ?? '';
  if (target.is === 'entry') agenda.subject = target.name;
  agenda.chance *= target.p;
  if (wish.kind === 'select' || target.is !== 'entry') return selecting(target, name);
  const isOpened =
    wish.kind === 'go' && !scene.web && /^(?:listitem|cell|row)$/.test(target.entries[0]?.item.role ?? '');
  return {
    do: wish.kind === 'right' ? 'context-menu' : wish.kind === 'double' || isOpened ? 'double-press' : 'press',
    on: target.name,
  };
}

export async function choose(wish: Wish, desk: Desk): Promise<Outcome> {
  const { agenda } = desk;
  if (agenda.begun) return goOn(wish, desk);
  const understood = await understand(wish, desk.language);
  const isDetail = wish.kind === 'set' && spansOf(wish, 'value', 'from', 'write').length > 0;
  if (isDetail && valuesLeft(wish, desk).length === 0) return nextWish(wish, desk);
  if (agenda.form && !desk.foreseeing) {
    const steps = await fill(wish, desk, isDetail ? -1 : 0.5);
    if (steps.length > 0) {
      agenda.begun = true;
      return { steps };
    }
    const [inside] = await waysFor(understood, desk, scopeOf(desk));
    if (inside && inside.p >= LIKELY) return take(inside, {}, understood, desk);
    if (!agenda.tried.includes('settings')) return closing(desk);
  }
  const fetching = fetch(wish, desk);
  if (fetching) return fetching;
  const isOnlyApp = wish.kind === 'go' && wish.spans.length > 0 && unspent(desk, wish.spans).length === 0;
  if (wish.kind === 'read' || isOnlyApp) return nextWish(wish, desk);

  const subject = await subjectOf(wish, desk);
  const [best] = await waysFor(understood, desk);
  const isLikely = best !== undefined && best.p >= LIKELY;
  if (best?.howTo && isLikely) return take(best, subject, understood, desk);
  if (BY_RULES.includes(wish.kind)) return { declined: true };
  const direct =
    /^(?:go|select|double|right|press)$/.test(wish.kind) && !(isLikely && !subject.found)
      ? await goingTo(wish, subject, desk)
      : undefined;
  const written = direct ? [direct] : /^(?:set|type)$/.test(wish.kind) ? writing(wish, desk, subject) : [];
  const steps =
    written.length > 0 || (isLikely && !isDetail) || subject.found ? written : await fill(wish, desk, PLAINLY_PLACED);
  if (steps.length > 0) {
    agenda.begun = true;
    return { steps };
  }
  if (isLikely) return take(best, subject, understood, desk);
  if (desk.foreseeing) return { cannot: `Nothing here is for “${wish.text}”.` };
  const further = lookFurther(subject, understood, desk);
  if (further) return further;
  return best && best.p >= POSSIBLE
    ? take(best, subject, understood, desk)
    : { cannot: `Nothing here is for “${wish.text}”.` };
}
