/**
 * Finds runs of like cards where no role marks them. A browser leaves a card's own `div` out of the tree when it holds
 * only blocks, so a card is either one child or a stretch of children that repeats.
 */
import { onlyOnLinux } from '../../../../native/attributes.ts';
import { bottom, right } from '../layout.ts';
import { attribute, type Element } from '../tree/outline.ts';
import { FIELDS, TEXTS, type TreeDraft } from './draft.ts';

/** With more than this, like neighbours are sections of the page and not cards. */
const MOST_ITEMS = 24;
const MOST_PARTS = 10;
/** A card's first part can look like this many of its others, as plain lines of text do. */
const MOST_LOOKALIKES = 3;
/** How much two stretches must share, which lets one card have a badge that the next lacks. */
const LEAST_LIKENESS = 0.7;

interface Part {
  element: Element;
  drafts: TreeDraft[];
  shape: string;
}

const draftsOf = (parts: Part[]) => parts.flatMap(({ drafts }) => drafts);
const shapesOf = (parts: Part[]) => parts.map(({ shape }) => shape);
const rolesOf = (drafts: TreeDraft[]) => [...new Set(drafts.map(({ item }) => item.role))].sort();

function likeness(a: string[], b: string[]): number {
  const unmatched = [...b];
  for (const one of a) if (unmatched.includes(one)) unmatched.splice(unmatched.indexOf(one), 1);
  return (2 * (b.length - unmatched.length)) / (a.length + b.length);
}

function isInline(parts: Part[]): boolean {
  return parts.every(
    ({ element }) => element.kind === 'text' || element.kind === 'link' || onlyOnLinux(element.node, 'tag') === 'span',
  );
}

/** Some text and something more. Like rows of buttons are a keypad, and like rows of fields are a form. */
function isCard(parts: Part[]): boolean {
  const drafts = draftsOf(parts);
  const named = drafts.some(({ item }) => TEXTS.has(item.role) || item.role === 'link' || item.role === 'checkbox');
  const fields = drafts.filter(({ item }) => FIELDS.has(item.role)).length;
  const varied = parts.length === 1 ? parts[0]?.element.kind === 'generic' : new Set(shapesOf(parts)).size > 1;
  const prose = parts.length === 2 && drafts.every(({ item }) => TEXTS.has(item.role) && !/\d/.test(item.label));
  const grouped = parts.some(({ element }) => onlyOnLinux(element.node, 'tag') === 'fieldset');
  // Words and links that alternate in a sentence are no list.
  const sentence = parts.length > 1 && isInline(parts);
  return (
    !grouped &&
    !sentence &&
    named &&
    varied &&
    !prose &&
    fields <= 2 &&
    drafts.length >= 2 &&
    drafts.length <= MOST_ITEMS
  );
}

/** The author made two elements for one purpose: they share a class, or are both articles. */
function akin({ element: a }: Part, { element: b }: Part): boolean {
  const classes = attribute(a, 'class').split(' ').filter(Boolean);
  const others = attribute(b, 'class').split(' ');
  return (
    classes.some((name) => others.includes(name)) || [a, b].every((one) => onlyOnLinux(one.node, 'tag') === 'article')
  );
}

function alike(a: Part[], b: Part[]): boolean {
  const [first, second] = [draftsOf(a), draftsOf(b)];
  const [one, other] = a.length === 1 && b.length === 1 ? [...a, ...b] : [];
  const kin = one !== undefined && other !== undefined && akin(one, other);
  // The edge of the view has cut one short, so what it holds says nothing.
  if (kin && [one, other].some(({ element }) => element.node.childCount > element.children.length)) return true;
  if (Math.max(first.length, second.length) > 2 * Math.min(first.length, second.length)) return false;
  if (one) return likeness(rolesOf(first), rolesOf(second)) >= (kin ? 0.5 : 1);
  return likeness(shapesOf(a), shapesOf(b)) >= LEAST_LIKENESS;
}

