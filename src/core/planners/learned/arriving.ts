/** The tab, page, folder or file that a job is to be done in is gone to first. */

import { is } from '../../act/items.ts';
import { folded, isStemOf } from '../../execute/match/names.ts';
import type { Referent } from '../../execute/match/scene.ts';
import type { Step } from '../../plan/schema.ts';
import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { opening } from './aim.ts';
import { isNotebook } from './browsing.ts';
import { describedBy, plainly } from './described.ts';
import { attempts, type Desk, type Outcome, spend, unspent } from './desk.ts';
import { toFolder } from './folders.ts';
import { filledIn } from './how-tos.ts';
import { shareIn, WORD } from './overlap.ts';
import { entryFor, isMedia, linesOf } from './things.ts';
import { endingOf, folderOf } from './values.ts';
import { LIKELY, type Ranked, slotOf } from './ways.ts';

/** The place of such a command is where its thing goes. */
const LEADS_SOMEWHERE = /\b(?:move|copy|duplicate|save|export|extract|print|add|sub)\b/i;
const MOVES = /\b(?:move|copy|save|export|print)\b/i;
/** The file that such a command is given is not one to work in. */
const TAKES_A_FILE = /\b(?:save|export|print|open|insert|import|attach|new|rename|compare)\b/i;
/** The chance that the job can be done there. */
const HOPE = 0.9;
const WITHIN = /\b(?:in|inside|under|from|on)(?: the| my)?(?: folder)? $/i;
const PAGE = /\b(?:page|article|tab)\b/i;

/** Another document that is open, by the name on its tab. */
function toTab(wish: Wish, desk: Desk): Step[] | undefined {
  const words = [...wish.around.matchAll(WORD)].flatMap(({ 0: word, index }) =>
    endingOf(word) || /\b(?:the|my) $/i.test(wish.around.slice(0, index)) ? word : [],
  );
  const values = spansOf(wish, 'value').flatMap(({ text }) => (endingOf(text) ? [] : text));
  const isNamed = (label: string) =>
    words.some((word) => (isStemOf(word, label) || word === label) && shareIn(word, values.join(' ')) === 0);
  const named = desk.scene.targets.filter(
    ({ item, label }) => item.role === 'tab' && endingOf(label) && isNamed(label),
  );
  const [tab] = named;
  if (!tab || named.length > 1 || is(tab.item, 'selected') || !attempts(desk, 'tab')) return undefined;
  return [{ do: 'press', on: { name: tab.label, role: 'tab' } }];
}

/** Where nothing here is likely, the part of the program that the wish speaks of: Contacts, for a new contact. */
function toSection(wish: Wish, way: Ranked | undefined, desk: Desk): Step[] | undefined {
  const { scene } = desk;
  const isSpokenOf = ({ item, label }: Referent) =>
    item.role === 'tab' && !endingOf(label) && shareIn(label, wish.around) === 1;
  const [tab, another] = scene.web ? [] : scene.targets.filter(isSpokenOf);
  const isServedHere = way && way.p >= LIKELY && way.targets[0] !== tab;
  if (!tab || another || isServedHere || is(tab.item, 'selected') || !attempts(desk, 'tab')) return undefined;
  return [{ do: 'press', on: { name: tab.label, role: 'tab' } }];
}

function toFile(wish: Wish, way: Ranked | undefined, desk: Desk): Step[] | undefined {
  const { scene, howTos } = desk;
  const spans = unspent(desk, wish.spans);
  const isShown = ({ text }: Span) =>
    scene.snapshot.window.includes(text) ||
    scene.targets.some(({ item, label }) => item.role === 'tab' && label === text);
  const file = spans.find((span) => /\.[a-z]{2,4}$/.test(span.text) && !/[@/]/.test(span.text) && !isShown(span));
  const howTo = howTos.toSorted((a, b) => Number(b.isOwn) - Number(a.isOwn)).find(({ name }) => name === 'Open File');
  if (!file || !howTo || linesOf(scene).length === 0 || slotOf(file, way) || wish.kind === 'go') return undefined;
  const takesIt = way ? TAKES_A_FILE.test(`${way.parent} ${way.label}`) : file.is === 'value' && !file.lent;
  if (takesIt || isMedia(file.text)) return undefined;
  const folder = spans.find(({ is, text }) => is === 'place' && folderOf(text));
  const slots = Object.entries(howTo.slots ?? {});
  const given = { file: file.text, folder: folder && folderOf(folder.text) } as Record<string, string | undefined>;
  const values = new Map(slots.flatMap(([name, slot]) => (given[slot.is] ? [[name, given[slot.is] as string]] : [])));
  spend(desk, file, ...(folder ? [folder] : []));
  const absent = slots.flatMap(([name]) => (values.has(name) ? [] : name));
  return filledIn(howTo, values, absent).steps;
}

