import { ok } from 'node:assert';
import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { tool } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';

export const STOCK = [
  ['Product', 'Qty', 'Price'],
  ['Pens', '40', '1.5'],
  ['Folders', '12', '3'],
  ['Staplers', '5', '8.25'],
  ['Tape', '20', '2'],
];
const FILE = 'Documents/stock.gnumeric';

interface Expected {
  /** As they are shown. */
  rows?: string[][];
  formulas?: string[];
  bold?: string[];
  sheet?: string;
}

function workbook(): Buffer {
  const cells = STOCK.flatMap((row, y) =>
    row.map((text, x) => `<gnm:Cell Row="${y}" Col="${x}" ValueType="${x && y ? 40 : 60}">${text}</gnm:Cell>`),
  );
  return gzipSync(`<?xml version="1.0" encoding="UTF-8"?>
<gnm:Workbook xmlns:gnm="http://www.gnumeric.org/v10.dtd">
<gnm:SheetNameIndex><gnm:SheetName>Sheet1</gnm:SheetName></gnm:SheetNameIndex>
<gnm:Geometry Width="1000" Height="560"/>
<gnm:Sheets><gnm:Sheet><gnm:Name>Sheet1</gnm:Name>
<gnm:Selections CursorCol="0" CursorRow="0"><gnm:Selection startCol="0" startRow="0" endCol="0" endRow="0"/></gnm:Selections>
<gnm:Cells>${cells.join('\n')}</gnm:Cells></gnm:Sheet></gnm:Sheets></gnm:Workbook>`);
}

const address = (x: number, y: number) => `${'ABCDEFGHIJ'[x]}${y + 1}`;

function same(what: string, found: unknown, expected: unknown): void {
  const [is, wanted] = [JSON.stringify(found), JSON.stringify(expected)];
  ok(is === wanted, `${what}: ${is}, not ${wanted}.`);
}

function boldCells(xml: string): string[] {
  const regions = [...xml.matchAll(/<gnm:StyleRegion ([^>]*)>(.*?)<\/gnm:StyleRegion>/gs)]
    .filter(([, , style]) => style?.includes('Bold="1"'))
    .map(([, edges]) => edges?.match(/\d+/g)?.map(Number) ?? []);
  const isBold = (x: number, y: number) =>
    regions.some(([left = 0, top = 0, right = 0, bottom = 0]) => x >= left && x <= right && y >= top && y <= bottom);
  return STOCK.flatMap((row, y) => row.flatMap((_, x) => (isBold(x, y) ? [address(x, y)] : [])));
}

export async function openStock(stage: Stage) {
  await stage.program(['gnumeric', '--no-splash', stage.write(FILE, workbook())], /stock\.gnumeric - Gnumeric$/);
  const shownIn = async (name: string) => {
    const asText = ['-T', 'Gnumeric_stf:stf_assistant', '-O', 'format=preserve separator=; quoting-mode=never'];
    const text = await tool(stage.desktop, 'ssconvert', ...asText, stage.path(name), 'fd://1');
    return text.split(/\r?\n/).map((line) => line.replace(/;+$/, '').split(';'));
  };
  return {
    /** Throws unless the saved workbook differs from the start in exactly these ways. */
    async saved({ rows = STOCK, formulas = [], bold = [], sheet = 'Sheet1' }: Expected = {}) {
      const xml = gunzipSync(readFileSync(stage.path(FILE))).toString();
      const sheets = [...xml.matchAll(/<gnm:SheetName\b[^>]*>([^<]*)/g)].map(([, name]) => name);
      same('The saved sheets', sheets, [sheet]);
      // A formula that an earlier cell has too is saved as its number alone.
      const worked = [...xml.matchAll(/<gnm:Cell Row="(\d+)" Col="(\d+)"(?: ExprID|[^>]*>=)/g)];
      const cells = worked.map(([, y, x]) => address(Number(x), Number(y)));
      same('The saved formulas', cells, formulas);
      same('The saved bold cells', boldCells(xml), bold);
      same('The saved rows', await shownIn(FILE), rows);
    },
    async nothingUnsaved() {
      const title = (await stage.windows()).find((one) => /^\*.* - Gnumeric$/.test(one.title))?.title;
      ok(!title, `There are unsaved changes in ${title}.`);
    },
    holds: (...names: string[]) => same('Documents', readdirSync(stage.path('Documents')).sort(), names),
    async excelCopy(name: string) {
      ok(readFileSync(stage.path(name)).includes('xl/workbook.xml'), `${name} is not an Excel workbook.`);
      same(`The rows of ${name}`, await shownIn(name), STOCK);
    },
  };
}
