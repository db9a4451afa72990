/** What can be done to an element. Each answers false when the element does not take it. */
import { HelperError, type TextRange } from '../../protocol.ts';
import { within } from '../waiting.ts';
import { otherwise } from './app.ts';
import type { Element } from './bus.ts';
import * as calls from './calls.ts';
import { namedActionAt } from './named-actions.ts';
import { actionAt, readActions, SECURE_ROLE } from './node.ts';
import { cellPosition } from './table.ts';
import { selectionOf, wholeText } from './text.ts';
import { has, roleName } from './vocabulary.ts';

const SCROLL_ANYWHERE = 6;
const FAR_ROW = 500;
/** Qt answers an action only after it has run, which for one that opens a modal dialog is when that closes. */
const QT_ACTION_MS = 500;

async function offers({ app, path }: Element, name: string): Promise<boolean> {
  return !namedActionAt(path) && (await app.kind(path)).interfaces.has(name);
}

async function refuseSecure({ app, path }: Element, message: string): Promise<void> {
  if (roleName(await app.call(path, calls.GetRole)) === SECURE_ROLE) throw new HelperError('refused', message);
}

export async function fullText(element: Element, maxLength: number): Promise<string> {
  await refuseSecure(element, 'A password field is never read.');
  return wholeText(element, Math.max(0, maxLength));
}

export async function selection(element: Element): Promise<TextRange | null> {
  await refuseSecure(element, 'A password field is never read.');
  return selectionOf(element);
}

/** An action is run by its place, which in GTK 4 shifts whenever one before it is enabled or disabled. */
async function placeOfAction({ app, path }: Element, action: string, signal: AbortSignal): Promise<number> {
  for (;;) {
    const index = (await readActions(app, path)).names.indexOf(action);
    if (index < 0 || app.toolkit !== 'gtk4' || (await actionAt(app, path, index)) === action) return index;
    signal.throwIfAborted();
  }
}

export async function perform(element: Element, action: string, signal: AbortSignal): Promise<boolean> {
  const { app, path } = element;
  const named = namedActionAt(path);
  if (named) return perform({ app, path: named.window }, named.action, signal);
  if (!(await offers(element, 'Action'))) return false;
  const index = await placeOfAction(element, action, signal);
  if (index < 0) return false;
  // An app that wakes from a freeze must not get a press that its caller has given up on.
  signal.throwIfAborted();
  const done = app.callAside(path, calls.DoAction, index);
  if (app.toolkit !== 'qt') return done;
  // A later call is answered first only from inside such a dialog.
  const isInDialog = app.call(calls.ROOT, calls.GetRole).then(
    () => true,
    () => done,
  );
  return (await within(QT_ACTION_MS, Promise.race([done, isInDialog]))) ?? true;
}

export async function setValue(element: Element, value: string | number, signal: AbortSignal): Promise<boolean> {
  const { app, path } = element;
  await refuseSecure(element, 'A password field is never filled in.');
  if (typeof value === 'number') {
    if (!(await offers(element, 'Value'))) return false;
    signal.throwIfAborted();
    const set = app.call(path, calls.SetProperty, `${calls.INTERFACE_PREFIX}Value`, 'CurrentValue', {
      signature: 'd',
      value,
    });
    return set.then(() => true, otherwise(false));
  }
  if (value.includes('\0')) throw new HelperError('bad-request', 'Text cannot hold a NUL character.');
  if (!(await offers(element, 'EditableText')) || !has(await app.call(path, calls.GetState), 'editable')) return false;
  signal.throwIfAborted();
  return app.call(path, calls.SetTextContents, value);
}

export async function focus(element: Element): Promise<boolean> {
  return (
    (await offers(element, 'Component')) && element.app.call(element.path, calls.GrabFocus).catch(otherwise(false))
  );
}

export async function reveal(element: Element): Promise<boolean> {
  const { app, path } = element;
  if (!(await offers(element, 'Component'))) return false;
  if (await app.call(path, calls.ScrollTo, SCROLL_ANYWHERE).catch(otherwise(false))) return true;
  // No wheel reaches far down a long table, but GTK scrolls to the row that takes the focus.
  const { cell, inSheet } = app.placeOf(path) ?? {};
  return cell !== undefined && !inSheet && cell.row > FAR_ROW && focus(element);
}

export async function select({ app, path }: Element, add: boolean): Promise<boolean> {
  const parent = app.placeOf(path)?.parent ?? (await app.parentOf(path));
  if (!parent) return false;
  const [{ role, interfaces }, index] = await Promise.all([app.kind(parent), app.call(path, calls.GetIndexInParent)]);
  // A GTK cell with several renderers has children, and the row is selected through the cell.
  if (role === 'table cell') return select({ app, path: parent }, add);
  // A GTK drop-down keeps its selection on the combo box, above the menu that holds the options.
  const above = role === 'menu' ? await app.parentOf(parent) : null;
  if (above && app.toolkit !== 'chromium' && (await app.kind(above)).role === 'combo box') {
    return app.call(above, calls.SelectChild, index).catch(otherwise(false));
  }
  if (interfaces.has('Selection')) {
    const several =
      has(await app.call(parent, calls.GetState), 'multiselectable') ||
      interfaces.has('Table') ||
      role === 'layered pane';
    if (!add && several) await app.call(parent, calls.ClearSelection).catch(otherwise(false));
    if (await app.call(parent, calls.SelectChild, index).catch(otherwise(false))) return true;
  }
  const cell = interfaces.has('Table') ? await cellPosition(app, parent, path) : null;
  return cell !== null && app.call(parent, calls.AddRowSelection, cell.row).catch(otherwise(false));
}

export async function cellOf({ app, path }: Element, cell: { row: number; column: number }): Promise<string | null> {
  const place = app.placeOf(path);
  if (!place?.cell || !place.parent) return null;
  const found = app.own(await app.call(place.parent, calls.GetCell, cell.row, cell.column).catch(otherwise(null)));
  if (found) app.place(found, { ...place, cell });
  return found && app.handle(found);
}
