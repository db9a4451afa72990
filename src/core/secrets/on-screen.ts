/** Secrets that only their place gives away: under a field's label or a column's head, or beside a caption. */
import { inView } from '../perceive/items/draft.ts';
import { bottom, onOneLine, right } from '../perceive/layout.ts';
import type { Item } from '../perceive/snapshot.ts';
import { canBe, isUnwordlike, type Naming } from './names.ts';

const SHOWS_TEXT = new Set<Item['role']>([
  'text',
  'cell',
  'textfield',
  'textarea',
  'listitem',
  'heading',
  'columnheader',
]);
/** In lines of the caption's height. Table rows have padding, and a paragraph lies farther off. */
const FARTHEST_BELOW = 2.5;

const textOf = ({ value, label }: Item) => (value ?? label).trim();
const isPlaced = ({ bounds }: Item) => bounds.width > 0;
/** A button under Password says `Show`. One that holds the secret itself copies it. */
const mayHold = (item: Item) => SHOWS_TEXT.has(item.role) || isUnwordlike(textOf(item));
/** With no head or label to vouch for it, a value has to look the part. */
const looksLike = (naming: Naming, text: string) =>
  canBe(naming, text) && (naming === 'code' || (isUnwordlike(text) && text.length >= 4));

/** What follows a caption on its line or in its row, or failing that in reading order. */
function besides(caption: Item, naming: Naming, [before, next, after]: (Item | undefined)[]): Item[] {
  if (!next || !mayHold(next) || (next.value !== null && next.role !== 'cell' && next.label !== '')) return [];
  const isLevel = (item: Item) => isPlaced(item) && onOneLine(caption.bounds, item.bounds);
  const text = textOf(next);
  const isPair = isLevel(next) && ![before, after].some((item) => item && SHOWS_TEXT.has(item.role) && isLevel(item));
  const announced = /[:：]$| is$/.test(textOf(caption));
  const isPlainValue = (isPair || announced) && /^\p{Ll}+(?:[ -]\p{Ll}+)*$/u.test(text) && canBe(naming, text);
  const isNear = isLevel(next) || announced || !inView(caption);
  return isPlainValue || (isNear && looksLike(naming, text)) ? [next] : [];
}

/** What stands in line under a caption, as in a list of codes or a table that does not mark its heads. */
function beneath(caption: Item, naming: Naming, later: Item[]): Item[] {
  const { bounds, row } = caption;
  const isUnder = (item: Item) => item.bounds.x < right(bounds) && right(item.bounds) > bounds.x;
  // The first row of a table heads it, unless the captions run down its first column.
  const heads =
    caption.role === 'cell' &&
    row?.index === 0 &&
    !row.text.startsWith(textOf(caption)) &&
    caption.column === undefined;
  const found: Item[] = [];
  let edge = bottom(bounds);
  for (const item of later) {
    if (!isPlaced(item) || item.bounds.y < edge - bounds.height / 2 || !isUnder(item) || !mayHold(item)) continue;
    if (heads && item.row?.list === row.list) {
      if (canBe(naming, textOf(item))) found.push(item);
    } else if (item.bounds.y - edge <= FARTHEST_BELOW * bounds.height && looksLike(naming, textOf(item))) {
      if (item.value !== null && item.role !== 'cell' && item.label !== '') break;
      found.push(item);
    } else break;
    edge = bottom(item.bounds);
  }
  return found;
}

/** The items, which are in reading order, whose whole text is a secret. */
export function secretsOnScreen(items: Item[], namingOf: (label: string) => Naming | null): Map<Item, string> {
  const found: Item[] = [];
  items.forEach((item, at) => {
    const text = textOf(item);
    if (text === '') return;
    const isField = item.value !== null && item.role !== 'cell';
    const own = (isField && namingOf(item.label || (item.hints?.[0] ?? ''))) || (item.column && namingOf(item.column));
    // A dropdown under Password chooses a policy.
    if (own && item.role !== 'columnheader' && mayHold(item) && !item.options && canBe(own, text)) {
      found.push(item);
      return;
    }
    const naming = !isField && SHOWS_TEXT.has(item.role) && namingOf(text);
    if (!naming) return;
    if (item.role !== 'columnheader')
      found.push(...besides(item, naming, [items[at - 1], items[at + 1], items[at + 2]]));
    if (isPlaced(item)) found.push(...beneath(item, naming, items.slice(at + 1)));
  });
  return new Map(found.map((item) => [item, textOf(item)]));
}
