import type { HelperEvent } from '../../protocol.ts';
import { AddMatch, Connection, type Signal } from '../dbus/connection.ts';
import { within } from '../waiting.ts';
import type { App } from './app.ts';
import * as calls from './calls.ts';
import { ancestorsOf } from './place.ts';
import { has } from './vocabulary.ts';

type NodeEvent = Extract<HelperEvent, { event: 'node' }>;

const EVENTS = [
  ...['children-changed', 'state-changed', 'property-change', 'text-changed', 'bounds-changed'],
  ...[
    'selection-changed',
    'text-selection-changed',
    'active-descendant-changed',
    'visible-data-changed',
    'model-changed',
  ],
  ...['row-inserted', 'row-deleted', 'row-reordered', 'column-inserted', 'column-deleted', 'column-reordered'],
]
  .map((name) => `object:${name}`)
  .concat('document:load-complete', 'document:load-stopped', 'document:reload');

/** A watch does not wait longer than this for a frozen app to confirm it. */
const CONFIRM_MS = 1000;
/** Enough for a menu and those that open from it. */
const SHOWN_KEPT = 16;

export function changeOf({ member, body }: Pick<Signal, 'member' | 'body'>): NodeEvent['change'] | null {
  const [detail, on] = body;
  if (/^(Children|VisibleData|Model)Changed$|^(Row|Column)(Inserted|Deleted|Reordered)$/.test(member))
    return 'children';
  switch (member) {
    case 'StateChanged':
      if (detail === 'defunct') return on ? 'destroyed' : null;
      return detail === 'focused' && on ? 'focus' : 'state';
    case 'PropertyChange':
      if (detail === 'accessible-value') return 'value';
      if (detail === 'accessible-role') return 'state';
      return detail === 'accessible-name' || detail === 'accessible-description' ? 'name' : null;
    case 'TextChanged':
      return 'value';
    case 'BoundsChanged':
      return 'bounds';
    case 'SelectionChanged':
    case 'TextSelectionChanged':
    case 'ActiveDescendantChanged':
      return 'selection';
    case 'LoadComplete':
    case 'LoadStopped':
      return 'loaded';
    case 'Reload':
      return 'state';
    default:
      return null;
  }
}

/**
 * Tells of one app's changes until the function that it gives is called. The events have a connection of their own:
 * when that closes, even by a crash, the registry tells the app to stop sending.
 */
export async function listen(busAddress: string, app: App, emit: (event: NodeEvent) => void): Promise<() => void> {
  const connection = await Connection.toBus(busAddress);
  const batch = new Map<string, NodeEvent>();
  const flush = () => {
    if (!connection.closed) for (const event of batch.values()) emit(event);
    batch.clear();
  };
  const tell = (path: string, change: NodeEvent['change']) => {
    const handle = app.handle(path);
    if (batch.size === 0) setImmediate(flush);
    batch.set(`${change} ${handle}`, { event: 'node', handle, change });
  };
  /** A GTK popover is its window's child all along, so nothing else tells the window that it now holds more. */
  const tellWindowOf = async (path: string) => {
    const window = has(await app.call(path, calls.GetState), 'modal') && (await ancestorsOf(app, path)).at(-1);
    if (window) tell(window, 'children');
  };
  // A signal carries the text that was inserted, a password's too. Only the fact of the change is passed on.
  connection.onSignal = (signal) => {
    const change = signal.sender === app.name ? changeOf(signal) : null;
    if (!change) return;
    if (change === 'focus') {
      app.lastFocused = signal.path;
      app.toldOfFocus = [signal.path, ...app.toldOfFocus].slice(0, SHOWN_KEPT);
    }
    if (signal.body[0] === 'showing' && signal.body[1]) {
      app.lastShown = [signal.path, ...app.lastShown].slice(0, SHOWN_KEPT);
      if (app.toolkit === 'gtk') tellWindowOf(signal.path).catch(() => {});
    }
    if (change === 'destroyed' || signal.body[0] === 'accessible-role') app.forget(signal.path);
    tell(signal.path, change);
  };
  try {
    await Promise.all([
      ...['Object', 'Document'].map((kind) =>
        connection.callBus(AddMatch, `type='signal',sender='${app.name}',interface='org.a11y.atspi.Event.${kind}'`),
      ),
      ...EVENTS.map((event) =>
        connection.call(calls.REGISTRY, '/org/a11y/atspi/registry', calls.RegisterEvent, event, [], app.name),
      ),
    ]);
    // The bus keeps order, so once the app has answered this it has also heard from the registry.
    await within(CONFIRM_MS, connection.call(app.name, calls.ROOT, calls.GetRole));
  } catch (error) {
    connection.close();
    throw error;
  }
  return () => connection.close();
}
