/** Gives controls the text that labels them, and takes that text out of the list so that it is not a second item. */
import { onlyOnLinux } from '../../../../native/attributes.ts';
import type { Rect } from '../../../../native/protocol.ts';
import { area, shareWithin } from '../../geometry.ts';
import { bottom, onOneLine, right } from '../layout.ts';
import type { Item } from '../snapshot.ts';
import { attribute, closest, type Element, holds, type Outline } from '../tree/outline.ts';
import { tidy, wordsOf } from '../words.ts';
import { type Draft, FIELDS, TEXTS, TOGGLES, type TreeDraft } from './draft.ts';
import { contentOf, nameOf } from './naming.ts';

/** How many items either side of a control may be its label. Bounding this keeps a long page linear. */
const NEIGHBOURS = 12;
/** Forms align their fields in a column, so a short label can be far to the left of its field. */
const FARTHEST_BEFORE = 260;
const FARTHEST_AFTER = 40;
const FARTHEST_ABOVE = 32;
/** Longer text beside a field is an instruction, unless it ends as a label does. */
const MOST_LABEL_WORDS = 6;

const RIGHT_TO_LEFT = /^\P{L}*[\p{Script=Arabic}\p{Script=Hebrew}]/u;
/** `Employee no.` ends in a full stop too. */
const SENTENCE = /(?:\p{L}{3}|(?: \S+){3})[.!]$/u;
/** A tooltip that serves as a label often ends in its keys: `New tab (Ctrl+T)`, `Edit [e]`. */
const KEYS = /\s*(?:[([]((?:(?:Ctrl|Alt|Shift|Super)\+)+\S+|F\d\d?|Escape)[)\]]|\[(\p{L})\])$/u;
const EXAMPLE = /[@\d]|^e\.g\./i;

type Side = 'above' | 'below';

interface Pair<T> {
  control: T;
  text: T;
  distance: number;
}

export function bareLabel(text: string): string {
  return text.replace(/[\s:：*]+$/u, '') || text;
}

/** How far `text` is from `control`, as its label; null when it does not lie where a label would. */
export function labelDistance(control: Rect, text: Rect, isToggle: boolean, side: Side = 'above'): number | null {
  if (onOneLine(control, text)) {
    const before = control.x - right(text);
    const after = text.x - right(control);
    if (isToggle && after >= -4 && after <= FARTHEST_AFTER) return after / 4;
    if (before >= -4 && before <= FARTHEST_BEFORE) return (isToggle ? FARTHEST_AFTER : 0) + before / 10;
    return null;
  }
  const gap = side === 'above' ? control.y - bottom(text) : text.y - bottom(control);
  const aligned = text.x < right(control) && Math.abs(text.x - control.x) <= FARTHEST_AFTER;
  return !isToggle && aligned && gap >= -4 && gap <= FARTHEST_ABOVE ? FARTHEST_BEFORE / 10 + gap : null;
}

const mirrored = (rect: Rect): Rect => ({ ...rect, x: -right(rect) });

/** As `labelDistance`, for a label in any script, and for one that floats inside its field. */
function distanceOf(control: Item, text: Item, side: Side): number | null {
  const [field, label] = [control.bounds, text.bounds];
  const [box, words] = RIGHT_TO_LEFT.test(text.label) ? [mirrored(field), mirrored(label)] : [field, label];
  // A notice can lie over a text area too, but not where its text begins.
  const atStart = words.x - box.x <= FARTHEST_AFTER && words.y - box.y <= FARTHEST_ABOVE;
  const floats = control.role !== 'listbox' && shareWithin(words, box) > 0.4 && atStart;
  return floats && FIELDS.has(control.role) ? 0 : labelDistance(box, words, TOGGLES.has(control.role), side);
}

export function readsAsLabel(text: string): boolean {
  return (
    /\p{L}/u.test(text) &&
    !SENTENCE.test(text) &&
    (/[:：?]\s*\*?$/.test(text) || text.split(' ').length <= MOST_LABEL_WORDS)
  );
}

