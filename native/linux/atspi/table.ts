/** The cells of a native table. A spreadsheet has billions, so they are asked for by row and column, never listed. */
import type { Rect } from '../../protocol.ts';
import { type App, otherwise } from './app.ts';
import * as calls from './calls.ts';
import { type Child, probe, range, runInView } from './children.ts';
import type { ReadNode } from './node.ts';

type Cell = { row: number; column: number };

/** A table this large is a sheet, whose size says nothing of how much of it is used. */
const SHEET_CELLS = 2 ** 24;
/** AT-SPI does not tell a sheet's used range, so it is taken to end at this many empty rows or columns. */
const EMPTY_ROWS = 16;
const EMPTY_COLUMNS = 6;
/** Keeps the app busy without queueing so much that it stops answering its user. */
const CELLS_AT_ONCE = 512;

export async function isSheet(app: App, table: string): Promise<boolean> {
  return (await sizeOf(app, table)).sheet;
}

export async function cellPosition(app: App, table: string, path: string): Promise<Cell | null> {
  const { role, interfaces } = await app.kind(path);
  if (role.endsWith('header')) return null;
  // An index overflows far down a sheet, where a position still holds.
  let position = interfaces.has('TableCell')
    ? await app.property<number[]>(path, 'TableCell', 'Position').catch(otherwise(null))
    : null;
  if (!position) {
    const index = await app.call(path, calls.GetIndexInParent);
    position = await Promise.all([
      app.call(table, calls.GetRowAtIndex, index),
      app.call(table, calls.GetColumnAtIndex, index),
    ]);
  }
  const [row = -1, column = -1] = position;
  return row >= 0 && column >= 0 ? { row, column } : null;
}

export async function cellsAt(
  app: App,
  table: string,
  rows: number[],
  columns: number[],
  inSheet: boolean,
): Promise<Child[]> {
  const cells: Child[] = [];
  const rowsAtOnce = Math.ceil(CELLS_AT_ONCE / Math.max(1, columns.length));
  for (let start = 0; start < rows.length; start += rowsAtOnce) {
    const batch = rows.slice(start, start + rowsAtOnce).flatMap((row) => columns.map((column) => ({ row, column })));
    const asked = batch.map(async (cell) => {
      const path = app.own(await app.call(table, calls.GetCell, cell.row, cell.column).catch(otherwise(null)));
      return path ? [{ path, cell, inSheet }] : [];
    });
    cells.push(...(await Promise.all(asked)).flat());
  }
  return cells;
}

export async function headersAt(app: App, table: string, columns: number[]): Promise<Child[]> {
  const asked = columns.map((column) => app.call(table, calls.GetColumnHeader, column).catch(otherwise(null)));
  return app.ownAll(await Promise.all(asked)).map((path) => ({ path }));
}

export async function sizeOf(app: App, table: string): Promise<{ rows: number; columns: number; sheet: boolean }> {
  const count = (name: string) => app.property<number>(table, 'Table', name);
  const [rows, columns] = await Promise.all([count('NRows'), count('NColumns')]);
  return { rows, columns, sheet: rows * columns >= SHEET_CELLS };
}

export async function visibleCells(app: App, table: ReadNode, view: Rect): Promise<Child[]> {
  const { path } = table;
  const [size, hits] = await Promise.all([sizeOf(app, path), probe(app, table, view)]);
  const positions = await Promise.all(hits.map((hit) => cellPosition(app, path, hit).catch(otherwise(null))));
  const seed = positions.find(Boolean) ?? { row: 0, column: 0 };
  const rowsAt = (column: number) =>
    runInView(app, table, view, {
      seed: seed.row,
      count: size.rows,
      at: (row) => app.call(path, calls.GetCell, row, column),
    });
  const across = (column: number) => app.call(path, calls.GetCell, seed.row, column);
  const [seen, columns] = await Promise.all([
    rowsAt(seed.column),
    size.rows > 0
      ? runInView(app, table, view, { seed: seed.column, count: size.columns, at: across })
      : range(0, size.columns),
  ]);
  // The first column may be one of no width.
  const [shown = seed.column] = columns;
  const rows = columns.includes(seed.column) ? seen : await rowsAt(shown);
  return (
    await Promise.all([size.sheet ? [] : headersAt(app, path, columns), cellsAt(app, path, rows, columns, size.sheet)])
  ).flat();
}

async function usedCells(app: App, table: string, limit: number, stopped: () => boolean): Promise<Child[]> {
  const used: Child[] = [];
  let width = EMPTY_COLUMNS;
  for (let top = 0; used.length < limit && !stopped(); top += EMPTY_ROWS) {
    const before = used.length;
    for (let left = 0; left < width; ) {
      const cells = await cellsAt(app, table, range(top, top + EMPTY_ROWS), range(left, width), true);
      const lengths = await Promise.all(
        cells.map(({ path }) => app.property<number>(path, 'Text', 'CharacterCount').catch(otherwise(0))),
      );
      left = width;
      for (const child of cells.filter((_, index) => lengths[index])) {
        used.push(child);
        width = Math.max(width, (child.cell?.column ?? 0) + 1 + EMPTY_COLUMNS);
      }
    }
    if (used.length === before) break;
  }
  return used;
}

/** About `limit` cells from the top. Of a sheet, those that hold something and those in `view`. */
export async function allCells(app: App, table: ReadNode, view: Rect | null, limit: number, stopped: () => boolean) {
  const { path } = table;
  const size = await sizeOf(app, path);
  if (!size.sheet) {
    const columns = range(0, Math.min(size.columns, limit));
    const rows = range(0, Math.min(size.rows, Math.ceil(limit / Math.max(1, size.columns))));
    return [...(await headersAt(app, path, columns)), ...(await cellsAt(app, path, rows, columns, false))];
  }
  const cells = [
    ...(view ? await visibleCells(app, table, view) : []),
    ...(await usedCells(app, path, limit, stopped)),
  ];
  const order = ({ cell }: Child) => (cell ? cell.row * size.columns + cell.column : 0);
  return [...new Map(cells.map((child) => [order(child), child])).values()].sort((a, b) => order(a) - order(b));
}
