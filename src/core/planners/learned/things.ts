/** Which of the user's things some words mean: a row or an entry, a stretch of a document, or cells. */

import vocabulary from '../../../../resources/words/vocabulary.json' with { type: 'json' };
import { is, isProse } from '../../act/items.ts';
import { cellsOf, isSheetCell, textOf } from '../../execute/match/content.ts';
import { folded, holding, placesOf } from '../../execute/match/names.ts';
import { inDialog, type Referent, type Scene } from '../../execute/match/scene.ts';
import type { ReferenceKeys } from '../../plan/schema.ts';
import { cosine, type Language } from '../../reader/language.ts';
import type { Span } from '../../reader/reading.ts';
import { termsOf } from '../../words/terms.ts';
import { listOf } from '../../words/vocabulary.ts';
import { contentOf, shareIn } from './overlap.ts';

/** What the goal says of one thing. `after` is the word that follows, which is often its sort. */
export interface Described {
  words: string;
  traits: string[];
  after: string;
  nth?: Span;
  all: boolean;
  /** The words stood in quotation marks, and so are meant to the letter. */
  isQuoted?: boolean;
}

export type Found = { p: number } & (
  | { is: 'entry'; name: string; entries: Referent[]; many: boolean; names?: string[] }
  | { is: 'words'; on: ReferenceKeys & { text: string } }
  | { is: 'cells'; cell: string }
  | { is: 'rows'; keys: ReferenceKeys }
  | { is: 'everything' }
);

const WHOLES = listOf(vocabulary.wholes).join(' ');
const TITLES = listOf(vocabulary.titles).join(' ');
const LINE = /^(?:line|row|sentence|paragraph|para|bullet|item|point)s?$/i;
const ADDRESS = /(?<![\p{L}\d])([a-z]{1,2}\d{1,5})(?:\s*(?::|-|to|through|thru)\s*([a-z]{1,2}\d{1,5}))?(?![\p{L}\d])/iu;
/** A file manager may draw its icons' names, and longer lines are a text. */
const DRAWN_NAME_WORDS = 3;
/** Of cosines between subjects: what is near at all, and how far ahead the best has to be. */
const TOPIC = { near: 0.42, ahead: 0.1, most: 40 };

/** It is only a word for the document in front. */
export const isWhole = (words: string, { snapshot }: Scene) =>
  shareIn(words, WHOLES) === 1 || (contentOf(words).length > 0 && shareIn(words, `${WHOLES} ${snapshot.window}`) === 1);

/** From 1, or back from -1. */
export function placeOf({ text }: Pick<Span, 'text'>): number | undefined {
  if (/\b(?:last|bottom|final|closing)\b/i.test(text)) return /\b(?:second|2nd|next)\b|but one/i.test(text) ? -2 : -1;
  if (/\b(?:top|opening)\b/i.test(text)) return 1;
  return termsOf(text)
    .map(({ stem }) => Number.parseInt(stem, 10))
    .find((place) => place > 0);
}

const atPlace = <T>(all: T[], place: number) => all.at(place > 0 ? place - 1 : place);

/** The lines of a document that the program draws. Names under icons are shorter. */
function drawnLinesOf({ snapshot, dialog }: Scene): string[] {
  const drawn = snapshot.items.filter(({ source, label }) => source === 'ocr' && /\p{L}{2}/u.test(label));
  const sentences = drawn.filter(({ label }) => label.split(' ').length > 2 * DRAWN_NAME_WORDS);
  return dialog === null && sentences.length > 1 ? drawn.map(({ label }) => label) : [];
}

