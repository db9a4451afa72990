/** Walks an outline and keeps what a person could read or work, leaving out all that only holds or decorates. */
import { onlyOnLinux } from '../../../../native/attributes.ts';
import type { Rect } from '../../../../native/protocol.ts';
import { area, shareWithin } from '../../geometry.ts';
import { NOWHERE } from '../layout.ts';
import type { Item, Reach, Role } from '../snapshot.ts';
import { takesPress } from '../tree/kinds.ts';
import { attribute, closest, descendants, type Element, has, type Outline } from '../tree/outline.ts';
import { tidy } from '../words.ts';
import { type Context, enter, inGroup, placeOutOfView } from './context.ts';
import { itemOf } from './control.ts';
import { FIELDS, TEXTS, type TreeDraft } from './draft.ts';
import { editorItem, isEditor } from './editors.ts';
import { contentOf, nameOf, rawTextOf } from './naming.ts';
import { isMarker, runsOf, scrapsOf, spanOf } from './prose.ts';
import { controlRole, isControl } from './roles.ts';
import { choicesIn } from './values.ts';

/** Text and pictures this small are hidden on purpose, or are spacers. */
const LEAST_SIDE = 3;
/** A listener on this much of the window is there for what lies inside. */
const LARGEST_CLICKABLE = 0.25;
const LEAST_CANVAS = 0.2;
const LONGEST_BUTTON_LABEL = 120;
/** What stands between the links of a breadcrumb or a byline. */
const SEPARATORS = /^[|·•/›»](?: |$)| [|·•›»]$/g;

/** The empty half of a row in a table of properties, which is where its value is entered. */
function isBlankValue(cell: Element): boolean {
  const { kind, web, parent, node } = cell;
  if (kind !== 'cell' || web || parent?.node.role !== 'table' || !node.actions.includes('Toggle')) return false;
  return attribute(cell, 'column') !== '0' && node.name === '';
}

class Collector {
  readonly drafts: TreeDraft[] = [];
  readonly #window: Rect;
  readonly #reach: Reach;
  readonly #forms = new Map<Element, string>();

  constructor(window: Rect, reach: Reach) {
    this.#window = window;
    this.#reach = reach;
  }

