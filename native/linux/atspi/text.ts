/**
 * An element's text and selection as the protocol has them: whole, and counted in UTF-16 units. AT-SPI leaves a link or
 * an editor's paragraph in a child, with a placeholder for it, and its toolkits count in two ways.
 */
import { MAX_NODE_TEXT, type RawNode, type TextRange } from '../../protocol.ts';
import { type App, otherwise } from './app.ts';
import type { Element } from './bus.ts';
import * as calls from './calls.ts';
import { formatOf, type Stretch } from './format.ts';
import { has } from './vocabulary.ts';

const PLACEHOLDER = '\uFFFC';
/** Children read at once, between two looks at the limit. */
const BATCH = 32;
const LONGEST_BULLET = 4;

/** What one element holds itself. */
interface Own extends Element {
  text: string;
  /** It counts a pair of surrogates as one, as GTK and Chromium do, and Qt and LibreOffice do not. */
  byCharacter: boolean;
}

/** An element with its children's text in their places. */
interface Whole {
  own: Own;
  text: string;
  /** In order: where each stretch of `own.text` lies in `text`. */
  spans: { from: number; to: number; start: number; end: number; child?: Whole }[];
}

/** GTK counts a picture in a text as a character, and leaves it out. Halving finds its place, where a placeholder goes. */
async function withPictures(element: Element, from: number, to: number): Promise<string> {
  const text = await element.app.call(element.path, calls.GetText, from, to);
  const isWhole = text.length === to - from || [...text].length === to - from;
  if (isWhole || to - from === 1) return text || PLACEHOLDER;
  if (text === '') return PLACEHOLDER.repeat(to - from);
  const middle = (from + to) >> 1;
  return (await Promise.all([withPictures(element, from, middle), withPictures(element, middle, to)])).join('');
}

async function ownText({ app, path }: Element): Promise<Own> {
  const offered = (await app.kind(path)).interfaces.has('Text');
  const count = offered ? await app.property<number>(path, 'Text', 'CharacterCount') : 0;
  const read = () =>
    app.toolkit === 'gtk' ? withPictures({ app, path }, 0, count) : app.call(path, calls.GetText, 0, count);
  const text = count > 0 ? await read() : '';
  return { app, path, text, byCharacter: text.length !== count };
}

function toUnits({ text, byCharacter }: Own, offset: number): number {
  let units = offset;
  if (byCharacter) for (const { index } of text.matchAll(/[^\0-\uFFFF]/gu)) if (index < units) units++;
  return Math.min(units, text.length);
}

function toOffset({ text, byCharacter }: Own, units: number): number {
  return units - (byCharacter ? (text.slice(0, units).match(/[^\0-\uFFFF]/gu)?.length ?? 0) : 0);
}

/** In a slide, LibreOffice counts a paragraph's bullet in a selection, and neither in the text nor in the caret's place. */
async function bulletLength({ app, path }: Own, end: number, caret: number): Promise<number> {
  if (caret < 0 || end <= caret || end - caret > LONGEST_BULLET || (await app.kind(path)).role !== 'paragraph')
    return 0;
  const [, parent] = await app.property<calls.Reference>(path, 'Accessible', 'Parent');
  return (await app.kind(parent)).role === 'panel' ? end - caret : 0;
}

/** In units of its own text. Null when it has neither a selection nor the caret. */
async function ownSelection(own: Own): Promise<TextRange | null> {
  const { app, path } = own;
  const [count, caret] = await Promise.all([
    app.call(path, calls.GetNSelections).catch(otherwise(0)),
    app.property<number>(path, 'Text', 'CaretOffset').catch(otherwise(-1)),
  ]);
  if (count === 0 && caret < 0) return null;
  let ends = count > 0 ? await app.call(path, calls.GetSelection, 0) : [caret, caret];
  // Chromium takes the surrogates off a selection's ends twice, and off the caret once.
  const agree = ends[1] === caret && (count === 0 || own.text[toUnits(own, caret)] !== PLACEHOLDER);
  if (app.toolkit === 'chromium' && !agree) ends = ends.map((end) => toUnits(own, end));
  const bullet = await bulletLength(own, ends[1] ?? caret, caret);
  const units = ends.map((end) => toUnits(own, Math.max(0, end - bullet)));
  return { start: Math.min(...units), end: Math.max(...units) };
}