async function toEntry(wish: Wish, way: Ranked | undefined, desk: Desk): Promise<Step[] | undefined> {
  const { scene, language, reading } = desk;
  const spans = unspent(desk, spansOf(wish, 'place', 'thing'));
  for (const span of spans) {
    const [before, onward] = [reading.goal.slice(0, span.start), reading.goal.slice(span.start, span.end + 8)];
    const isPage = PAGE.test(onward) && (WITHIN.test(before) || /\b(?:to|of)(?: the| my)? $/i.test(before));
    const slot = slotOf(span, way);
    const holdsAnother = span.is === 'place' || spansOf(wish, 'thing').length > 1;
    const isFolder = WITHIN.test(before) && holdsAnother && !slot && way !== undefined;
    const isSource = /from\D*$/i.test(before.slice(-16)) && spansOf(wish, 'value').some(({ text }) => endingOf(text));
    const isDestination = isSource || (span.is === 'place' && LEADS_SOMEWHERE.test(way?.label ?? ''));
    if (isPage ? PAGE.test(slot ?? '') : !isFolder || isDestination) continue;
    const entry = await entryFor(plainly(span.text.replace(/ page$/i, '')), scene, language, false);
    if (entry?.is !== 'entry' || entry.many || entry.p < (isPage ? 0.9 : 0.97)) continue;
    spend(desk, span);
    return [isPage ? { do: 'press', on: { name: entry.name, pick: 'first' } } : opening(entry, scene)];
  }
  return undefined;
}

/** Among the documents that a window lists, the one that the job is said to be in. */
async function toDocument(wish: Wish, way: Ranked | undefined, desk: Desk): Promise<Step[] | undefined> {
  const { scene, language, reading } = desk;
  const spans = unspent(desk, spansOf(wish, 'place', 'thing', 'value', 'from'));
  for (const span of isNotebook(scene) && spans.length > 1 && !way?.howTo?.isOwn ? spans : []) {
    const isWhere =
      span.is === 'place'
        ? !MOVES.test(way?.label ?? '')
        : span.is === 'thing' && WITHIN.test(reading.goal.slice(0, span.start));
    if (!isWhere || slotOf(span, way)) continue;
    const entry = await entryFor(plainly(span.text), scene, language, false);
    if (entry?.is !== 'entry' || entry.many || entry.p < 0.95 || entry.entries[0]?.kind !== 'row') continue;
    spend(desk, span);
    return is(entry.entries[0].item, 'selected') ? [] : [{ do: 'select', on: entry.name }];
  }
  return undefined;
}

/** A thing that is not listed may be in the folder that is named for its sort: the soup recipe, in Recipes. */
async function toItsSort(wish: Wish, desk: Desk): Promise<Step[] | undefined> {
  const { scene, language } = desk;
  const [span] = unspent(desk, spansOf(wish, 'thing'));
  if (
    !span ||
    scene.web ||
    linesOf(scene).length > 0 ||
    (await entryFor(plainly(span.text), scene, language, false))?.p === 1
  )
    return undefined;
  const sort = span.text.includes(' ') ? (span.text.split(' ').at(-1) ?? '') : describedBy(span, wish, desk).after;
  const [folder, own] = await Promise.all(
    [`${sort}s`, span.text.replace(` ${sort}`, '')].map((words) => entryFor(plainly(words), scene, language, false)),
  );
  const isFolder = folder?.is === 'entry' && folded(folder.name) === folded(`${sort}s`) && !folderOf(folder.name);
  return isFolder && !own && attempts(desk, 'sort') ? [opening(folder, scene)] : undefined;
}

/** `way` is the best, if any is possible. */
export async function arriving(wish: Wish, way: Ranked | undefined, desk: Desk): Promise<Outcome | undefined> {
  if (desk.scene.dialog !== null || /^(?:go|select|press|double|right)$/.test(wish.kind)) return undefined;
  const steps =
    toTab(wish, desk) ??
    toSection(wish, way, desk) ??
    toFile(wish, way, desk) ??
    toFolder(wish, way, desk) ??
    (await toDocument(wish, way, desk)) ??
    (await toEntry(wish, way, desk)) ??
    (await toItsSort(wish, desk));
  return steps && { steps, hope: HOPE };
}
