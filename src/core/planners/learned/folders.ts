/** What all file managers do alike: a folder is gone to by its path, and a file is carried there on the clipboard. */

import { folded } from '../../execute/match/names.ts';
import type { Scene } from '../../execute/match/scene.ts';
import type { Step } from '../../plan/schema.ts';
import { type Span, spansOf, type Wish } from '../../reader/reading.ts';
import { opening, selecting } from './aim.ts';
import { plainly } from './described.ts';
import { type Desk, type Outcome, spend, unspent, valuesLeft } from './desk.ts';
import { weigh } from './misgivings.ts';
import { shareIn } from './overlap.ts';
import type { Understood } from './ranker.ts';
import type { Subject } from './subject.ts';
import { entryFor, linesOf } from './things.ts';
import { endingOf, folderOf, withEnding } from './values.ts';
import { bare, type Ranked } from './ways.ts';

const CARRIES = /^(move|copy)\b.*\b(?:to|into)\b(?! (?:trash|bin|new))/i;
const NAMES = /^(?:rename|(?:create )?(?:new )?folder|empty (?:file|document))$/i;
const FROM = /\b(?:from|out of)(?: the| my)? $/i;
const WITHIN = /\b(?:in|inside|under|on)(?: the| my)?(?: folder)? $/i;

export const isFileManager = (scene: Scene) =>
  !scene.web &&
  linesOf(scene).length === 0 &&
  scene.targets.some(({ label }) => /^(?:show )?hidden(?: files)?$/i.test(bare(label)));

/** Its Bookmarks menu pays no heed to what is selected. */
export const isOfFolderInFront = ({ targets }: Ranked, scene: Scene) =>
  targets[0]?.item.groups?.[0] === 'Bookmarks' && isFileManager(scene);

const key = (value: string): Step => ({ do: 'key', value });

const isShowing = ({ snapshot }: Scene, path: string) =>
  folded(
    snapshot.window
      .split(/ [-–—] /)[0]
      ?.split('/')
      .at(-1) ?? '',
  ) === folded(path.split('/').at(-1) ?? '');

const byPath = (path: string): Step[] => [key('Mod+l'), { do: 'type', value: path }, key('Enter')];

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
  const name = /^rename/i.test(opener) ? withEnding(given.text, endingOf(agenda.subject ?? '')) : given.text;
  spend(desk, given);
  Object.assign(agenda, { form: undefined, subject: name });
  return typedOver(name);
}

/** Goes to the folder that the wish's file is said to be in. */
export async function toFolder(wish: Wish, way: Ranked | undefined, desk: Desk): Promise<Step[] | undefined> {
  const { scene, reading, language } = desk;
  if (!isFileManager(scene)) return undefined;
  const places = unspent(desk, spansOf(wish, 'place'));
  const [thing] = unspent(desk, spansOf(wish, 'thing'));
  const isListed = thing && (await entryFor(plainly(thing.text), scene, language, false))?.is === 'entry';
  const isSource = (span: Span) => {
    const before = reading.goal.slice(0, span.start);
    const mayBeGoal = CARRIES.test(way?.label ?? '') && places.at(-1) === span;
    return FROM.test(before) || (WITHIN.test(before) && !mayBeGoal && !isListed);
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

/** A move or a copy into a folder, under a new name if one is given. */
export async function filing(wish: Wish, way: Ranked, subject: Subject, desk: Desk): Promise<Outcome | undefined> {
  const { scene, language, agenda } = desk;
  const { span, found } = subject;
  const verb = CARRIES.exec(way.label)?.[1]?.toLowerCase();
  const place = unspent(desk, spansOf(wish, 'place')).at(-1);
  const isServed = way.howTo?.isOwn && way.binding?.left.length === 0 && !way.facts?.unseen;
  if (!verb || !place || !span || found?.is !== 'entry' || isServed || !isFileManager(scene)) return undefined;
  const [path, listed] = [folderOf(place.text), await entryFor(plainly(place.text), scene, language, false)];
  const going = path ? byPath(path) : listed?.is === 'entry' && listed.p >= 0.95 ? [opening(listed, scene)] : [];
  const [given, other] = valuesLeft(wish, desk);
  if (going.length === 0 || other || (given && found.many)) return undefined;
  const name = given && withEnding(given.text, endingOf(found.name));
  const renaming: Step[] = name ? [{ do: 'select', on: found.name }, key('F2'), ...typedOver(name)] : [];
  weigh(way, subject, way.label, wish, desk);
  spend(desk, span, place, ...(given ? [given] : []));
  Object.assign(agenda, { begun: true, knowing: true, chance: agenda.chance * found.p, subject: name ?? found.name });
  return {
    steps: [
      selecting(found, span.text),
      { do: 'command', value: verb === 'move' ? 'Cut' : 'Copy' },
      ...going,
      { do: 'command', value: 'Paste', expect: (found.names ?? [found.name]).flatMap(there) },
      ...renaming,
    ],
  };
}