async function childrenOf(app: App, path: string): Promise<string[]> {
  return app.ownAll(await app.call(path, calls.GetChildren));
}

/** The children that its placeholders stand for, by where each placeholder is. */
async function embedded({ app, path, text }: Own): Promise<Map<number, string | undefined>> {
  const places = [...text.matchAll(/\uFFFC/g)].map(({ index }) => index);
  const children = places.length > 0 ? await childrenOf(app, path) : [];
  const kinds = await Promise.all(children.map((child) => app.kind(child)));
  const linked = children.filter((_, at) => kinds[at]?.interfaces.has('Hyperlink'));
  return new Map(places.map((place, at) => [place, linked.length === places.length ? linked[at] : undefined]));
}

/** Chromium puts a bullet or a number into its list item's text, though nobody typed it. */
async function markerLength({ app, path }: Own): Promise<number> {
  if (app.toolkit !== 'chromium' || (await app.kind(path)).role !== 'list item') return 0;
  const [first] = await childrenOf(app, path);
  const marker = first && new Map(await app.call(first, calls.GetAttributes)).get('tag') === '::marker';
  return marker ? (await ownText({ app, path: first })).text.length : 0;
}

/** Null for a field inside the text: what that holds is its own, and may be a secret. */
async function readChild(element: Element, limit: number, selected: boolean) {
  const { app, path } = element;
  const [states, attributes, { role }] = await Promise.all([
    app.call(path, calls.GetState),
    app.call(path, calls.GetAttributes),
    app.kind(path),
  ]);
  const { display = 'inline', tag = '' } = Object.fromEntries(attributes);
  const field =
    /^(input|textarea)$/.test(tag) || (has(states, 'editable') && has(states, 'focusable') && role !== 'link');
  return field ? null : { whole: await readWhole(element, limit, selected), block: !display.startsWith('inline') };
}

/** About `limit` units of it; with `selected`, of what is selected alone. A block has a line to itself. */
async function readWhole(element: Element, limit: number, selected = false): Promise<Whole> {
  const own = await ownText(element);
  // An empty editor holds a line break, to keep it open.
  if (own.text === '\n' && (await childrenOf(own.app, own.path)).length > 0) own.text = '';
  const range = selected ? ((await ownSelection(own)) ?? { start: 0, end: 0 }) : { start: 0, end: own.text.length };
  const children = [...(await embedded(own))].filter(([place]) => place >= range.start && place < range.end);
  const whole: Whole = { own, text: '', spans: [] };
  let from = Math.max(range.start, await markerLength(own));
  let afterBlock = false;
  const add = (to: number, text: string, block = false, child?: Whole) => {
    if (to <= from) return;
    if (afterBlock || (block && /[^\n]$/.test(whole.text.slice(-1)))) whole.text += '\n';
    whole.spans.push({ from, to, start: whole.text.length, end: whole.text.length + text.length, child });
    whole.text += text;
    [from, afterBlock] = [to, block];
  };
  for (let at = 0; at < children.length; at += BATCH) {
    if (whole.text.length >= limit) return whole;
    const batch = children.slice(at, at + BATCH);
    const read = await Promise.all(
      batch.map(([, path]) =>
        path ? readChild({ app: own.app, path }, limit, selected).catch(otherwise(null)) : null,
      ),
    );
    for (const [index, [place]] of batch.entries()) {
      add(place, own.text.slice(from, place));
      const { whole: child, block } = read[index] ?? {};
      // A line break at the end of a block only keeps its last line open.
      add(place + PLACEHOLDER.length, (block ? child?.text.replace(/\n$/, '') : child?.text) ?? '', block, child);
    }
  }
  add(range.end, own.text.slice(from, range.end));
  return whole;
}

export async function wholeText(element: Element, limit: number): Promise<string> {
  return (await readWhole(element, limit)).text.slice(0, limit);
}