function entriesOf(scene: Scene): { referent: Referent; cells: string[] }[] {
  const [seen, isOfDocument] = [new Set<string>(), drawnLinesOf(scene).length > 0];
  return scene.targets.flatMap((referent) => {
    const { item, row, kind, option } = referent;
    const isDrawn =
      item.source === 'ocr' &&
      !isOfDocument &&
      !item.label.includes(':') &&
      item.label.split(' ').length <= DRAWN_NAME_WORDS;
    const isEntry =
      row !== null || isDrawn || kind === 'row' || item.role === 'tab' || (item.role === 'link' && scene.web);
    const isOtherTab = item.role === 'tab' && !is(item, 'selected');
    const isOwn = scene.dialog === null ? !(scene.web && item.chrome) || isOtherTab : inDialog(item, scene);
    if (!isEntry || !isOwn || option !== null || isSheetCell(item) || is(item, 'in-closed-menu')) return [];
    if (item.role === 'columnheader' || kind === 'field' || seen.has(row ?? item.id)) return [];
    seen.add(row ?? item.id);
    const cells = cellsOf(referent, scene);
    // A column of addresses is often hidden, and repeats the name.
    return { referent, cells: cells.length > 1 ? cells.filter((cell) => !cell.includes('://')) : cells };
  });
}

export const isMedia = (name: string) =>
  Object.values(vocabulary.fileKinds).some((endings) => listOf(endings).includes(name.split('.').at(-1) ?? ''));

/** The words are a kind of file, and one of the cells names such a file. */
const isOfKind = (words: string, cells: string[]) =>
  Object.entries(vocabulary.fileKinds).some(
    ([names, endings]) =>
      shareIn(words, names) === 1 &&
      cells.some((cell) => listOf(endings).includes(/\.(\w+)$/.exec(cell)?.[1]?.toLowerCase() ?? '')),
  );

/** All of the words have to be there, but for a last one that names the sort. A look-alike is another thing. */
function fitOf(words: string, cells: string[]): number {
  const holds = cells.map((cell) => holding(words, cell.replace(/(?<=\w)\.[a-z]\w{1,3}$/, '')) ?? holding(words, cell));
  if (holds.includes('is')) return 1;
  const text = cells.join(' ');
  const [, head = '', last = ''] = /^(.*\S)\s+(\S+)$/.exec(words) ?? [];
  const hasSort = /^\p{Ll}+$/u.test(last);
  if (shareIn(words, text) === 1) return hasSort && cells.some((cell) => holding(head, cell) === 'is') ? 0.95 : 0.9;
  if (shareIn(words, text, true) === 1) return 0.8;
  if (isOfKind(words, cells)) return 0.75;
  return hasSort && shareIn(head, text, true) === 1 ? 0.7 : 0;
}

async function nearestTopic<T>(words: string, all: T[], textFor: (one: T) => string, language: Language) {
  // A name or a number is there as it is, or not at all.
  if (/[\p{Lu}\d.]/u.test(words) || all.length === 0 || all.length > TOPIC.most) return undefined;
  const [wanted, ...topics] = await language.topics([words, ...all.map(textFor)]);
  const [best, next] = topics
    .map((topic, at) => ({ one: all[at], near: cosine(topic, wanted) }))
    .sort((a, b) => b.near - a.near);
  return best && best.near > TOPIC.near && best.near - (next?.near ?? 0) > TOPIC.ahead ? best.one : undefined;
}

