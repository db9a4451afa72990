import { descendants, type Element, type Outline } from '../tree/outline.ts';
import { contentOf } from './naming.ts';
import { isControl } from './roles.ts';

/** With two columns, a table is as often a list of names and values. */
const LEAST_COLUMNS = 3;
/** In points: an icon over its name. */
const LEAST_TILE = 56;

const hasFigure = (row: Element) => /\d/.test(contentOf(row));
const takesInput = (row: Element) => descendants(row).some((one) => isControl(one) && one.kind !== 'link');

/** Many pages head a table with ordinary cells, which shows in a first row of bare words over rows of figures or fields. */
export function promoteHeaders({ elements }: Outline): void {
  for (const table of elements) {
    // With rows out of view, the first in view need not be the first.
    if (table.kind !== 'table' || !table.web || table.seen?.y !== table.bounds?.y) continue;
    const [first, ...rest] = table.children.filter(({ kind }) => kind === 'row');
    if (!first || rest.length < 2 || first.children.length < LEAST_COLUMNS) continue;
    const controls = descendants(first).filter(isControl);
    const worded = first.children.filter(contentOf);
    // Each head may be a link that sorts by it.
    const sorts = controls.length === worded.length && controls.every(({ kind }) => kind === 'link');
    const plain = first.children.every(({ kind }) => kind === 'cell') && (controls.length === 0 || sorts);
    const isData = (row: Element) => hasFigure(row) || contentOf(row) === '' || (!sorts && takesInput(row));
    if (!plain || worded.length < 2 || hasFigure(first) || !rest.every(isData)) continue;
    for (const cell of first.children) cell.kind = 'columnheader';
  }
}

/** A grid of icons calls itself a table, though what shares a row in it has nothing in common. */
export function promoteTiles({ elements }: Outline): void {
  const isTile = ({ kind, bounds }: Element) =>
    kind === 'cell' && (!bounds || (bounds.height >= LEAST_TILE && bounds.width < 2 * bounds.height));
  for (const { kind, web, children } of elements) {
    if (kind !== 'table' || web || !children.some(({ bounds }) => bounds) || !children.every(isTile)) continue;
    for (const tile of children) tile.kind = 'listitem';
  }
}
