import type { Point, Rect } from '../../../native/protocol.ts';
import { contains } from '../../../src/core/geometry.ts';
import type { SimulatedApp, Spec } from './spec.ts';

export interface Element {
  id: number;
  path: string;
  spec: Spec;
  /** Null inside a closed menu. */
  frame: Rect | null;
  parent: Element | null;
  children: Element[];
}

const MENU = { width: 240, row: 22 };
const ids = new Map<string, number>();

/** A running app: its elements, focus and open menu, and the notifications that its changes post. */
export class Process {
  readonly app: SimulatedApp;
  readonly pid: number;
  elements = new Map<number, Element>();
  focus: number | null = null;
  /** The focused text's selection, in UTF-16 units. */
  selection = { location: 0, length: 0 };
  /** What is selected in a page outside its fields, from where the drag began. */
  marked: [number, number] | null = null;
  /** The path of the element whose menu is open. */
  openMenu: string | null = null;
  /** Values that were written to a page's fields, by element, until a key is typed there. */
  readonly echoes = new Map<number, string>();
  minimized = false;
  /** While it is set, the app answers nothing. */
  hang: Promise<void> | null = null;
  #selected = '';
  readonly #post: (element: number, name: string) => void;

  constructor(app: SimulatedApp, pid: number, post: (element: number, name: string) => void) {
    this.app = app;
    this.pid = pid;
    this.#post = post;
    this.render();
  }

  get root(): Element {
    return this.elements.get(-this.pid);
  }

  get focused(): Element | undefined {
    return this.elements.get(this.focus);
  }

  all(...roles: string[]): Element[] {
    return [...this.elements.values()].filter(({ spec }) => roles.includes(spec.role));
  }

  named(name: string): Element | undefined {
    return [...this.elements.values()].findLast(({ spec }) => spec.name === name);
  }

  /** The innermost element at a point, with open menus and sheets on top. */
  at(point: Point): Element | undefined {
    const holds = ({ frame, children }: Element) =>
      frame !== null && (frame.width === 0 ? children.some(holds) : contains(frame, point));
    let found = ['AXMenu', 'AXSheet', 'AXWindow', 'AXMenuBar', 'AXList']
      .flatMap((role) => this.all(role).reverse())
      .filter(({ spec }) => !spec.clickThrough)
      .find(holds);
    while (found?.children.some(holds)) found = found.children.findLast(holds);
    return found;
  }

  moveFocus(element: Element, how: Spec['autofocus'] = element.spec.role === 'AXTextField' ? 'select' : 'end'): void {
    if (element.id === this.focus) return;
    this.focused?.spec.blur?.();
    this.focus = element.id;
    const { length } = String(element.spec.attributes?.AXValue ?? '');
    this.selection = how === 'select' ? { location: 0, length } : { location: length, length: 0 };
    this.#post(element.id, 'AXFocusedUIElementChanged');
  }

  /** Selects text in a page, which takes the focus from its fields. */
  mark(page: Element, range: [number, number]): void {
    this.moveFocus(page);
    this.marked = range;
    this.#post(page.id, 'AXSelectedTextChanged');
  }

  actionsOf(element: Element): Record<string, () => void> {
    const { spec, path } = element;
    const open = () => {
      this.openMenu = path;
    };
    const close = () => {
      this.openMenu = null;
    };
    return {
      ...spec.actions,
      ...(spec.contextMenu && { AXShowMenu: open }),
      ...(spec.menu && {
        AXPress: open,
        ...(spec.role === 'AXPopUpButton' ? { AXShowMenu: open } : { AXCancel: close }),
      }),
      ...(spec.role === 'AXMenu' && { AXCancel: close }),
      ...(spec.role === 'AXWindow' && { AXRaise() {} }),
    };
  }

  /** A disabled control, or one under a sheet, takes the action and does nothing. */
  perform(element: Element, action: string): void {
    const blocked = this.all('AXSheet').some(({ path }) => !element.path.startsWith(path));
    if (element.spec.role === 'AXMenuItem') this.openMenu = null;
    if (element.spec.attributes?.AXEnabled !== false && !blocked) this.actionsOf(element)[action]();
  }

  render(): void {
    const selected = JSON.stringify([this.focus, this.selection]);
    if (this.focus !== null && selected !== this.#selected) this.#post(this.focus, 'AXSelectedTextChanged');
    this.#selected = selected;
    const before = this.elements;
    this.elements = new Map();
    const spec = {
      role: 'AXApplication',
      attributes: { AXTitle: this.app.name, ...this.app.attributes },
      set: this.app.set,
    };
    this.#build({ ...spec, children: this.app.render() }, `${this.pid}`, null, { x: 0, y: 0, width: 0, height: 0 });
    for (const id of before.keys()) if (!this.elements.has(id)) this.#post(id, 'AXUIElementDestroyed');
    for (const element of this.elements.values()) this.#announce(element, before.get(element.id));
    const wanting = [...this.elements.values()].filter(({ spec }) => spec.autofocus);
    const next =
      wanting.findLast(({ id }) => !before.get(id)?.spec.autofocus) ?? (this.focused ? null : wanting.at(-1));
    if (!next) return;
    this.focus = null;
    this.moveFocus(next, next.spec.autofocus);
  }

  #announce({ id, spec, parent, children }: Element, before: Element | undefined): void {
    const changed = (name: string) => before && before.spec.attributes?.[name] !== spec.attributes?.[name];
    const created = { AXWindow: 'AXWindowCreated', AXSheet: 'AXSheetCreated', AXMenu: 'AXMenuOpened' }[spec.role];
    if (!before && created) this.#post(id, created);
    if (changed('AXValue')) this.#post(id, 'AXValueChanged');
    if (changed('AXTitle')) this.#post(id, 'AXTitleChanged');
    if (changed('AXSelected')) this.#post(parent.id, 'AXSelectedRowsChanged');
    if (before && before.children.map((child) => child.id).join() !== children.map((child) => child.id).join()) {
      this.#post(id, spec.role === 'AXOutline' ? 'AXRowCountChanged' : 'AXLayoutChanged');
    }
  }

  #build(spec: Spec, path: string, parent: Element | null, frame: Rect | null): Element {
    if (!ids.has(path)) ids.set(path, ids.size + 1);
    const element: Element = { id: parent ? ids.get(path) : -this.pid, path, spec, frame, parent, children: [] };
    this.elements.set(element.id, element);
    element.children = (spec.children ?? []).map((child, index) => {
      const [x, y, width, height] = child.box ?? [0, 0, frame?.width, frame?.height];
      const place = frame && { x: frame.x + x, y: frame.y + y, width, height };
      return this.#build(child, `${path}/${child.role}:${child.key ?? index}`, element, place);
    });
    const items = spec.menu ?? spec.contextMenu;
    const open = frame !== null && (this.openMenu === path || this.openMenu?.startsWith(`${path}/AXMenu:`));
    if (items && (open || spec.role.startsWith('AXMenu'))) {
      const children = items.map((one, index): Spec => ({ ...one, box: [0, index * MENU.row, MENU.width, MENU.row] }));
      const x = open && frame.x + (spec.role === 'AXMenuItem' ? frame.width : 0);
      const place = open ? { x, y: frame.y + 24, width: MENU.width, height: items.length * MENU.row } : null;
      element.children.push(this.#build({ role: 'AXMenu', children }, `${path}/AXMenu:0`, element, place));
    }
    return element;
  }
}