export async function entryFor(
  thing: Described,
  scene: Scene,
  language: Language,
  byTopic = true,
): Promise<Found | undefined> {
  const { words, traits, nth, all } = thing;
  const entries = entriesOf(scene);
  const scored = entries.map((entry) => {
    const fit = fitOf(words, entry.cells);
    const told = traits.filter((trait) => shareIn(trait, entry.cells.join(' '), true) >= 0.5).length;
    return { ...entry, fit, told, score: fit && fit + told + (entry.referent.item.role === 'tab' ? -0.05 : 0) };
  });
  const top = Math.max(0, ...scored.map(({ score }) => score));
  const fitting = scored.filter(({ score, fit }) => top > 0 && (all ? fit > 0 && score > top - 0.4 : score === top));
  const place = nth && placeOf(nth);
  // "The other one" is not the one that is named.
  if (nth && /other/i.test(nth.text)) return undefined;
  const chosen = place ? [atPlace(fitting, place) ?? []].flat() : fitting;
  const [first] = chosen;
  if (!first) {
    const near = await nearestTopic(
      words,
      entries.filter(({ referent: { item } }) => byTopic && !item.chrome && item.role !== 'tab'),
      ({ cells }) => cells.join(' '),
      language,
    );
    return (
      near && {
        is: 'entry',
        name: near.cells.find((cell) => /\p{L}/u.test(cell)) ?? '',
        entries: [near.referent],
        many: false,
        p: 0.55,
      }
    );
  }
  const nameAmong = (cells: string[]) =>
    cells.find((cell) => cell !== '' && folded(words).startsWith(`${folded(cell)} `) && fitOf(words, cells) === 0.95) ??
    cells.toSorted((a, b) => fitOf(words, [b]) - fitOf(words, [a]) || shareIn(words, b) - shareIn(words, a))[0] ??
    words;
  const name = nameAmong(first.cells);
  const many =
    new Set(chosen.map(({ cells }) => (all ? cells.join() : nameAmong(cells)))).size > 1 &&
    (all || /[^s]s$/.test(words) || /[^s]s$/.test(thing.after));
  // The executor is given words, and they have to find this row and no other.
  const isShared = (text: string) =>
    entries.some((other) => other.referent !== first.referent && other.cells.includes(text));
  const own = many || !isShared(name) ? name : first.cells.find((cell) => !isShared(cell));
  if (own === undefined || (many && traits.length > 0)) return undefined;
  const isLookalike = words.includes(' ') && /^\p{Lu}/u.test(words) && holding(words, name) === 'longer';
  const isTied = !many && new Set(chosen.map(({ cells }) => folded(cells.join()))).size > 1;
  const p = (0.6 + 0.4 * first.fit) * (first.told < traits.length ? 0.8 : 1) * (isTied ? 0.5 : 1);
  const names = many ? [...new Set(chosen.map(({ cells }) => nameAmong(cells)))] : undefined;
  return {
    is: 'entry',
    names,
    name: isLookalike ? words : own,
    entries: chosen.map(({ referent }) => referent),
    many,
    p,
  };
}

export function linesOf(scene: Scene): string[] {
  const { snapshot, web } = scene;
  const prose = snapshot.items.filter((item) => isProse(item) && !(web && item.chrome) && item.dialog === undefined);
  if (prose.length === 0 && !web) return drawnLinesOf(scene);
  return prose
    .flatMap((item) => (item.value ?? '').split('\n'))
    .map((line) => line.trim())
    .filter(Boolean);
}

export async function wordsFor(thing: Described, scene: Scene, language: Language): Promise<Found | undefined> {
  const { words, traits, after, nth } = thing;
  const lines = linesOf(scene);
  const found = (text: string | undefined, p: number): Found | undefined =>
    text ? { is: 'words', on: { text }, p } : undefined;
  if (lines.length === 0) return undefined;
  const last = words.split(' ').at(-1) ?? '';
  const isLine = LINE.test(after) || LINE.test(last);
  const place =
    (nth && placeOf(nth)) ?? (isLine || /^(?:line|paragraph) \d/i.test(words) ? placeOf({ text: words }) : undefined);
  if (place) return found(atPlace(lines, place), 0.9);
  const holder = lines.find((line) => placesOf(words, line).length > 0);
  if (holder && !isLine) {
    const [at = 0] = placesOf(words, holder);
    return found(holder.slice(at, at + words.length), 0.95);
  }
  if (thing.isQuoted) return found(holder, 0.95);
  if (shareIn(words.replace(/ line$/i, ''), TITLES) === 1) return found(lines[0], 0.9);
  if (isWhole(words, scene) && !LINE.test(after)) return undefined;
  const told = [
    nth?.text ?? '',
    words.replace(new RegExp(`\\b${LINE.source.slice(1, -1)}\\b`, 'gi'), ''),
    ...traits,
  ].join(' ');
  const [best, next] = lines
    .map((line) => ({ line, share: shareIn(told, line, true) }))
    .sort((a, b) => b.share - a.share);
  if (best && best.share >= 0.6) return found(best.line, best.share === next?.share ? 0.45 : 0.5 + 0.4 * best.share);
  return found(await nearestTopic(told, lines, (line) => line, language), 0.5);
}

