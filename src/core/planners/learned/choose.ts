/** The next steps for the wish whose turn it is. */

import { is } from '../../act/items.ts';
import { isWaiting } from '../../execute/dialogs.ts';
import type { Kind } from '../../knowledge/markup.ts';
import { keysOf, type Step } from '../../plan/schema.ts';
import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { goingTo, selecting, take } from './act.ts';
import { arriving } from './arriving.ts';
import { fetch } from './carry.ts';
import { cellSteps } from './cells.ts';
import { choosing } from './chooser.ts';
import { correcting } from './correcting.ts';
import { plainly } from './described.ts';
import { attempts, type Desk, note, ON, type Outcome, spend, unspent, valuesLeft } from './desk.ts';
import { confirm, fill, isConfirming, isFileDialog, scopeOf } from './form.ts';
import { isElsewhere, lookFurther, oddsOfUnseen } from './further.ts';
import { proceed } from './how-tos.ts';
import { leafing } from './leafing.ts';
import { shareIn } from './overlap.ts';
import { checkOf, holds, provisosOf } from './provisos.ts';
import { answering } from './questions.ts';
import { type Understood, understand, wordingOf } from './ranker.ts';
import { referenceTo } from './reference.ts';
import { isNarrowed } from './rows.ts';
import { withThingsSeen } from './seen.ts';
import { subjectOf } from './subject.ts';
import { entryFor, isSheet, isWhole } from './things.ts';
import { endingOf, folderOf } from './values.ts';
import { waysFor } from './ways.ts';
import { isVague, saves, windingUp } from './winding-up.ts';
import { addsLine, beginning, erasing, writing } from './writing.ts';

/** Under this chance a way is not taken while there is anywhere else to look. */
const LIKELY = 0.4;
/** With nowhere else to look, one over this is still offered. */
const POSSIBLE = 0.15;
/** Log odds at which a value is entered before any command is looked for. */
const PLAINLY_PLACED = 1.5;
/** Log odds at which a way is plainly one that fits, whatever else does. */
const PLAINLY_MEANT = 2;
/** In log odds. */
const CONTEXT_AHEAD = 0.5;
/** The chance that a value in an aside, which nothing used, was not meant to be. */
const IN_PASSING = 0.5;
const SORT = /\b(?:the|my|up|folder|file)\b/gi;
const MOST_WAITS = 8;
/** Only a how-to is tried for these. */
const BY_RULES: Kind[] = ['calc', 'key', 'scroll', 'drag', 'hover', 'whether'];
const ASKING: Kind[] = ['ask', 'count', 'sum'];

