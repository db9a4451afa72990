/** A question is answered from a table, from beside a caption or from a text, which may first have to be brought up. */

import { inView, is, isProse } from '../../act/items.ts';
import { captioned, isSheetCell, membersOf, textOf } from '../../execute/match/content.ts';
import { placesOf } from '../../execute/match/names.ts';
import { inDialog, type Referent, type Scene } from '../../execute/match/scene.ts';
import type { Reference, ReferenceKeys } from '../../plan/schema.ts';
import { cosine } from '../../reader/language.ts';
import { spansOf, type Wish } from '../../reader/reading.ts';
import { STOP } from '../../words/vocabulary.ts';
import { take } from './act.ts';
import { opening } from './aim.ts';
import { browsing } from './browsing.ts';
import { attempts, type Desk, note, ON, type Outcome, spend } from './desk.ts';
import { isFileManager } from './folders.ts';
import { contentOf, shareIn } from './overlap.ts';
import { rank, type Understood } from './ranker.ts';
import { columnFor, columnsOn, isMeasured, rowsFor } from './rows.ts';
import type { Subject } from './subject.ts';
import { type Found, isSheet } from './things.ts';
import { waysFor } from './ways.ts';

/** From this chance a value is read rather than looked for further. */
const LIKELY = 0.45;
const POSSIBLE = 0.2;
const SAID_OUTRIGHT = 0.8;
const RATHER_THAN_COUNT = 0.7;
/** Log odds that a line answers, from its subject's cosine and the share of the question's words that it has. */
const LINE = { any: -3.5, topic: 7, said: 4, figure: 1 };
const MOST_LINES = 30;
/** Shorter texts are labels. */
const PROSE_WORDS = 4;
const WANTS_FIGURE = /\b(?:how (?:many|much|long|old|big)|when|whens|what time|number|price|cost|date)\b/i;

const CHANGING = /\b(?:insert|format|add|new|create|delete|remove|save|send|sort|replace|cut|paste)\b/i;

/** A line does not say where it stands. */
const WANTS_PLACE = /\b(?:what|which) (?:line|row|page|slide)\b/i;

const isOwn = ({ item }: Referent, scene: Scene) =>
  !is(item, 'in-closed-menu') && (scene.dialog === null ? !(scene.web && item.chrome) : inDialog(item, scene));

/** The captions that a value stands after. */
export function captionsOn(scene: Scene): string[] {
  const captions = scene.targets.flatMap((target) => {
    const { item, kind, label } = target;
    if (isSheetCell(item) || kind === 'button' || !isOwn(target, scene)) return [];
    const lines = isProse(item) ? (item.value ?? '').split('\n') : [label];
    const inLines = lines.flatMap((line) => /^([^:]{1,40}):\s+\S/.exec(line)?.[1] ?? []);
    const names = kind === 'field' ? !isProse(item) && textOf(item) !== '' : captioned(target, scene) !== item;
    return inLines.length === 0 && names && label !== '' ? label.replace(/:$/, '') : inLines;
  });
  return [...new Set(captions)].filter((caption) => /\p{L}{2}/u.test(caption) && !STOP.has(caption.toLowerCase()));
}

interface Source {
  on: Reference;
  p: number;
}

/** A cell that is asked for by its address, or one in the row of a cell that names the thing. */
async function cellFor(
  { cell, p }: Extract<Found, { is: 'cells' }>,
  wish: Wish,
  desk: Desk,
): Promise<Source | undefined> {
  if (placesOf(cell, wish.text).length > 0) return { on: { cell }, p };
  const rowOf = (address: string) => address.replace(/^\D+/, '');
  const beside = desk.scene.snapshot.items.filter(
    (item) => isSheetCell(item) && item.value && item.label !== cell && rowOf(item.label) === rowOf(cell),
  );
  const best = await columnFor(
    undefined,
    wish,
    desk,
    isMeasured,
    beside.flatMap(({ column }) => column ?? []),
  );
  const own = beside.find(({ column }) => column === best?.column) ?? (beside.length === 1 ? beside[0] : undefined);
  return own && wish.kind === 'ask' ? { on: { cell: own.label }, p: best?.p ?? 1 } : undefined;
}