/** An address, a row or column by its number or letter, a column by its heading, or the cell that holds the words. */
export function cellsFor({ words, after, nth }: Described, scene: Scene, column?: string): Found | undefined {
  const cells = scene.snapshot.items.filter((item) => isSheetCell(item) && item.value);
  const found = (cell: string, p: number): Found => ({ is: 'cells', cell, p });
  const [, from, to] = ADDRESS.exec(words) ?? [];
  if (from) return found([from, to].filter(Boolean).join(':').toUpperCase(), 0.98);
  const [letterOf, rowOf] = [(label = '') => label.replace(/\d+/, ''), (label = '') => label.replace(/\D+/, '')];
  const [first, last] = [cells[0]?.label, cells.at(-1)?.label];
  if (!first) return undefined;
  const widest = cells
    .map(({ label }) => letterOf(label))
    .sort()
    .at(-1);
  const across = (row: string) => `${letterOf(first)}${row}:${widest}${row}`;
  const down = (letter: string) => `${letter}${Number(rowOf(first)) + 1}:${letter}${rowOf(last)}`;
  const said = `${nth?.text ?? ''} ${words} ${after}`;
  if (/\b(?:head(?:er|ing)s?|title)\b/i.test(words)) return found(across(rowOf(first)), 0.85);
  const row = /\brow\b/i.test(said) ? placeOf({ text: said }) : undefined;
  if (row) return found(across(row > 0 ? String(row) : rowOf(last)), 0.85);
  const letter = /\bcol(?:umn)? ([a-z])\b/i.exec(words)?.[1] ?? (/^[A-Z]$/.test(words) ? words : undefined);
  if (letter) return found(down(letter.toUpperCase()), 0.85);
  const holder = (text: string, among = cells) =>
    among.find((item) => shareIn(text, textOf(item)) === 1) ??
    among.find((item) => shareIn(textOf(item), text, true) === 1);
  const heads = cells.filter(({ label }) => rowOf(label) === rowOf(first));
  const [named, beside] = [heads, cells.slice(heads.length)].map((among) =>
    among.find((item) => /\p{L}/u.test(textOf(item)) && shareIn(textOf(item), `${words} ${after}`) === 1),
  );
  // "The rent amount" is where a row and a column cross.
  if (named && beside && letterOf(named.label) !== letterOf(beside.label) && shareIn(textOf(named), words) === 1)
    return found(letterOf(named.label) + rowOf(beside.label), 0.85);
  const own = holder(words)?.label;
  if (!own) return undefined;
  if (rowOf(own) === rowOf(first)) return found(down(letterOf(own)), 0.8);
  const head = column && holder(column, heads)?.label;
  return found(
    head ? `${letterOf(head)}${rowOf(own)}` : /\b(?:row|line)\b/i.test(said) ? across(rowOf(own)) : own,
    0.8,
  );
}

export const isSheet = ({ snapshot }: Scene) => snapshot.items.some(isSheetCell);

/** Whichever of the three fits best. */
export async function thingFor(thing: Described, scene: Scene, language: Language): Promise<Found | undefined> {
  const isAllOfIt =
    linesOf(scene).length > 0 ? isWhole(thing.words, scene) : /^(?:all|everything|files?|items?)$/i.test(thing.words);
  if (thing.all && isAllOfIt && !/select/i.test(thing.words)) return { is: 'everything', p: 0.9 };
  const isListedKind = entriesOf(scene).some(({ cells }) => isOfKind(thing.words, cells));
  const all = [
    isSheet(scene) ? cellsFor(thing, scene) : undefined,
    await wordsFor(thing, scene, language),
    isWhole(thing.words, scene) && !/\.\w/.test(thing.words) && !thing.nth && !isListedKind
      ? undefined
      : await entryFor(thing, scene, language),
  ].filter((one) => one !== undefined);
  // A document's tab bears its name, and is not what a command is to work on.
  const isOwnTab = (one: Found) =>
    one.is === 'entry' && one.entries[0]?.item.role === 'tab' && is(one.entries[0].item, 'selected');
  return all.filter((one) => !isOwnTab(one)).sort((a, b) => b.p - a.p)[0];
}