/** Pairs controls with texts, nearest first, each text once. */
export function pairByPlace<T extends Draft>(pairs: Pair<T>[]): Pair<T>[] {
  const taken = new Set<T>();
  return pairs
    .sort((a, b) => a.distance - b.distance)
    .filter(({ control, text }) => !taken.has(control) && !taken.has(text) && taken.add(control).add(text));
}

/** A few forms write their captions under their fields, which shows in more fields finding one, and no farther off. */
function bestPairing<T extends Draft>(over: Pair<T>[], under: Pair<T>[]): Pair<T>[] {
  const [above, below] = [pairByPlace(over), pairByPlace(under)];
  const mean = (pairs: Pair<T>[]) => pairs.reduce((sum, { distance }) => sum + distance, 0) / pairs.length;
  return below.length > above.length && mean(below) <= mean(above) + 1 ? below : above;
}

const takesLabel = ({ item }: Draft) => FIELDS.has(item.role) || TOGGLES.has(item.role) || item.role === 'progress';
const sameWords = (a: string, b: string) => wordsOf(a).join() === wordsOf(b).join();

function relatedLabels({ node }: Element, byHandle: Map<string, Element>): Element[] {
  return (node.labelledBy ?? []).flatMap((handle) => byHandle.get(handle) ?? []);
}

/** Toolkits often name the box around a control, and leave the control itself nameless. */
function wrapperName(element: Element): string {
  const size = element.bounds ? area(element.bounds) : 0;
  for (let at = element.parent; at?.kind === 'generic' && at.bounds && area(at.bounds) <= 2 * size; at = at.parent) {
    const name = nameOf(at) || tidy(at.node.description).replace(/ \(\S+\+\S+\)$/, '');
    if (name) return name;
  }
  return '';
}

/** A home-made slider tells no value, but its page writes one next to it. */
function readOut(slider: TreeDraft, neighbours: (TreeDraft | undefined)[]): void {
  const figure = neighbours.find((other) => other?.item.role === 'text' && /^-?\d+([.,]\d+)?$/.test(other.item.label));
  if (figure) slider.item.value = figure.item.label;
}

/** A settings page sets each title at one end of a line and its control at the other, often with a note under the title. */
function titleOfLine(control: TreeDraft, neighbours: TreeDraft[]): TreeDraft | undefined {
  const holder = closest(control.element, (one) => one.parent?.children[0] !== one);
  const before = holder?.parent?.children[holder.parent.children.indexOf(holder) - 1];
  const { bounds } = control.item;
  if (!before?.seen || !onOneLine(before.seen, bounds) || right(before.seen) > bounds.x + 4) return undefined;
  const inside = neighbours.filter(({ element, item }) => holds(before, element) && item.role !== 'image');
  const [title] = inside;
  const onlyText = inside.every(({ item }) => item.role === 'text');
  return title && onlyText && (TOGGLES.has(control.item.role) || readsAsLabel(title.item.label)) ? title : undefined;
}

