/** How a simulated app describes its accessibility tree. It describes all of it again after every change of state. */

/** x, y, width and height, from the parent's top left. */
export type Box = [number, number, number, number];

export interface Spec {
  role: string;
  /** Which element it is among its siblings; without one, its place in the list. */
  key?: string;
  /** What other elements' attributes call it, through `ref`. */
  name?: string;
  /** Without one it fills its parent. */
  box?: Box;
  attributes?: Record<string, unknown>;
  children?: Spec[];
  actions?: Record<string, () => void>;
  /** The attributes that can be set. */
  set?: Record<string, (value: never) => void>;
  /** Typed text changes its value, whether or not `AXValue` can be set. */
  edit?(text: string): void;
  /** Takes the focus when it appears, with its text selected or with the caret at the end. */
  autofocus?: 'select' | 'end';
  /** Keys that reach it or its descendants, by name: `Enter`, `Meta+ArrowDown`. */
  keys?: Record<string, () => void>;
  blur?(): void;
  /** For what answers the pointer and has no `AXPress`. */
  click?(count: number): void;
  /** Opens on `AXPress`. A pop-up button's exists only while open; a menu bar's always does. */
  menu?: Spec[];
  contextMenu?: Spec[];
  /** A table too long to build: `children` are its visible rows. */
  rowCount?: number;
  /** The style of each run of its text, with the font's keys beside the others. */
  styles?: { from: number; to: number; style: Record<string, unknown> }[];
  /** Part of a page. A value written to its field reads back, and the page never sees it. */
  web?: boolean;
  /** As in Chromium, what lies outside it is reported on its nearest edge, one point thick. */
  clips?: boolean;
  /** A window's level, where it is not the usual one. */
  layer?: number;
  /** A window that ignores the pointer. */
  clickThrough?: boolean;
}

export interface SimulatedApp {
  name: string;
  appId: string;
  /** False for an app with no Dock icon. */
  regular?: boolean;
  /** It runs as Intel code, in which AppKit's numbers for centre and right are the other way round. */
  intel?: boolean;
  /** The app element's children: windows and bars. */
  render(): Spec[];
  /** The app element's attributes. Without them its first window is the focused and the main one. */
  attributes?: Spec['attributes'];
  /** The app element's attributes that can be set. */
  set?: Spec['set'];
  /** It was launched, or its Dock icon was clicked. */
  reopen?(): void;
}

export const ref = (name: string) => ({ ref: name });

/** An element that is little more than its role and attributes. */
export function ax(role: string, attributes: Spec['attributes'] = {}, rest: Partial<Spec> = {}): Spec {
  return { role, attributes, ...rest };
}

export const group = (box: Box | undefined, children: Spec[], role = 'AXGroup'): Spec => ({ role, box, children });

export const text = (value: string, box?: Box, name?: string) => ax('AXStaticText', { AXValue: value }, { box, name });

export function button(attributes: string | Spec['attributes'], box: Box, press = () => {}, name?: string): Spec {
  const own = typeof attributes === 'string' ? { AXTitle: attributes } : attributes;
  return ax('AXButton', { AXEnabled: true, ...own }, { box, name, actions: { AXPress: press } });
}

export function field(attributes: Spec['attributes'], box: Box, edit: Spec['edit'], rest: Partial<Spec> = {}): Spec {
  const own = {
    box,
    edit,
    set: { AXValue: edit },
    actions: { AXShowMenu() {}, AXConfirm: rest.keys?.Enter ?? (() => {}) },
  };
  return ax('AXTextField', { AXEnabled: true, ...attributes }, { ...own, ...rest });
}

export function checkbox(attributes: Spec['attributes'], box: Box, on: boolean, change: (on: boolean) => void): Spec {
  const actions = { AXPress: () => change(!on) };
  return ax('AXCheckBox', { AXEnabled: true, AXValue: Number(on), ...attributes }, { box, actions });
}

const MODIFIER_BITS = { Shift: 1, Alt: 2, Control: 4 };