  visit(element: Element, context: Context): void {
    const { kind, web } = element;
    if (kind === 'decoration' || kind === 'scrollbar') return;
    // LibreOffice keeps a second menu bar, which has no height.
    if (kind === 'menubar' && element.node.bounds?.height === 0) return;
    const role = controlRole(element);
    if (role) this.#control(element, role, kind === 'document' ? enter(element, context) : context);
    else if (isEditor(element)) this.#add(element, editorItem(element), context);
    else if (kind === 'canvas' || this.#drawsItself(element)) this.#whole(element, 'canvas', context);
    else if (kind === 'listbox' && web) this.#whole(element, 'listbox', context);
    else if (kind === 'image') this.#image(element, context);
    else if (kind === 'heading' || kind === 'cell' || kind === 'columnheader' || kind === 'alert')
      this.#block(element, kind, context);
    else if (!web && (kind === 'listitem' || (kind === 'row' && element.children.length < 2)))
      this.#block(element, 'listitem', context);
    else if (!web && (kind === 'text' || kind === 'label')) this.#whole(element, 'text', context);
    else if (web && kind !== 'document' && kind !== 'label' && takesPress(element.node))
      this.#clickable(element, context);
    else this.#container(element, context);
  }

  /** A toolkit's box that takes the focus, fills much of the window and holds nothing is a page, a picture or a map. */
  #drawsItself(element: Element): boolean {
    const { kind, web, seen, node } = element;
    const isBare = kind === 'generic' && !web && node.childCount === 0 && !node.value && has(element, 'focusable');
    return isBare && !has(element, 'editable') && seen !== null && area(seen) >= LEAST_CANVAS * area(this.#window);
  }

  #container(element: Element, context: Context): void {
    if (element.scrolls)
      this.#add(
        element,
        itemOf(element, 'scrollarea', element.kind === 'document' ? 'page' : undefined),
        enter(element, context),
      );
    // Documents and some toolkits keep a paragraph's text in the paragraph itself.
    const { childCount, value, role, name } = element.node;
    const isLeaf = childCount === 0 && element.kind !== 'scroller';
    const ownText = isLeaf ? tidy(value ?? (/^(?:section|status bar)$/.test(role) && !element.web ? name : '')) : '';
    const editable = !element.web && has(element, 'editable') && element.node.role === 'paragraph';
    if (editable) this.#add(element, itemOf(element, 'textarea'), context);
    else if (ownText) this.#add(element, itemOf(element, 'text', ownText), context);
    this.#children(element, enter(element, context));
  }

  #children(element: Element, context: Context): void {
    let scraps: Element[] = [];
    const flush = () => {
      for (const run of runsOf(scraps)) {
        const first = run.scraps.find(({ seen }) => seen) ?? run.scraps[0];
        const item = itemOf(first, 'text', tidy(run.text).replace(SEPARATORS, ''));
        item.bounds =
          spanOf(run.scraps.map(({ seen }) => seen)) ?? spanOf(run.scraps.map(({ bounds }) => bounds)) ?? NOWHERE;
        this.#add(first, item, context);
      }
      scraps = [];
    };
    for (const child of element.children) {
      if (isMarker(child)) continue;
      const inline = child.web ? scrapsOf(child) : null;
      if (inline) scraps.push(...inline);
      else {
        flush();
        this.visit(child, context);
      }
    }
    flush();
  }

  #whole(element: Element, role: Role, context: Context): void {
    this.#add(element, itemOf(element, role, role === 'text' ? tidy(rawTextOf(element)) : undefined), context);
    if (role === 'text') this.#controlsIn(element, context);
    else this.#children(element, enter(element, context));
  }

  #control(element: Element, role: Role, context: Context): void {
    const item = itemOf(element, role);
    // A nameless menu item is a separator.
    if (role === 'menuitem' && item.label === '' && !element.web) return;
    this.#add(element, item, context);
    const inside = inGroup(context, item.label);
    const from = this.drafts.length;
    const page = element.children.some(
      ({ bounds }) => bounds && (!element.bounds || shareWithin(bounds, element.bounds) < 0.5),
    );
    if (role === 'combobox') {
      // A closed dropdown calls its chosen option visible.
      const shown = choicesIn(element).filter(({ seen }) => seen);
      if (shown.length > 1 || has(element, 'expanded'))
        for (const choice of shown) this.#add(choice, itemOf(choice, 'option'), inside);
      // A script's dropdown may hold a filter and links, and no options.
      if (element.web && has(element, 'expanded') && shown.length === 0) this.#controlsIn(element, context);
    } else if (role === 'menu') this.#children(element, inside);
    else if (role === 'tab' && !element.web && page) {
      // GTK keeps a tab's page inside the tab, whose name is often a file's and changes with it.
      this.#children(element, context);
      this.#adopt(from, item.label);
    } else if (!FIELDS.has(role)) {
      this.#controlsIn(element, inside);
      // A tab or menu entry that wraps a link of the same name is one control, and the link takes the press.
      const twin = this.drafts[from];
      if (twin?.item.label === item.label && (twin.item.role === 'link' || twin.item.role === 'button')) {
        if (!takesPress(element.node) || twin.item.role === 'button') item.handle = twin.item.handle;
        this.drafts.splice(from, 1);
      }
    }
  }

  /** Puts the drafts from `from` on in a group that is no part of their identity, less any that repeats its name. */
  #adopt(from: number, group: string): void {
    for (const draft of this.drafts.splice(from)) {
      if (draft.item.role === 'text' && draft.item.label === group) continue;
      if (group) draft.item.groups = [group, ...(draft.item.groups ?? [])];
      this.drafts.push(draft);
    }
  }

  #controlsIn(element: Element, context: Context): void {
    for (const child of element.children) {
      if (isControl(child)) this.visit(child, context);
      else if (child.kind === 'popup' && child.web) this.visit(child, context);
      else this.#controlsIn(child, context);
    }
  }

  #image(element: Element, context: Context): void {
    const item = itemOf(element, 'image');
    const clickable = element.web && takesPress(element.node);
    if (clickable) item.role = 'button';
    if (clickable || (element.web && (item.label || item.hints))) this.#add(element, item, context);
    else if (item.label && !/^[a-z-]+$/.test(item.label)) this.#add(element, item, context);
    this.#controlsIn(element, context);
  }

  /** A heading, cell or list row: one item while it holds only text, else what it holds. */
  #block(element: Element, role: Role, context: Context): void {
    const inside = descendants(element);
    // Only the edge of it is in view, and its name would pass its controls off as text.
    if (element.web && inside.length === 0 && element.node.childCount > 0) return;
    // A native list's names are fields that take typing only while they are renamed.
    const works = (part: Element) =>
      (isControl(part) && (part.web || part.kind !== 'textfield' || has(part, 'focused'))) ||
      (part.web && (takesPress(part.node) || part.kind === 'table' || part.kind === 'list'));
    const row = element.parent;
    if (role === 'cell' && row?.kind === 'treeitem' && row.children.find(({ kind }) => kind === 'cell') === element) {
      // Finder's list is an outline too, but its rows are files, which one click only selects.
      const opens = element.node.actions.includes('AXOpen');
      this.#add(row, itemOf(row, opens ? 'listitem' : 'treeitem', contentOf(element)), context);
    } else if (inside.some(works)) {
      if (role === 'listitem' && has(element, 'selectable')) this.#whole(element, role, context);
      else this.#children(element, { ...context, listened: context.listened || takesPress(element.node) });
    } else {
      const toggles = role === 'cell' && !element.web && element.node.actions.includes('toggle');
      // GTK can draw a tick box, an icon and a name in one cell.
      const tick = role === 'cell' && !element.web && inside.find(({ node }) => node.actions.includes('toggle'));
      if (tick) this.#add(tick, itemOf(tick, 'checkbox', contentOf(element)), context);
      const branch = role === 'cell' && !element.web && has(element, 'expandable');
      this.#add(element, itemOf(element, toggles ? 'checkbox' : branch ? 'treeitem' : role), context);
    }
  }

  /** A `div` or `span` that listens for clicks is a button, unless it holds several things, which then take the click. */
  #clickable(element: Element, context: Context): void {
    if (element.kind === 'text' && element.children.length === 0) {
      this.#add(element, itemOf(element, 'button'), context);
      return;
    }
    const from = this.drafts.length;
    // Frameworks listen on the whole page, which says nothing of any one thing in it.
    const wholePage =
      onlyOnLinux(element.node, 'tag') === 'body' ||
      (element.parent?.kind === 'document' && element.parent.children.length === 1);
    this.#container(element, { ...context, listened: context.listened || !wholePage });
    const inside = this.drafts.slice(from);
    const texts = inside.filter(({ item }) => item.role !== 'image');
    const large = element.bounds !== null && area(element.bounds) > LARGEST_CLICKABLE * area(this.#window);
    const label = texts[0]?.item.label ?? '';
    const simple = texts.length <= 1 && texts.every(({ item }) => item.role === 'text') && inside.length <= 2;
    // What it holds may be out of view, and must not be taken for nothing.
    const unread = element.node.childCount > element.children.length;
    if (
      large ||
      unread ||
      !simple ||
      label.length > LONGEST_BUTTON_LABEL ||
      onlyOnLinux(element.node, 'tag') === 'body'
    )
      return;
    this.drafts.length = from;
    const role =
      /link/i.test(attribute(element, 'class')) || onlyOnLinux(element.node, 'tag') === 'a' ? 'link' : 'button';
    this.#add(element, itemOf(element, role, label || nameOf(element) || contentOf(element)), context);
  }

  #add(element: Element, item: Item, context: Context): void {
    const passive = TEXTS.has(item.role) || item.role === 'image';
    if (TEXTS.has(item.role) && item.value === null && !isBlankValue(element) && !/[\p{L}\p{N}\p{S}]/u.test(item.label))
      return;
    if (passive && element.bounds && Math.min(element.bounds.width, element.bounds.height) < LEAST_SIDE) return;
    // A group's caption is already in its items.
    const caption = element.kind === 'label' || element.parent?.kind === 'label';
    if (item.role === 'text' && caption && item.label === context.groups.at(-1)) return;
    if (!element.seen && (this.#reach === 'view' || !placeOutOfView(item, element, this.#window))) return;
    if (passive && item.actions.length === 1) {
      // A label that no control claims belongs to one that the page has hidden, and takes the click for it.
      const inLabel = element.web && closest(element, (one) => onlyOnLinux(one.node, 'tag') === 'label') !== null;
      const listens = context.listened || inLabel || takesPress(element.node);
      if (!listens && item.role !== 'columnheader') item.actions = [];
    }
    if (context.groups.length > 0) item.groups = context.groups;
    if (context.dialog !== undefined) item.dialog = context.dialog;
    if (context.chrome) item.chrome = true;
    if (context.form) {
      const name =
        this.#forms.get(context.form) ??
        (nameOf(context.form) || attribute(context.form, 'id') || `form ${this.#forms.size + 1}`);
      this.#forms.set(context.form, name);
      item.form = name;
    }
    this.drafts.push({ item, element, scope: [context.dialog ?? '', ...context.groups] });
  }
}

export function collect(outline: Outline, window: Rect, reach: Reach): TreeDraft[] {
  const collector = new Collector(window, reach);
  // Around a page, everything is the browser's own frame.
  const chrome = outline.elements.some(
    ({ kind, seen }) => kind === 'document' && seen && area(seen) > area(window) / 3,
  );
  for (const root of outline.roots) collector.visit(root, { groups: [], chrome, listened: false });
  return collector.drafts;
}
