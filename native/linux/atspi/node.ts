/** Reads one element. Each call costs the app about the same, so only those that can matter for its role are made. */
import { MAX_NODE_TEXT, type RawNode, type Rect } from '../../protocol.ts';
import { type App, type Kind, otherwise, type Place } from './app.ts';
import * as calls from './calls.ts';
import { inPopover, mendGtk4 } from './gtk4.ts';
import { realigned, spaceInside, withoutNeedlessDrift } from './misplaced.ts';
import { PIXELS, toScreen } from './space.ts';
import { selectedWords, wholeText } from './text.ts';
import { asIcon, cleanText, has, rawAttributes, rawStates, type StateSet, shortcutOf } from './vocabulary.ts';

export interface ReadNode {
  path: string;
  node: RawNode;
  kind: Kind;
  states: StateSet;
  place: Place;
}

export interface Basics {
  name: string;
  description: string;
  childCount: number;
}

export const SECURE_ROLE = 'password text';
export const WEB_ROLE = 'document web';

/** A screenful of a sheet is hundreds of cells, all alike. */
const SHEET_CELL: Kind = { role: 'table cell', interfaces: new Set(['Component', 'Text']) };
const LABELLED_BY = 2;
const FIELDS = ['text', 'entry', SECURE_ROLE, 'combo box', 'spin button', 'slider', 'date editor', 'editbar'];
/** Roles that a separate label can name. */
const LABELLED = new Set([
  ...FIELDS,
  ...['check box', 'radio button', 'toggle button', 'switch', 'list', 'list box', 'table', 'tree', 'tree table'],
  ...['progress bar', 'level bar', 'color chooser'],
]);
/** Native roles whose attributes say more than the toolkit's name. */
const ATTRIBUTED = new Set([...FIELDS, 'heading', 'tree item']);
const RANGED = new Set(['slider', 'spin button', 'scroll bar', 'progress bar', 'level bar', 'dial', 'rating']);

export async function readBasics(app: App, path: string): Promise<Basics & { parent: string | null }> {
  const names = ['Name', 'Description', 'ChildCount', 'Parent'];
  // Qt 5 does not answer GetAll with a dictionary.
  const pairs: calls.Pairs<unknown> =
    app.toolkit === 'qt'
      ? await Promise.all(names.map(async (name) => [name, await app.property(path, 'Accessible', name)]))
      : await app.call(path, calls.GetAll, `${calls.INTERFACE_PREFIX}Accessible`);
  const all = new Map(pairs);
  return {
    name: String(all.get('Name') ?? ''),
    description: String(all.get('Description') ?? ''),
    childCount: Number(all.get('ChildCount') ?? 0),
    parent: app.own(all.get('Parent') as calls.Reference | undefined),
  };
}

/** Its start, with `characters` if there is more. The caller has made sure that the element is not secure. */
async function readText(app: App, path: string, rich: boolean): Promise<{ text: string; characters?: number }> {
  if (rich) return { text: await wholeText({ app, path }, MAX_NODE_TEXT) };
  const count = await app.property<number>(path, 'Text', 'CharacterCount');
  // LibreOffice answers a range that runs past the end with nothing.
  const text = count > 0 ? cleanText(await app.call(path, calls.GetText, 0, Math.min(count, MAX_NODE_TEXT))) : '';
  const cut = Math.max(count, text.length) > MAX_NODE_TEXT;
  return { text: text.slice(0, MAX_NODE_TEXT), ...(cut && { characters: count }) };
}

/** GTK 4 lists only the actions that are enabled, so the list may have shrunk since it was counted. */
export const actionAt = (app: App, path: string, index: number) =>
  app.call(path, calls.GetActionName, index).catch(otherwise(''));

/** The names of an element's actions, and the keys for the first. */
export async function readActions(app: App, path: string): Promise<{ names: string[]; keys: string }> {
  const count = await app.property<number>(path, 'Action', 'NActions');
  const [keys, ...names] = await Promise.all([
    count > 0 ? app.call(path, calls.GetKeyBinding, 0).catch(otherwise('')) : '',
    ...Array.from({ length: count }, (_, index) => actionAt(app, path, index)),
  ]);
  return { names, keys };
}

async function readRange(app: App, path: string): Promise<RawNode['range']> {
  const names = ['MinimumValue', 'MaximumValue', 'CurrentValue', 'MinimumIncrement'];
  const values = await Promise.all(names.map((name) => app.property<number>(path, 'Value', name).catch(otherwise(0))));
  // JSON has no infinities.
  const [min = 0, max = 0, now = 0, step = 0] = values.map((value) => (Number.isFinite(value) ? value : 0));
  return { min, max, now, step };
}

async function readUrl(app: App, path: string, role: string): Promise<string> {
  if (role === 'link') return app.call(path, calls.GetUri, 0);
  const attributes = new Map(await app.call(path, calls.GetDocumentAttributes));
  return attributes.get('URI') ?? attributes.get('DocURL') ?? '';
}

function wantsText(app: App, { role, interfaces }: Kind, basics: Basics, states: StateSet): boolean {
  if (role === SECURE_ROLE || !interfaces.has('Text')) return false;
  if (FIELDS.includes(role) || role === 'terminal') return true;
  // In Chromium all other text is the name of some leaf.
  if (app.toolkit === 'chromium') return has(states, 'editable') && has(states, 'focusable');
  return role !== 'label' || basics.name === '';
}