function gapBetween(a: Part | undefined, b: Part | undefined): number {
  const [one, other] = [a?.element.bounds, b?.element.bounds];
  if (!one || !other) return Number.NaN;
  const across = Math.max(0, one.x - right(other), other.x - right(one));
  return Math.hypot(across, Math.max(0, one.y - bottom(other), other.y - bottom(one)));
}

/** A badge above a card's title comes before the part that begins the card, and is told from a last line by its place. */
function withBadgesMoved(cards: Part[][]): Part[][] {
  const usual = (part: Part) => cards.every((card) => shapesOf(card).includes(part.shape));
  for (const [at, card] of cards.entries()) {
    const [last, next] = [card.at(-1), cards[at + 1]];
    if (!last || !next || usual(last)) continue;
    const apart = Math.min(...card.slice(0, -1).map((part) => gapBetween(part, last)));
    if (gapBetween(last, next[0]) < apart) next.unshift(...card.splice(-1));
  }
  return cards;
}

/** The cards from `start` on, when every `stride`-th part of its shape begins one. `more` says that unread parts follow. */
function runFrom(parts: Part[], start: number, stride: number, more: boolean): Part[][] {
  const lead = parts[start]?.shape;
  const cards: Part[][] = [];
  for (let at = start; parts[at]?.shape === lead; ) {
    const ahead = parts.slice(at, at + MOST_PARTS + 1);
    const next = ahead.flatMap(({ shape }, index) => (shape === lead ? [index] : []))[stride];
    const before = cards.at(-1);
    const whole = next === undefined ? null : ahead.slice(0, next);
    if (whole && isCard(whole) && (!before || alike(before, whole))) {
      cards.push(whole);
      at += whole.length;
      continue;
    }
    // No card follows the last to show where it ends, so it ends where it stops looking like the one before.
    const stranger = ahead.findIndex(
      ({ shape }, index) => index >= (before?.length ?? 0) || !before?.some((part) => part.shape === shape),
    );
    const last = stranger < 0 ? ahead : ahead.slice(0, stranger);
    // The edge of the view cuts a card short.
    const cut =
      more && at + last.length === parts.length && last.every(({ shape }, index) => shape === before?.[index]?.shape);
    if (before && (cut ? last.length > 1 : isCard(last) && alike(before, last))) cards.push(last);
    break;
  }
  return cards.length >= 2 ? cards : [];
}

/** Each run of cards among an element's children, as the drafts of each card. */
export function cardRuns(parent: Element, members: Map<Element, TreeDraft[]>): TreeDraft[][][] {
  const parts = parent.children.flatMap((element): Part[] => {
    const drafts = members.get(element) ?? [];
    const make = drafts.length > 1 ? 'several' : `${drafts[0]?.item.role} ${attribute(element, 'class').split(' ')[0]}`;
    return drafts.length > 0
      ? [{ element, drafts, shape: `${element.kind} ${onlyOnLinux(element.node, 'tag')} ${make}` }]
      : [];
  });
  // Only pages lose their cards' elements.
  const stretches = parent.web;
  const strides = Array.from({ length: stretches ? MOST_LOOKALIKES : 1 }, (_, index) => index + 1);
  const covered = (cards: Part[][]) => cards.reduce((sum, card) => sum + card.length, 0);
  const bestFrom = (start: number) =>
    strides
      .map((stride) => runFrom(parts, start, stride, parent.node.childCount > parent.children.length))
      .filter((cards) => stretches || cards.every((card) => card.length === 1))
      .reduce((best, cards) => (covered(cards) > covered(best) ? cards : best), []);
  const runs: TreeDraft[][][] = [];
  for (let at = 0; at < parts.length - 1; ) {
    const cards = bestFrom(at);
    // What stands just before a run can look like a card's last part, and would shift every card by one.
    const shifted =
      cards.length > 0 &&
      (cards[0]?.length ?? 0) > 1 &&
      parts[at]?.element.kind !== 'heading' &&
      parts[at + 1]?.element.kind === 'heading' &&
      covered(bestFrom(at + 1)) >= covered(cards);
    if (cards.length > 0 && !shifted) runs.push(withBadgesMoved(cards).map(draftsOf));
    at += shifted ? 1 : Math.max(1, covered(cards));
  }
  return runs;
}
