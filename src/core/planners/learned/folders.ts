/** What all file managers do alike: a folder is gone to by its path, and a file is carried there on the clipboard. */

import { folded } from '../../execute/match/names.ts';
import type { Referent, Scene } from '../../execute/match/scene.ts';
import type { Step } from '../../plan/schema.ts';
import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { opening, selecting } from './aim.ts';
import { plainly } from './described.ts';
import { type Desk, type Outcome, spend, unspent, valuesLeft } from './desk.ts';
import { weigh } from './misgivings.ts';
import { shareIn } from './overlap.ts';
import type { Understood } from './ranker.ts';
import { type Subject, subjectOf } from './subject.ts';
import { entryFor, type Found, linesOf } from './things.ts';
import { endingOf, folderOf, withEnding } from './values.ts';
import { bare, type Ranked, slotOf } from './ways.ts';

const CARRIES = /^(move|copy)\b.*\b(?:to|into)\b(?! (?:trash|bin|new))/i;
const NAMES = /^(?:rename|(?:create )?(?:new )?folder|empty (?:file|document))$/i;
const MAKES_FOLDER = /^(?:(?:create|move into) )?(?:new )?folder$/i;
const FROM = /\b(?:from|out of)(?: the| my)? $/i;
const WITHIN = /\b(?:in|inside|under|on)(?: the| my)?(?: folder)? $/i;

/** One that builds its menus as they open is known by its name. */
export const isFileManager = (scene: Scene) =>
  !scene.web &&
  linesOf(scene).length === 0 &&
  (/^(?:thunar|files|file manager)\b/i.test(scene.snapshot.app) ||
    scene.targets.some(({ label }) => /^(?:show )?hidden(?: files)?$/i.test(bare(label))));

/** Its Bookmarks menu pays no heed to what is selected. */
export const isOfFolderInFront = ({ targets }: Ranked, scene: Scene) =>
  targets[0]?.item.groups?.[0] === 'Bookmarks' && isFileManager(scene);

const key = (value: string): Step => ({ do: 'key', value });

const lastOf = (path: string) => path.split('/').at(-1) ?? '';

/** A title gives only a folder's own name, which tells no more than which of the home's it is. */
function isShowing({ snapshot }: Scene, path: string): boolean {
  const title = snapshot.window.split(/ [-–—] /)[0] ?? '';
  return /^~\/[^/]+$/.test(path) && folded(lastOf(title)) === folded(lastOf(path));
}

const showing = (name: string) => [{ on: { role: 'window' as const }, contains: name }];

function byPath(path: string): Step[] {
  const expect = path === '~' ? undefined : showing(lastOf(path));
  return [key('Mod+l'), { do: 'type', value: path }, { ...key('Enter'), expect }];
}

/** Drawn names cannot be seen to be selected together. */
const canBeTakenUp = (found: Found | undefined): found is Extract<Found, { is: 'entry' }> =>
  found?.is === 'entry' && !(found.many && found.entries[0]?.item.source === 'ocr');

/** One file is cut or copied from its own menu, which every file manager has. */
function takingUp(found: Extract<Found, { is: 'entry' }>, words: string, value: 'Cut' | 'Copy'): Step[] {
  return found.many ? [selecting(found, words), { do: 'command', value }] : [{ do: 'command', on: found.name, value }];
}

const there = (name: string) => [{ on: name, is: 'present' as const }];

const typedOver = (name: string): Step[] => [
  key('Mod+a'),
  { do: 'type', value: name },
  { ...key('Enter'), expect: there(name) },
];

/** A name that is edited under its icon may be in no field that can be seen. */
export function naming(wish: Wish, desk: Desk): Step[] {
  const { scene, agenda } = desk;
  const [given, other] = valuesLeft(wish, desk);
  const opener = agenda.form?.opener ?? '';
  if (!given || other || scene.dialog !== null || !NAMES.test(opener) || !isFileManager(scene)) return [];
  // With no editor open, these keys would select every file and open them all.
  if (desk.situation.history.at(-1)?.effect.effect !== 'changed') return [];
  const name = /^rename/i.test(opener) ? withEnding(given.text, endingOf(agenda.subject ?? '')) : given.text;
  spend(desk, given);
  Object.assign(agenda, { form: undefined, subject: name });
  return typedOver(name);
}

/** Goes to the folder that the wish's file is said to be in. */
export function toFolder(wish: Wish, way: Ranked | undefined, desk: Desk): Step[] | undefined {
  const { scene, reading } = desk;
  if (!isFileManager(scene)) return undefined;
  const places = unspent(desk, spansOf(wish, 'place'));
  const isSource = (span: Span) => {
    const before = reading.goal.slice(0, span.start);
    const mayBeGoal = (CARRIES.test(way?.label ?? '') || slotOf(span, way) !== undefined) && places.at(-1) === span;
    return FROM.test(before) || (WITHIN.test(before) && !mayBeGoal);
  };
  const source = places.find((span) => folderOf(span.text) && isSource(span));
  const path = source && folderOf(source.text);
  if (!source || !path) return undefined;
  spend(desk, source);
  return isShowing(scene, path) ? undefined : byPath(path);
}