/** A page tells of any selection in it. A toolkit's field may keep one that it no longer shows, and a document shows it. */
function maySelect(role: string, states: StateSet, { web }: Place): boolean {
  return role === WEB_ROLE || has(states, 'focused') || (!web && has(states, 'multiline') && has(states, 'editable'));
}

export async function readNode(
  app: App,
  path: string,
  at: Place,
  known: { states?: StateSet; basics?: Basics; parentBounds?: Rect | null } = {},
): Promise<ReadNode> {
  const [kind, basics, states] = await Promise.all([
    at.inSheet ? SHEET_CELL : app.kind(path),
    known.basics ?? readBasics(app, path),
    known.states ?? app.call(path, calls.GetState),
  ]);
  const { role, interfaces } = kind;
  const chromium = app.toolkit === 'chromium';
  // Chromium gives its own controls in logical units, but a page in pixels.
  let place = role === WEB_ROLE ? { ...at, web: true, space: chromium ? PIXELS : at.space } : at;
  if (role === 'root pane') {
    app.place(path, at);
    place = { ...at, space: await realigned(app, path, at.space) };
  }
  app.place(path, place);
  const node: RawNode = {
    handle: app.handle(path),
    parent: place.parent && app.handle(place.parent),
    children: [],
    childCount: Math.max(0, basics.childCount),
    role,
    name: cleanText(basics.name).slice(0, MAX_NODE_TEXT),
    states: role === 'icon' ? asIcon(rawStates(states, false)) : rawStates(states, role === SECURE_ROLE),
    bounds: null,
    actions: [],
  };
  if (basics.description) node.description = basics.description.slice(0, MAX_NODE_TEXT);
  const attributes: Record<string, string> = {};
  if (place.cell) Object.assign(attributes, { row: String(place.cell.row), column: String(place.cell.column) });

  const reads: Promise<unknown>[] = [];
  const fill = <T>(read: Promise<T>, keep: (value: T) => void) => reads.push(read.then(keep, otherwise(null)));
  const plainText = chromium && role === 'static' && basics.childCount === 0;
  if (interfaces.has('Component')) {
    const scrolled = role === 'icon' && place.parent ? spaceInside(app, place.parent, place.space) : null;
    fill(Promise.all([app.call(path, calls.GetExtents, calls.SCREEN), scrolled]), ([extents, space]) => {
      place.space = withoutNeedlessDrift(place.space, extents, known.parentBounds);
      if (app.toolkit === 'gtk4') place.space = inPopover(app.popups, extents, place.space);
      node.bounds = toScreen(extents, space ?? place.space);
    });
  }
  if (interfaces.has('Action') && chromium && !RANGED.has(role)) {
    // After the default action, every Chromium element lists the same ones for scrolling and its context menu.
    if (!plainText) fill(app.call(path, calls.GetActionName, 0), (name) => name && node.actions.push(name));
  } else if (interfaces.has('Action')) {
    fill(readActions(app, path), ({ names, keys }) => {
      node.actions = names.filter(Boolean);
      // GTK 4 gives every widget a key of no use.
      if (shortcutOf(keys) && app.toolkit !== 'gtk4') attributes.shortcut = shortcutOf(keys);
    });
  }
  if (wantsText(app, kind, basics, states)) {
    const rich = place.web && basics.childCount > 0 && has(states, 'editable');
    fill(readText(app, path, rich), ({ text, characters }) => {
      if (characters) node.characters = characters;
      // A sheet names a cell by its address, so its text is its value even when that is empty or the same.
      if (FIELDS.includes(role) || at.inSheet || (text !== '' && text !== node.name)) node.value = text;
    });
  }
  if (interfaces.has('Text') && role !== SECURE_ROLE && !at.inSheet && maySelect(role, states, place)) {
    fill(selectedWords({ app, path }), (selection) => selection && Object.assign(node, { selection }));
  }
  if (place.parent === null) {
    fill(app.call(path, calls.GetChildren), (children) => {
      node.childrenKey = app.ownAll(children).join();
    });
  }
  if (interfaces.has('Value') && RANGED.has(role)) {
    fill(readRange(app, path), (range) => {
      node.range = range;
    });
  }
  if ((place.web && !plainText) || ATTRIBUTED.has(role)) {
    fill(app.call(path, calls.GetAttributes), (pairs) => Object.assign(attributes, rawAttributes(pairs)));
  }
  if (LABELLED.has(role)) {
    fill(app.call(path, calls.GetRelationSet), (relations) => {
      const labels = app.ownAll(relations.flatMap(([type, targets]) => (type === LABELLED_BY ? targets : [])));
      if (labels.length > 0) node.labelledBy = labels.map((label) => app.handle(label));
    });
  }
  if ((role === 'link' && interfaces.has('Hyperlink')) || (role === WEB_ROLE && interfaces.has('Document'))) {
    fill(readUrl(app, path, role), (url) => url && Object.assign(attributes, { url: url.slice(0, MAX_NODE_TEXT) }));
  }
  await Promise.all(reads);

  if (app.toolkit === 'gtk4') mendGtk4(node, kind, place.parent ? await app.kind(place.parent) : null);
  if (role === SECURE_ROLE) delete attributes['value-text'];
  if (Object.keys(attributes).length > 0) node.attributes = attributes;
  if (attributes.tag) node.web = true;
  if (has(states, 'focused') && has(states, 'focusable')) app.lastFocused = path;
  return { path, node, kind, states, place };
}
