/** An unformatted sheet, and what a saved workbook holds. */
import { same } from './libreoffice.ts';
import { childrenOf, type Element, flatDocument, within, wordsOf, xmlIn } from './opendocument.ts';

/** A number with a format or a formula is text: `850 shown as $850.00`, `12 by formula`. */
export type Rows = (string | number)[][];

export function flatSheet(rows: Rows): string {
  const cell = (value: string | number) => {
    const type = typeof value === 'number' ? `"float" office:value="${value}"` : '"string"';
    return `<table:table-cell office:value-type=${type}><text:p>${value}</text:p></table:table-cell>`;
  };
  const body = rows.map((row) => `<table:table-row>${row.map(cell).join('')}</table:table-row>`).join('');
  return flatDocument('spreadsheet', `<table:table table:name="Sheet1">${body}</table:table>`);
}

/** The empty rest of a sheet is one element, repeated up to a million times. */
const repeated = (elements: Element[], what: string) =>
  elements.flatMap((element) =>
    Array<Element>(Math.min(Number(element.attributes[`table:number-${what}-repeated`] ?? 1), 50)).fill(element),
  );

function contentOf(cell: Element): string | number {
  const shown = childrenOf(cell)
    .filter(({ tag }) => tag === 'text:p')
    .map(wordsOf)
    .join('\n');
  const value = cell.attributes['office:value'];
  if (value === undefined) return shown;
  if (cell.attributes['table:formula']) return `${value} by formula`;
  return shown === value ? Number(value) : `${value} shown as ${shown}`;
}

function rowsOf(sheet: Element): Rows {
  const rows = repeated(within(sheet, 'table:table-row'), 'rows')
    .map((row) => repeated(childrenOf(row), 'columns').map(contentOf))
    .map((row) => row.slice(0, row.findLastIndex((cell) => cell !== '') + 1));
  return rows.slice(0, rows.findLastIndex((row) => row.length > 0) + 1);
}

export function sheetsAre(file: string, sheets: Record<string, Rows>): void {
  const found = within(xmlIn(file, 'content.xml'), 'table:table').map((sheet) => [
    sheet.attributes['table:name'],
    rowsOf(sheet),
  ]);
  same('The saved sheets', Object.fromEntries(found), sheets);
}

export function frozenIn(file: string): { rows: number; columns: number } {
  const items = within(xmlIn(file, 'settings.xml'), 'config:config-item');
  const setting = (name: string) =>
    Number(items.find(({ attributes }) => attributes['config:name'] === name)?.children[0]);
  // Mode 1 is a split that scrolls, and 2 a frozen one.
  const frozen = (way: string) => (setting(`${way}SplitMode`) === 2 ? setting(`${way}SplitPosition`) : 0);
  return { rows: frozen('Vertical'), columns: frozen('Horizontal') };
}

/** Each chart's class, and the cells of its series. */
export function chartsIn(file: string): (string | undefined)[][] {
  return within(xmlIn(file, 'content.xml'), 'draw:object').map(({ attributes }) => {
    const [chart] = within(xmlIn(file, `${attributes['xlink:href']?.replace('./', '')}/content.xml`), 'chart:chart');
    const series = within(chart, 'chart:series').map((one) => one.attributes['chart:values-cell-range-address']);
    return [chart?.attributes['chart:class'], ...series];
  });
}