async function valueFor(understood: Understood, { found }: Subject, desk: Desk): Promise<Source | undefined> {
  const { scene, language } = desk;
  if (found?.is === 'cells') return cellFor(found, understood.wish, desk);
  const [entry] = found?.is === 'entry' && scene.dialog === null ? found.entries : [];
  const row = found?.is === 'rows' ? found.keys : entry && found?.is === 'entry' ? { in: found.name } : undefined;
  const columns = entry
    ? membersOf(entry, scene).flatMap((cell) => (shareIn(textOf(cell), understood.wish.text) < 1 && cell.column) || [])
    : row
      ? columnsOn(scene)
      : [];
  // The name beside a file's is another file's.
  const hasCaptions = scene.dialog !== null || !isFileManager(scene);
  // A caption elsewhere is the thing's only once that has been opened.
  const isCurrent = !row || desk.agenda.tried.includes('opened') || (entry && is(entry.item, 'selected'));
  const offered = [
    ...(understood.wish.kind === 'ask' ? columns : []).map((label) => ({
      label,
      on: { ...row, role: undefined, column: label },
    })),
    ...(isCurrent && hasCaptions
      ? captionsOn(scene).filter((label) => entry?.item.source !== 'ocr' || label !== entry.label)
      : []
    ).map((label) => ({ label, on: label })),
  ];
  const [best] = await rank(understood, offered, language, (a, b) => a.label === b.label);
  const [said, another] = offered.filter(({ label }) => shareIn(label, understood.wish.text) === 1);
  if (said && !another && (row || best?.label === said.label || (best?.p ?? 0) < LIKELY))
    return { on: said.on, p: Math.max(SAID_OUTRIGHT, best?.label === said.label ? best.p : 0) };
  const asksWhich = found?.is === 'rows' && /\b(?:which|who)\b/i.test(understood.wish.text);
  return asksWhich ? { on: found.keys, p: found.p } : best && { on: best.on, p: best.p };
}

async function lineFor(wish: Wish, { scene, language }: Desk): Promise<Source | undefined> {
  const texts = scene.targets.flatMap((target) => {
    const { item, kind } = target;
    const holdsText = isProse(item) || (kind === 'text' && inView(item)) || (kind === 'row' && scene.web);
    const isOpened = kind === 'row' && is(item, 'selected');
    return holdsText && !isOpened && isOwn(target, scene) ? textOf(item).split('\n') : [];
  });
  const lines = [...new Set(texts.map((line) => line.trim()))]
    .filter((line) => line.split(' ').length >= PROSE_WORDS || (/\d/.test(line) && contentOf(line).length > 1))
    .map((line) => ({ line, said: shareIn(wish.around, line, true) }))
    .sort((a, b) => b.said - a.said)
    .slice(0, MOST_LINES);
  const [wanted, ...topics] = await language.topics([wish.around, ...lines.map(({ line }) => line)]);
  if (WANTS_PLACE.test(wish.text)) return undefined;
  const figure = WANTS_FIGURE.test(wish.text) ? LINE.figure : 0;
  const scored = lines.map(({ line, said }, at) => {
    const near = wanted ? cosine(wanted, topics[at]) : 0;
    return { line, odds: LINE.any + LINE.topic * near + LINE.said * said + (/\d/.test(line) ? figure : -figure) };
  });
  const [best] = scored.sort((a, b) => b.odds - a.odds);
  const total = scored.reduce((sum, { odds }) => sum + Math.exp(odds), 1);
  return best && { on: { text: best.line, pick: 'first' }, p: Math.exp(best.odds) / total };
}