function nextWish(wish: Wish, desk: Desk): Outcome {
  const { agenda, scene, reading, foreseeing } = desk;
  const isTelling = ({ text, lent }: Span) =>
    !lent && (folderOf(text) || !isWhole(text, scene)) && !/\b(?:same|here|original)\b/i.test(text);
  const left = [...valuesLeft(wish, desk), ...unspent(desk, spansOf(wish, 'place', 'app')).filter(isTelling)].filter(
    ({ text }) => shareIn(text, agenda.told.join(' ')) < 1,
  );
  // Plain words, such as "dark colours", may only have said which command is meant.
  const isExact = ({ text, start }: Span) =>
    folderOf(text) || /[\p{Lu}\d.@/]/u.test(text) || /["'“‘:] ?$/.test(reading.goal.slice(0, start));
  if (foreseeing && agenda.form) agenda.deferred.push(...left.map(({ start, end }) => [start, end]));
  else
    for (const span of [...left, ...unspent(desk, spansOf(wish, 'value')).filter((one) => one.lent && isExact(one))])
      note(desk, isExact(span) ? 'unused' : 'loose');
  if (!foreseeing) {
    agenda.chance *= IN_PASSING ** unspent(desk, spansOf(wish, 'value')).filter(({ lent }) => lent).length;
    agenda.doubts.push(...left.filter(isExact).map(({ text }) => `“${text}” was not used`));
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
  const understood = await understand({ ...wish, kind: 'do', text, around: text, spans }, desk.language);
  const way = (await waysFor(understood, desk)).find(({ label }) => /^(?:save|export)\b/i.test(label));
  desk.agenda.form = undefined;
  return way && way.p >= POSSIBLE ? take(way, {}, understood, desk) : undefined;
}

/** A choice in the dialog that came up which the wish, or one of its details, asks for in its own words. */
async function choiceMeant(wish: Wish, desk: Desk): Promise<Step[]> {
  const scope = desk.scene.dialog === null || !desk.agenda.form ? [] : scopeOf(desk);
  const choices = isFileDialog(scope) ? [] : scope.filter(({ item }) => item.role === 'radio' && !is(item, 'disabled'));
  for (const text of choices.length > 0 ? [wish.text, ...(wish.details ?? [])] : []) {
    if (!attempts(desk, `choice ${text}`)) continue;
    const [way] = await waysFor(await understand({ ...wish, text, around: text }, desk.language), desk, choices);
    const [choice] = way && way.odds > PLAINLY_MEANT && !isWhole(way.label, desk.scene) ? way.targets : [];
    if (choice && !is(choice.item, 'checked')) return [{ do: 'set', on: referenceTo(choice, desk.scene), value: 'on' }];
  }
  return [];
}

async function goOn(wish: Wish, desk: Desk): Promise<Outcome> {
  const { agenda } = desk;
  const isLeft = valuesLeft(wish, desk).length > 0;
  const confirms = (step: Step) => isLeft && step.do === 'press' && isConfirming(String(keysOf(step.on ?? '').name));
  const [head] = agenda.queue;
  const mayFill = !desk.foreseeing && (head ? confirms(head) : agenda.form !== undefined);
  for (const stepsBy of [beginning, ...(mayFill ? [choosing, () => fill(wish, desk, -1), choiceMeant] : [])]) {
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
  const step = isLeft && !desk.foreseeing && agenda.form?.filled ? confirm(desk) : undefined;
  const inCells = !step && isLeft && isSheet(desk.scene) ? await cellSteps(wish, desk, {}) : [];
  if (inCells.length > 0) return { steps: inCells };
  return step ? { steps: [step] } : ((await savingAs(wish, desk)) ?? nextWish(wish, desk));
}

/** Waits for what the wish is to come after, and passes over one whose condition does not hold. */
function meetProvisos(wish: Wish, desk: Desk): Outcome | undefined {
  const { agenda, reading } = desk;
  const checks = (kind: Kind) => provisosOf(wish, reading).flatMap((one) => (one.kind === kind && checkOf(one)) || []);
  const [awaited, conditions] = [checks('when'), checks('if')];
  if (awaited.length > 0 && attempts(desk, 'waited')) return { steps: [{ do: 'wait', expect: awaited }] };
  if (conditions.length === 0 || !attempts(desk, 'judged')) return undefined;
  agenda.isOfThisScreen = true;
  if (conditions.every((check) => holds(check, desk))) {
    agenda.provided = conditions;
    return undefined;
  }
  spend(desk, ...wish.spans);
  nextWish(wish, desk);
  return { steps: [{ do: 'wait', if: conditions }] };
}

/** An order such as "put it back" has its meaning from what was said around it. */
async function understandInContext(wish: Wish, desk: Desk): Promise<Understood> {
  const alone = await understand(wish, desk.language);
  if (wish.around.length < 1.3 * wish.text.length) return alone;
  const whole = { ...(await understand({ ...wish, text: wish.around }, desk.language)), wish };
  const worth = async (one: Understood) =>
    Math.max((await waysFor(one, desk))[0]?.odds ?? -Infinity, oddsOfUnseen(one.recalled));
  return (await worth(whole)) > (await worth(alone)) + (isVague(wish) ? -2 : 1) * CONTEXT_AHEAD ? whole : alone;
}

/** The next wish may be for the form that the last one brought up. Otherwise that is confirmed first. */
async function withinForm(understood: Understood, isDetail: boolean, desk: Desk): Promise<Outcome | undefined> {
  const { agenda, scene } = desk;
  const { wish } = understood;
  const isSearch = agenda.tried.includes('settings');
  const isOver = scene.dialog === null && (agenda.form?.pressed.length || (wish.kind === 'do' && saves(wish)));
  if (isOver) return closing(desk);
  // Among many settings, a value fits some field or other by its shape alone.
  const steps = await fill(wish, desk, isSearch ? PLAINLY_PLACED : isDetail ? -1 : 0.5);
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

export async function choose(said: Wish, desk: Desk): Promise<Outcome> {
  const { agenda, scene } = desk;
  const roleAt = (start: number) => said.spans.find((span) => span.start === start)?.role ?? new Float32Array();
  const spans = agenda.spans?.map((span) => ({ ...span, role: roleAt(span.start) })) ?? said.spans;
  if (agenda.begun) return goOn({ ...said, spans }, desk);
  const proviso = meetProvisos(said, desk);
  if (proviso) return proviso;
  const heard = await understandInContext(said, desk);
  const wish = await withThingsSeen(heard, desk);
  const understood = { ...heard, wish };
  agenda.spans = wish.spans.map(({ role: _role, ...span }) => span);
  const isDetail = wish.kind === 'set' && spansOf(wish, 'value', 'from', 'write').length > 0;
  if (isDetail && valuesLeft(wish, desk).length === 0) return nextWish(wish, desk);
  const inForm =
    agenda.form &&
    !desk.foreseeing &&
    !agenda.tried.includes('asked') &&
    (await withinForm(understood, isDetail, desk));
  if (inForm) return inForm;
  const last = scene.dialog === null ? windingUp(wish, desk) : undefined;
  if (last) {
    spend(desk, ...wish.spans);
    agenda.begun = true;
    return { steps: last };
  }
  const fetching = fetch(wish, desk);
  if (fetching) return fetching;
  const turned = leafing(wish, desk);
  if (turned) return turned;
  const isOnlyApp = wish.kind === 'go' && wish.spans.length > 0 && unspent(desk, wish.spans).length === 0;
  const isOnlyPlace =
    wish.spans.length > 0 &&
    unspent(desk, wish.spans).length === 0 &&
    /^\W*(?:on|in|at)\b/i.test(wish.text) &&
    isWhole(wordingOf(wish), scene);
  if (wish.kind === 'read' || isOnlyApp || isOnlyPlace) return nextWish(wish, desk);

  const subject = await subjectOf(wish, desk);
  const [best] = await waysFor(understood, desk);
  const isLikely = best !== undefined && (best.p >= LIKELY || best.odds > PLAINLY_MEANT);
  const isUnplaced = isNarrowed(wish) && !/^(?:count|sum)$/.test(wish.kind) && !subject.found;
  if (isUnplaced && spansOf(wish, 'but', 'over', 'under').length > 0) return { unread: wish.around };
  const likely = isLikely ? best : undefined;
  // Said twice over, a switch would go on and off again.
  const isRestated =
    !(wish.start in agenda.recast) &&
    wish.spans.every(({ lent }) => lent) &&
    !/\b(?:again|more|twice|another)\b/i.test(wish.text);
  if (likely && isRestated && wish.kind === 'do' && agenda.told.at(-1) === likely.label) return nextWish(wish, desk);
  const first = (await arriving(wish, likely, desk)) ?? correcting(wish, likely, desk);
  if (first) return first;
  const kind =
    addsLine(wish, desk) && !likely?.binding?.spans.size
      ? 'type'
      : wish.kind === 'do' && subject.found?.is === 'entry' && /^open$/i.test(wordingOf(wish).replace(SORT, '').trim())
        ? 'go'
        : wish.kind;
  const erased =
    likely && /\b(?:line|format\w*|link|comment)s?\b/i.test(likely.label) ? [] : erasing(wish, desk, subject);
  if (erased.length > 0) {
    agenda.begun = true;
    return { steps: erased };
  }
  if (best?.howTo && isLikely && kind === wish.kind) return take(best, subject, understood, desk);
  if (BY_RULES.includes(wish.kind)) return { declined: true };
  if (ASKING.includes(wish.kind)) return answering(understood, subject, desk);
  const isDirect = /^(?:go|select|double|right|press)$/.test(kind) && !(isLikely && !subject.found);
  const direct = isDirect ? await goingTo({ ...wish, kind }, subject, desk) : undefined;
  const writes = /^(?:set|type)$/.test(kind);
  const inCells = !direct && (writes || !isLikely) ? await cellSteps(wish, desk, subject) : [];
  const written = direct
    ? [direct]
    : inCells.length > 0 || !writes
      ? inCells
      : writing({ ...wish, kind }, desk, subject);
  const isOfSelection = subject.found !== undefined && /^(?:words|cells|everything)$/.test(subject.found.is);
  const isNamedOption = valuesLeft(wish, desk).some(({ text }) =>
    scene.targets.some(({ option }) => option === text && /\p{L}/u.test(text)),
  );
  const mayFill =
    written.length === 0 &&
    (isDetail || isNamedOption || (best?.odds ?? 0) < PLAINLY_MEANT) &&
    (!isLikely || isDetail || isNamedOption);
  const filled = mayFill && (!subject.found || isOfSelection) ? await fill(wish, desk, PLAINLY_PLACED) : [];
  // A tool bar's field works on what is selected.
  const selected = filled.length > 0 && subject.found ? [selecting(subject.found, '')] : [];
  if (selected.length > 0 && subject.span) spend(desk, subject.span);
  const steps = [...written, ...selected, ...filled];
  if (steps.length > 0) {
    agenda.begun = true;
    return { steps };
  }
  if (isLikely && !isElsewhere(best, understood)) return take(best, subject, understood, desk);
  const further = desk.foreseeing ? undefined : lookFurther(subject, understood, desk);
  if (further) return further;
  return best && best.p >= POSSIBLE
    ? take(best, subject, understood, desk)
    : { cannot: `Nothing here is for “${wish.text}”.` };
}
