/** An element's attributes, with those that AppKit works out for every app. */
import type { Rect } from '../../../native/protocol.ts';
import { intersection } from '../../../src/core/geometry.ts';
import { type MarkerRange, markerAttributes, selectedMarkers } from './markers.ts';
import type { Element, Process } from './process.ts';

export const AX = {
  illegalArgument: -25201,
  invalidElement: -25202,
  cannotComplete: -25204,
  unsupported: -25205,
  noAction: -25206,
  noValue: -25212,
};

const link = (element: Element | undefined | null) => (element ? { element: element.id } : null);
const withRole = (elements: Element[], role: string) => elements.filter(({ spec }) => spec.role === role);
const isTable = ({ spec }: Element) => spec.role === 'AXTable' || spec.role === 'AXOutline';

function clipped(frame: Rect | null, by: Element | null): Rect | null {
  if (!frame?.width || !by) return frame;
  if (!by.spec.clips) return clipped(frame, by.parent);
  const along = (start: number, length: number, from: number, room: number) => {
    const first = Math.min(Math.max(start, from), from + room - 1);
    return [first, Math.max(1, Math.min(start + length, from + room) - first)];
  };
  const [x, width] = along(frame.x, frame.width, by.frame.x, by.frame.width);
  const [y, height] = along(frame.y, frame.height, by.frame.y, by.frame.height);
  return { x, y, width, height };
}

export function attributeOf(process: Process, element: Element, name: string): unknown {
  const { spec, parent, children } = element;
  const frame = clipped(element.frame, parent);
  if (name === 'AXValue' && process.echoes.has(element.id)) return process.echoes.get(element.id);
  const rows = isTable(element) ? withRole(children, 'AXRow') : null;
  const windows = children.filter((child) => child.spec.role === 'AXWindow' || child.spec.key === 'desktop');
  const selection = spec.edit && process.focus === element.id ? process.selection : null;
  if (spec.rowCount && (name === 'AXRows' || name === 'AXChildren')) throw AX.cannotComplete;
  switch (name) {
    case 'AXRole':
      return spec.role;
    case 'AXParent':
      return link(parent);
    case 'AXChildren':
      return children.map(link);
    // What is in a closed menu sits at the screen's lower left, with no size.
    case 'AXPosition':
      return { x: frame?.x ?? 0, y: frame?.y ?? 900 };
    case 'AXSize':
      return { width: frame?.width ?? 0, height: frame?.height ?? 0 };
    case 'AXFocused':
      return process.focus === element.id;
    case 'AXSelectedTextRange':
      return selection;
    case 'AXSelectedText':
      return selection && String(spec.attributes.AXValue).substr(selection.location, selection.length);
    case 'AXSelectedTextMarkerRange':
      return spec.role === 'AXWebArea' ? selectedMarkers(process) : null;
    case 'AXMinimized':
      return spec.role === 'AXWindow' ? process.minimized : null;
    case 'AXRows':
      return rows?.map(link) ?? null;
    case 'AXVisibleRows':
      return rows?.filter((row) => intersection(row.frame, parent.frame)).map(link) ?? null;
    case 'AXSelectedRows':
      return rows?.filter((row) => row.spec.attributes.AXSelected).map(link) ?? null;
    case 'AXWindows':
      return windows.map(link);
    case 'AXFocusedWindow':
    case 'AXMainWindow':
      if (name in (spec.attributes ?? {})) break;
      return link(withRole(windows, 'AXWindow')[0]);
    case 'AXFocusedUIElement':
      return link(process.focused);
    case 'AXMenuBar':
    case 'AXExtrasMenuBar':
      return link(children.find((child) => child.spec.key === (name === 'AXMenuBar' ? 'bar' : 'extras')));
  }
  const resolved = (value: unknown) =>
    value !== null && typeof value === 'object' && 'ref' in value ? link(process.named(String(value.ref))) : value;
  const value = spec.attributes?.[name] ?? null;
  return Array.isArray(value) ? value.map(resolved) : resolved(value);
}

export function parameterizedOf(process: Process, element: Element, name: string, parameter: never): unknown {
  const ofMarkers = element.spec.role === 'AXWebArea' && markerAttributes(process, element)[name];
  if (ofMarkers) return ofMarkers(parameter);
  if (name !== 'AXCellForColumnAndRow' || !isTable(element)) throw AX.unsupported;
  const [column, row]: number[] = parameter;
  const cell = withRole(element.children, 'AXRow')[row]?.children[column];
  if (!cell) throw AX.noValue;
  return link(cell);
}

export function settersOf(process: Process, element: Element): Record<string, (value: never) => void> {
  const { spec } = element;
  return {
    ...((spec.edit ||
      isTable(element) ||
      spec.role === 'AXWebArea' ||
      (spec.actions?.AXPress && spec.attributes?.AXDOMClassList)) && {
      AXFocused: () => process.moveFocus(element),
    }),
    ...(spec.edit && {
      AXSelectedTextRange(range: Process['selection']) {
        if (process.focus === element.id) process.selection = range;
      },
    }),
    ...(spec.role === 'AXWebArea' && {
      AXSelectedTextMarkerRange: ({ marker }: MarkerRange) => process.mark(element, marker),
    }),
    ...(isTable(element) && {
      AXSelectedRows(rows: { element: number }[]) {
        for (const row of rows) process.elements.get(row.element)?.spec.set.AXSelected(true as never);
      },
    }),
    ...(spec.role === 'AXWindow' && {
      AXMain() {},
      AXMinimized(on: boolean) {
        process.minimized = on;
      },
    }),
    ...spec.set,
    ...(spec.web && spec.edit && { AXValue: (value: string) => void process.echoes.set(element.id, value) }),
  };
}