export function applyLabels(drafts: TreeDraft[], outline: Outline): TreeDraft[] {
  const byHandle = new Map(outline.elements.map((element) => [element.node.handle, element]));
  const consumed = new Set<TreeDraft>();
  const around = (at: number) => drafts.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS + 1);

  drafts.forEach((draft, at) => {
    if (!takesLabel(draft) && onlyOnLinux(draft.element.node, 'tag') !== 'input') return;
    const { item, element } = draft;
    if (item.role === 'slider' && item.value === null) readOut(draft, [drafts[at + 1], drafts[at - 1]]);
    const wrapper = closest(element.parent, ({ kind }) => kind === 'label');
    // Qt says that a group's box labels all that is in it.
    const related = relatedLabels(element, byHandle).filter((label) => element.web || !holds(label, element));
    const labels = [...related, ...(wrapper ? [wrapper] : [])].filter((label) => label !== element);
    // A native dropdown's own name is its choice.
    if (!item.label || (item.role === 'combobox' && !element.web))
      item.label = tidy(labels.map(contentOf).join(' ')) || item.label;
    for (const other of around(at)) {
      if (other.item.role !== 'text' || item.label === '') continue;
      const related =
        labels.some((label) => holds(label, other.element)) &&
        wordsOf(item.label).join().includes(wordsOf(other.item.label).join());
      const echoes =
        sameWords(other.item.label, item.label) &&
        labelDistance(item.bounds, other.item.bounds, TOGGLES.has(item.role)) !== null;
      if (!related && !echoes) continue;
      consumed.add(other);
      // A styled tick box hides the real one, and its label is what takes the click.
      if (Math.min(item.bounds.width, item.bounds.height) <= 2) item.bounds = other.item.bounds;
    }
  });

  const pairs = (side: Side) =>
    drafts.flatMap((control, at) => {
      const { item, element } = control;
      // A browser names a field that has no label after its placeholder, which is often only an example.
      const byPlaceholder =
        item.label !== '' &&
        element.web &&
        item.role === 'textfield' &&
        !element.node.labelledBy &&
        !element.node.role.startsWith('AX');
      if (!takesLabel(control) || (item.label !== '' && !byPlaceholder)) return [];
      const isToggle = TOGGLES.has(item.role);
      return around(at).flatMap((text) => {
        const { role, label, bounds, dialog, chrome } = text.item;
        if (consumed.has(text) || dialog !== item.dialog || chrome !== item.chrome) return [];
        if (role !== 'text' && role !== 'heading' && !(role === 'cell' && onOneLine(bounds, item.bounds))) return [];
        // An info bar comes and goes, and speaks of the whole window.
        if (closest(text.element, (one) => one.kind === 'alert' && !holds(one, element))) return [];
        // In a toolkit every text is a label, and in a page only what the author marked as one.
        const marked =
          /[:：]\s*\*?$/.test(label) || (element.web && closest(text.element, ({ kind }) => kind === 'label') !== null);
        if (
          !marked &&
          (byPlaceholder ? !(EXAMPLE.test(item.label) && readsAsLabel(label)) : !isToggle && !readsAsLabel(label))
        )
          return [];
        const distance = distanceOf(item, text.item, side);
        return distance === null ? [] : [{ control, text, distance }];
      });
    });
  for (const { control, text } of bestPairing(pairs('above'), pairs('below'))) {
    const { item } = control;
    if (item.label) item.hints = [item.label, ...(item.hints ?? [])];
    item.label = text.item.label;
    if (text.item.role === 'text' || (text.item.role === 'cell' && /[:：]$/.test(item.label))) consumed.add(text);
  }

  drafts.forEach((draft, at) => {
    const nameless = takesLabel(draft) && draft.item.label === '' && !attribute(draft.element, 'placeholder');
    const title = nameless ? titleOfLine(draft, around(at)) : undefined;
    if (!title || consumed.has(title) || draft.element.node.description) return;
    draft.item.label = title.item.label;
    consumed.add(title);
  });

  for (const { item, element } of drafts.filter(takesLabel)) {
    item.label = bareLabel(item.label || tidy(attribute(element, 'placeholder')));
  }
  for (const { item, element } of drafts) {
    // A pictograph is an icon, and its tooltip says what it means.
    if (/^([\p{So}×]\ufe0f?)+$/u.test(item.label) && element.web && element.node.description) {
      item.hints = [item.label, ...(item.hints ?? [])];
      item.label = '';
    }
    if (item.label === '' && item.role !== 'scrollarea')
      item.label = tidy(element.node.description) || wrapperName(element);
    const keys = TEXTS.has(item.role) || item.role === 'listitem' ? null : KEYS.exec(item.label);
    if (keys && (keys[1] || keys.index === 0 || element.web)) {
      item.label = item.label.slice(0, keys.index) || tidy(attribute(element, 'placeholder')) || item.label;
      item.shortcut ??= keys[1];
    }
    if (item.hints?.includes(item.label)) item.hints = item.hints.filter((hint) => hint !== item.label);
    if (item.hints?.length === 0) delete item.hints;
  }
  return drafts.filter((draft) => !consumed.has(draft));
}