async function tally(wish: Wish, desk: Desk): Promise<Outcome> {
  const { agenda, scene } = desk;
  const rows = await rowsFor(wish, desk);
  const summed = wish.kind === 'sum' ? await columnFor(undefined, wish, desk, isMeasured) : undefined;
  if (!rows || (wish.kind === 'sum' && !summed)) return { cannot: `No list here answers “${wish.text}”.` };
  const { role, ...keys }: ReferenceKeys = rows.keys;
  const lists = new Set(scene.snapshot.items.flatMap(({ row, chrome }) => (chrome ? [] : (row?.list ?? []))));
  // With nothing to go by, the rows of a side bar would be counted too.
  const isDrawn = isFileManager(scene) && scene.snapshot.items.some(({ source }) => source === 'ocr');
  const isClear = keys.where !== undefined || (lists.size === 1 && !isDrawn) || isSheet(scene);
  agenda.answer = summed ? { sum: { ...keys, column: summed.column } } : { count: { role, ...keys } };
  agenda.chance *= rows.p * (summed?.p ?? 1) * (isClear ? 1 : 1 / lists.size);
  if (!isClear) note(desk, 'skimmed', 2);
  agenda.begun = true;
  return ON;
}

export async function answering(understood: Understood, subject: Subject, desk: Desk): Promise<Outcome> {
  const { wish } = understood;
  const { agenda, scene } = desk;
  const { found, span } = subject;
  const value = await valueFor(understood, subject, desk);
  const reading = ({ on, p }: Source): Outcome => {
    Object.assign(agenda, { begun: true, answer: { from: 'answer' }, chance: agenda.chance * p * (found?.p ?? 1) });
    spend(desk, ...wish.spans);
    return { steps: [{ do: 'read', on, as: 'answer' }] };
  };
  if (value && value.p >= (wish.kind === 'ask' ? LIKELY : RATHER_THAN_COUNT)) return reading(value);
  const isFolder = found?.is === 'entry' && !found.many && wish.kind === 'count' && !scene.web;
  if (isFolder && span && found.p > 0.9 && found.entries.length === 1 && attempts(desk, 'opened')) {
    spend(desk, span);
    return { steps: [opening(found, scene)], hope: found.p };
  }
  const isTallied =
    wish.kind === 'count' ||
    (wish.kind === 'sum' && scene.snapshot.items.some((cell) => cell.column && isMeasured(cell)));
  if (isTallied && scene.dialog === null && scene.rows.size > 0) return tally(wish, desk);
  if (found?.is === 'entry' && !found.many && scene.dialog === null && attempts(desk, 'opened'))
    return { steps: [{ do: scene.web ? 'press' : 'select', on: found.name }], hope: found.p };
  const [[way], line] = [scene.dialog === null ? await waysFor(understood, desk) : [], await lineFor(wish, desk)];
  const isLacking = span && !found && spansOf(wish, 'thing').some(({ text }) => /\p{Lu}|\./u.test(text));
  // A question changes nothing.
  const changes = way?.howTo
    ? way.howTo.plan.answer === undefined
    : CHANGING.test(`${way?.targets[0]?.item.groups?.[0]} ${way?.label}`);
  if (
    way &&
    way.p >= Math.max(LIKELY, line?.p ?? 0) &&
    !isLacking &&
    !changes &&
    !desk.foreseeing &&
    attempts(desk, 'asked')
  ) {
    const taken = await take(way, {}, understood, desk);
    agenda.begun = false;
    return 'steps' in taken ? { ...taken, hope: way.p } : taken;
  }
  const [best] = [value, line].flatMap((one) => (one && one.p >= POSSIBLE ? one : [])).sort((a, b) => b.p - a.p);
  const further = !best && wish.kind === 'ask' && (await browsing(wish, desk));
  if (further) return further;
  if (best && best === line) note(desk, 'skimmed', 3 * (1 - best.p));
  return best ? reading(best) : { cannot: `Nothing here answers “${wish.text}”.` };
}
