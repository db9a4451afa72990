/** A list too long to read whole. Each row's text is asked for once, and only rows that hold a sought word are kept. */
import { LONG_LIST } from '../../protocol.ts';
import { type App, otherwise } from './app.ts';
import * as calls from './calls.ts';
import { type Child, range } from './children.ts';
import type { ReadNode } from './node.ts';
import { cellsAt, headersAt, sizeOf } from './table.ts';

/** The head and the first rows show what the list is of. */
const FIRST_ROWS = 20;
/** A word that more rows hold singles none of them out. */
const MOST_FOUND = 1000;
const ROWS_AT_ONCE = 128;
/** How far inside a row its text is looked for. */
const DEPTH = 6;

interface Rows {
  count: number;
  heads: Child[];
  /** The elements that make up a row. */
  at(index: number): Promise<Child[]>;
}

async function rowsOf(app: App, { path }: ReadNode, byCell: boolean): Promise<Rows | null> {
  if (!byCell) {
    const all = app.ownAll(await app.call(path, calls.GetChildren));
    return {
      count: all.length,
      heads: [],
      at: async (index) => all.slice(index, index + 1).map((row) => ({ path: row })),
    };
  }
  const size = await sizeOf(app, path);
  if (size.sheet) return null;
  const columns = range(0, size.columns);
  const heads = await headersAt(app, path, columns);
  return { count: size.rows, heads, at: (row) => cellsAt(app, path, [row], columns, false) };
}

async function textIn(app: App, path: string, depth = DEPTH): Promise<string> {
  const name = await app.property<string>(path, 'Accessible', 'Name');
  if (name !== '' || depth === 0) return name;
  const parts = app.ownAll(await app.call(path, calls.GetChildren));
  return (await Promise.all(parts.map((part) => textIn(app, part, depth - 1)))).join(' ');
}

/** Null for what is no long list. `searched` leaves out a word whose rows are too many, or were not all seen. */
export async function searchList(
  app: App,
  list: ReadNode,
  { sought, byCell, stopped }: { sought: string[]; byCell: boolean; stopped(): boolean },
): Promise<{ children: Child[]; searched: string[] } | null> {
  const rows = list.node.childCount > LONG_LIST ? await rowsOf(app, list, byCell) : null;
  if (!rows) return null;
  const found = new Map(sought.map((word) => [word, [] as number[]]));
  const textOf = async (index: number) => {
    const texts = await Promise.all((await rows.at(index)).map(({ path }) => textIn(app, path)));
    return texts.join(' ').replace(/\s+/g, ' ').toLowerCase();
  };
  let isWhole = true;
  for (let start = 0; start < rows.count && found.size > 0; start += ROWS_AT_ONCE) {
    if (stopped()) return null;
    const indices = range(start, Math.min(rows.count, start + ROWS_AT_ONCE));
    const texts = await Promise.all(indices.map((index) => textOf(index).catch(otherwise(null))));
    isWhole &&= !texts.includes(null);
    for (const [word, held] of found) {
      held.push(...indices.filter((_, at) => texts[at]?.includes(word.toLowerCase())));
      if (held.length > MOST_FOUND) found.delete(word);
    }
  }
  const kept = [...new Set([...range(0, FIRST_ROWS), ...[...found.values()].flat()])].sort((a, b) => a - b);
  const children = [rows.heads, ...(await Promise.all(kept.map(rows.at)))].flat();
  return { children, searched: isWhole ? [...found.keys()] : [] };
}