/** For a wish that is only to go to one of the folders that every home has. */
export function homeward({ wish, recalled }: Understood, desk: Desk): Step[] {
  const [span, another] = unspent(desk, wish.spans);
  const asked = wish.kind === 'go' && span ? span.text : recalled[0]?.labels[0]?.split(' > ').at(-1);
  const path = asked && !another && shareIn(asked, wish.text) === 1 && folderOf(asked);
  if (!path || (span && folderOf(span.text) !== path) || !isFileManager(desk.scene)) return [];
  spend(desk, ...wish.spans);
  return byPath(path);
}

/** A folder that is listed beside the file comes before the home's own of that name. None if it is the one in front. */
async function goingTo({ text }: Span, file: Referent | undefined, { scene, language }: Desk): Promise<Step[]> {
  const [path, listed] = [folderOf(text), await entryFor(plainly(text), scene, language, false)];
  const isBeside = ({ item }: Referent) => item.role === file?.item.role && item.row?.list === file.item.row?.list;
  const isFolder = listed?.is === 'entry' && listed.p >= 0.95 && !endingOf(listed.name);
  if (isFolder && (!path || listed.entries.every(isBeside)))
    return [{ ...opening(listed, scene), expect: showing(listed.name) }];
  return path && !isShowing(scene, path) ? byPath(path) : [];
}

/** A move or a copy into a folder, under a new name if one is given. */
export async function filing(wish: Wish, way: Ranked, subject: Subject, desk: Desk): Promise<Outcome | undefined> {
  const { scene, agenda } = desk;
  const { span, found } = subject;
  const verb = CARRIES.exec(way.label)?.[1]?.toLowerCase();
  const place = unspent(desk, spansOf(wish, 'place')).at(-1);
  const isServed = way.howTo?.isOwn && way.binding?.left.length === 0 && !way.facts?.unseen;
  if (!verb || !place || !span || !canBeTakenUp(found) || isServed || !isFileManager(scene)) return undefined;
  const isKept = verb === 'move' && /\b(?:keep|stays?|copy)\b/i.test(desk.reading.goal);
  if (isKept || FROM.test(desk.reading.goal.slice(0, place.start)))
    return { cannot: `It is not clear where “${wish.text}” is to leave it.` };
  const going = await goingTo(place, found.entries[0], desk);
  const [given, other] = valuesLeft(wish, desk);
  if (going.length === 0 || other || (given && found.many)) return undefined;
  const name = given && withEnding(given.text, endingOf(found.name));
  const renaming: Step[] = name ? [{ do: 'select', on: found.name }, key('F2'), ...typedOver(name)] : [];
  weigh(way, subject, way.label, wish, desk);
  spend(desk, span, place, ...(given ? [given] : []));
  Object.assign(agenda, { begun: true, knowing: true, chance: agenda.chance * found.p, subject: name ?? found.name });
  return {
    steps: [
      ...takingUp(found, span.text, verb === 'move' ? 'Cut' : 'Copy'),
      ...going,
      { do: 'command', value: 'Paste', expect: (found.names ?? [found.name]).flatMap(there) },
      ...renaming,
    ],
  };
}

/** A new folder, and the next wish's files for it. They are taken up first, as the folder may be made out of their sight. */
export async function gathering(wish: Wish, way: Ranked, desk: Desk): Promise<Outcome | undefined> {
  const { scene, agenda, reading } = desk;
  const next = reading.wishes[agenda.at + 1];
  const [[name, other], [place]] = [valuesLeft(wish, desk), unspent(desk, spansOf(wish, 'place'))];
  const verb = /^\W*(?:and |then )?(move|put|copy)\b.*\b(?:(?:in ?to|in|to) (?:it|there)|there)$/i.exec(
    next?.text ?? '',
  )?.[1];
  if (!next || !verb || !name || other || !MAKES_FOLDER.test(way.label) || !isFileManager(scene)) return undefined;
  const { span, found } = await subjectOf(next, desk);
  const isHere = ({ text }: Span) => isShowing(scene, folderOf(text) ?? '') || /^(?:it|t?here)$/i.test(text);
  const isPlain = next.spans.every((one) => one === span || one.is === 'all' || (one.is === 'place' && isHere(one)));
  if (!span || !canBeTakenUp(found) || !isPlain || reading.bans.length > 0) return undefined;
  const going = place && !isHere(place) ? await goingTo(place, found.entries[0], desk) : undefined;
  if (going?.length === 0) return undefined;
  weigh(way, {}, way.label, wish, desk);
  spend(desk, ...wish.spans, ...next.spans);
  Object.assign(agenda, {
    at: agenda.at + 1,
    spans: undefined,
    begun: true,
    knowing: true,
    chance: agenda.chance * found.p,
  });
  const copies = /\bcop(?:y|ies)\b/i.test(next.text);
  return {
    steps: [
      ...takingUp(found, span.text, copies ? 'Copy' : 'Cut'),
      ...(going ?? []),
      key('Mod+Shift+n'),
      ...typedOver(name.text),
      { do: 'double-press', on: name.text, expect: showing(name.text) },
      { do: 'command', value: 'Paste', expect: (found.names ?? [found.name]).flatMap(there) },
    ],
  };
}