async function selectionIn(whole: Whole): Promise<TextRange | null> {
  const own = await ownSelection(whole.own);
  if (!own) return null;
  const place = async (side: 'start' | 'end') => {
    // The end of a selection lies after the last child that it takes in, and a caret in the child that follows it.
    const at = side === 'end' && own.end > own.start ? own.end - 1 : own.start;
    const span = whole.spans.find(({ to }) => at < to);
    if (!span) return whole.text.length;
    const inner = span.child && (await selectionIn(span.child));
    const within = inner ? inner[side] : span.child && own[side] > span.from ? Infinity : own[side] - span.from;
    return Math.min(span.end, span.start + Math.max(0, within));
  };
  return { start: await place('start'), end: await place('end') };
}

export async function selectionOf(element: Element): Promise<TextRange | null> {
  return selectionIn(await readWhole(element, Infinity));
}

/** The innermost element in which a selection starts. */
async function startOfSelection({ own, spans }: Whole): Promise<string> {
  const first = spans.find(({ start, end }) => end > start);
  if (first?.child) return startOfSelection(first.child);
  const { app, path } = own;
  const children = await childrenOf(app, path);
  const counts = await Promise.all(children.map((child) => app.call(child, calls.GetNSelections).catch(otherwise(0))));
  return children[counts.findIndex((count) => count > 0)] ?? path;
}

function stretchesOf({ own, spans }: Whole): Stretch[] {
  return spans.flatMap(({ from, to, child }) =>
    child ? stretchesOf(child) : { app: own.app, path: own.path, start: toOffset(own, from), end: toOffset(own, to) },
  );
}

/** One call, unless something is selected. */
export async function selectedWords(element: Element): Promise<RawNode['selection']> {
  const { app, path } = element;
  if ((await app.call(path, calls.GetNSelections)) <= 0) return undefined;
  const whole = await readWhole(element, MAX_NODE_TEXT, true);
  if (whole.text === '') return undefined;
  const [from, format] = await Promise.all([startOfSelection(whole), formatOf(stretchesOf(whole))]);
  return { text: whole.text.slice(0, MAX_NODE_TEXT), from: app.handle(from), ...(format.length > 0 && { format }) };
}

/** The innermost element at a place in the text, with the place in its own text and the end of that stretch. */
function locate(whole: Whole, at: number, side: 'start' | 'end'): { own: Own; units: number; last: number } {
  const spans = whole.spans.filter(({ start, end }) => start <= at && at <= end);
  const span = side === 'start' ? spans.at(-1) : spans[0];
  if (!span) return { own: whole.own, units: whole.own.text.length, last: whole.own.text.length };
  if (span.child?.own.text) return locate(span.child, at - span.start, side);
  return { own: whole.own, units: span.from + at - span.start, last: span.to };
}

/** GTK 4 changes no selection, but adds one, and never answers that call. The answer to a later one says that it is made. */
async function selectInGtk4({ app, path }: Element, from: number, to: number): Promise<boolean> {
  const placed = await app.call(path, calls.SetCaretOffset, from);
  if (from === to) return placed;
  return Promise.race([app.call(path, calls.AddSelection, from, to), app.call(path, calls.GetState).then(() => true)]);
}

export async function selectText(element: Element, start: number, end: number): Promise<boolean> {
  if (!(await element.app.kind(element.path)).interfaces.has('Text')) return false;
  const whole = await readWhole(element, Infinity);
  const clamp = (at: number) => (at < 0 ? whole.text.length : Math.min(Math.floor(at), whole.text.length));
  const last = locate(whole, clamp(end), 'end');
  const first = clamp(start) === clamp(end) ? last : locate(whole, clamp(start), 'start');
  const { own } = first;
  const { app, path } = own;
  const [from, to] = [toOffset(own, first.units), toOffset(own, last.own === own ? last.units : first.last)];
  if (app.toolkit === 'gtk4') return selectInGtk4(own, from, to);
  // KDE's editor leaves the caret where it was, and then types there.
  if (app.toolkit === 'qt' && from !== to) await app.call(path, calls.SetCaretOffset, to);
  const selects = (await app.call(path, calls.GetNSelections)) > 0;
  if (from !== to)
    return selects ? app.call(path, calls.SetSelection, 0, from, to) : app.call(path, calls.AddSelection, from, to);
  // LibreOffice keeps a selection's other end when the caret is set, even in another paragraph.
  if (selects) await app.call(path, calls.RemoveSelection, 0).catch(otherwise(false));
  await app.call(path, calls.AddSelection, from, from).catch(otherwise(false));
  return app.call(path, calls.SetCaretOffset, from);
}