/** `shortcut` is the key with its modifiers other than Command: `Shift+N`. */
export function item(title: string, shortcut = '', press: Spec[] | (() => void) = () => {}, attributes = {}): Spec {
  const parts = shortcut.split('+');
  const keys = shortcut && {
    AXMenuItemCmdChar: parts.pop(),
    AXMenuItemCmdModifiers: parts.reduce((mask, part) => mask | MODIFIER_BITS[part], 0),
  };
  const does = Array.isArray(press) ? { menu: press } : { actions: { AXCancel() {}, AXPress: press, AXPick: press } };
  return ax('AXMenuItem', { AXTitle: title, AXEnabled: true, AXSelected: false, ...keys, ...attributes }, does);
}

export const separator = item('', '', undefined, { AXEnabled: false });

export const ticked = (on: boolean) => ({ AXMenuItemMarkChar: on ? '✓' : null });

export function popUp(
  attributes: Spec['attributes'],
  box: Box,
  options: string[],
  value: string,
  choose: (option: string) => void,
): Spec {
  const menu = options.map((option) => item(option, '', () => choose(option), ticked(option === value)));
  return ax('AXPopUpButton', { AXEnabled: true, AXValue: value, ...attributes }, { box, menu });
}

/** Across the top of the screen, far outside any window, with the Apple menu and the app's own first. */
export function menuBar(app: string, menus: Record<string, Spec[]>): Spec {
  const all = {
    Apple: [
      item('About This Mac'),
      separator,
      item('System Settings…'),
      item('Sleep'),
      item('Restart…'),
      item('Shut Down…'),
    ],
    [app]: [
      item(`About ${app}`),
      separator,
      item('Settings…', ','),
      item(`Hide ${app}`, 'H'),
      item(`Quit ${app}`, 'Q'),
    ],
    ...menus,
    Help: [item(`${app} Help`)],
  };
  const children = Object.entries(all).map(([title, menu], index) =>
    ax(
      'AXMenuBarItem',
      { AXTitle: title, AXEnabled: true, AXSelected: false },
      { box: [10 + index * 70, 0, 70, 24], menu },
    ),
  );
  return { role: 'AXMenuBar', key: 'bar', box: [0, 0, 1440, 24], children };
}

export function window(title: string, box: Box, children: Spec[], close = () => {}): Spec {
  const titleBar = (subrole: string, kind: string, x: number, press?: () => void) => ({
    ...button({ AXSubrole: subrole, AXRoleDescription: `${kind} button` }, [x, 8, 14, 16], press, kind),
    key: kind,
  });
  const own = [
    titleBar('AXCloseButton', 'close', 8, close),
    titleBar('AXFullScreenButton', 'full screen', 48),
    titleBar('AXMinimizeButton', 'minimize', 28),
    { ...text(title, [box[2] / 2 - 100, 6, 160, 16]), key: 'title' },
  ];
  const attributes = { AXTitle: title, AXSubrole: 'AXStandardWindow', AXModal: false, AXCloseButton: ref('close') };
  return ax('AXWindow', attributes, { key: 'window', box, children: [...children, ...own] });
}

/** Return presses the button named `default`, and Escape the one named `cancel`. */
export function sheet(description: string, box: Box, children: Spec[]): Spec {
  const attributes = { AXDescription: description, AXDefaultButton: ref('default'), AXCancelButton: ref('cancel') };
  return ax('AXSheet', attributes, { key: description, box, children });
}

export interface Row {
  key: string;
  selected: boolean;
  cells: Spec[];
  select(): void;
  open?(): void;
}

/** As `NSOutlineView` has it: a row has no action and no name, and is chosen through the outline's selection. */
export function outline(description: string, box: Box, rows: Row[], rest: Partial<Spec> = {}, top = 0): Spec {
  const children = rows.map(({ key, selected, cells, select, open }, index) =>
    ax(
      'AXRow',
      { AXSubrole: 'AXOutlineRow', AXIndex: index, AXSelected: selected, AXDisclosureLevel: 0, AXDisclosing: false },
      {
        key,
        box: [0, top + index * 24, box[2], 24],
        children: cells,
        actions: { AXShowDefaultUI() {}, AXShowAlternateUI() {} },
        set: { AXSelected: (on: boolean) => on && select() },
        click: (count) => (count === 2 && open ? open() : select()),
      },
    ),
  );
  const view = ax('AXOutline', { AXDescription: description, ...rest.attributes });
  const all = [...children, ...(rest.children ?? [])];
  return group(box, [{ ...rest, ...view, children: all }], 'AXScrollArea');
}
