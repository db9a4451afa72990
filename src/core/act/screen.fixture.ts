import type { WindowInfo } from '../../../native/protocol.ts';
import { Item, type Snapshot, State } from '../perceive/snapshot.ts';

export interface Setting {
  app?: string;
  /** The window is a dialog with this title. */
  dialog?: string;
  /** No tree: every item was read by OCR. */
  pixels?: boolean;
}

const WRITTEN = /^(\w+):([^=[]*?)(?:=(.*?))?(?: ?\[(.*)\])?$/s;

/**
 * Reads `role:label=value [marks]`. A mark is a state, `chrome`, or `form=…`, `dialog=…`, `group=…`, `hint=…`, `row=…` or
 * `shortcut=…`.
 */
export function itemOf(written: string, index = 0, pixels = false): Item {
  const [, role, label, value, marked] = WRITTEN.exec(written);
  const marks = marked?.split(',').map((mark) => mark.trim()) ?? [];
  const named = (name: string) => marks.find((mark) => mark.startsWith(`${name}=`))?.slice(name.length + 1);
  const typed = ['textfield', 'textarea', 'terminal'].includes(role);
  return Item.parse({
    id: `${role}:${label}${named('row') ?? ''}`,
    role,
    label,
    value: value ?? (typed ? '' : null),
    states: marks.filter((mark) => State.safeParse(mark).success),
    where: 'centre',
    source: pixels ? 'ocr' : 'ax',
    actions: [typed ? 'type' : 'press'],
    bounds: { x: 20, y: 20 + 30 * index, width: 200, height: 24 },
    handle: pixels ? undefined : `${role}:${label}${named('row') ?? ''}`,
    chrome: marks.includes('chrome') || undefined,
    form: named('form'),
    dialog: named('dialog'),
    groups: named('group') ? [named('group')] : undefined,
    shortcut: named('shortcut'),
    hints: named('hint') ? [named('hint')] : undefined,
    row: named('row') ? { list: 'list', index, count: 9, text: named('row') } : undefined,
  });
}

export function screenOf(items: string[], { app = 'App', dialog, pixels }: Setting = {}): Snapshot {
  const target: WindowInfo = {
    id: dialog === undefined ? 1 : 2,
    pid: 10,
    app,
    appId: app.toLowerCase(),
    title: dialog ?? app,
    bounds: { x: 0, y: 0, width: 800, height: 600 },
    scale: 1,
    kind: dialog === undefined ? 'normal' : 'dialog',
    owner: null,
    modal: false,
    focused: true,
    minimized: false,
  };
  return {
    app,
    window: target.title,
    url: null,
    target,
    others: [],
    reach: 'view',
    items: items.map((written, index) => itemOf(written, index, pixels)),
    omitted: 0,
    loading: false,
    ocr: { seconds: 0, fraction: 0, rects: 0 },
    ocrRegions: [],
  };
}
