import { descendants, type Element, type Outline } from '../tree/outline.ts';
import { contentOf } from './naming.ts';
import { isControl } from './roles.ts';

/** With two columns, a table is as often a list of names and values. */
const LEAST_COLUMNS = 3;

const hasFigure = (row: Element) => /\d/.test(contentOf(row));

/** Many pages head a table with ordinary cells, which shows in a first row of bare words over rows that have figures. */
export function promoteHeaders({ elements }: Outline): void {
  for (const table of elements) {
    // With rows out of view, the first in view need not be the first.
    if (table.kind !== 'table' || !table.web || table.seen?.y !== table.bounds?.y) continue;
    const [first, ...rest] = table.children.filter(({ kind }) => kind === 'row');
    if (!first || rest.length < 2 || first.children.length < LEAST_COLUMNS) continue;
    const plain = first.children.every(({ kind }) => kind === 'cell') && !descendants(first).some(isControl);
    if (!plain || hasFigure(first) || !rest.every((row) => hasFigure(row) || contentOf(row) === '')) continue;
    for (const cell of first.children) cell.kind = 'columnheader';
  }
}
