/** Qt lists the field over a table's cell nowhere, and the cell goes on claiming the focus. Only an event tells of it. */
import { type App, otherwise } from './app.ts';
import * as calls from './calls.ts';
import { has } from './vocabulary.ts';

/** The field that has the focus, of those that lately took it. */
export async function cellEditor(app: App): Promise<string | undefined> {
  const recent = app.toolkit === 'qt' ? [...new Set(app.toldOfFocus)] : [];
  const edits = async (path: string) => {
    if (!/^(?:text|combo box|spin button)$/.test((await app.kind(path)).role)) return false;
    const states = await app.call(path, calls.GetState);
    return has(states, 'focused') && has(states, 'showing');
  };
  return recent[(await Promise.all(recent.map((path) => edits(path).catch(otherwise(false))))).indexOf(true)];
}

export async function editorsIn(app: App, table: string): Promise<{ path: string }[]> {
  const path = await cellEditor(app);
  const parent = path && (await app.parentOf(path));
  return path && parent && (parent === table || (await app.parentOf(parent)) === table) ? [{ path }] : [];
}
