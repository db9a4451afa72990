import { strictEqual } from 'node:assert';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Stage } from './stage.ts';

type Cell = string | number;

const setting = (path: string, name: string, value: string) =>
  `<item oor:path="/org.openoffice.${path}"><prop oor:name="${name}" oor:op="fuse"><value>${value}</value></prop></item>`;

/** No tip of the day and no release notes. */
const PROFILE = `<?xml version="1.0"?><oor:items xmlns:oor="http://openoffice.org/2001/registry">
${setting('Office.Common/Misc', 'ShowTipOfTheDay', 'false')}
${setting('Office.Common/Misc', 'FirstRun', 'false')}
${setting('Setup/Product', 'ooSetupLastVersion', '99.0')}</oor:items>`;

function flatDocument(rows: Cell[][]): string {
  const cell = (value: Cell) => {
    const type = typeof value === 'number' ? `"float" office:value="${value}"` : '"string"';
    return `<table:table-cell office:value-type=${type}><text:p>${value}</text:p></table:table-cell>`;
  };
  const spaces = ['office', 'table', 'text'].map(
    (name) => `xmlns:${name}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${spaces.join(' ')} office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
<office:body><office:spreadsheet><table:table table:name="Sheet1">
${rows.map((row) => `<table:table-row>${row.map(cell).join('')}</table:table-row>`).join('\n')}
</table:table></office:spreadsheet></office:body></office:document>`;
}

/** The elements with this tag, each as often as its `repeated` attribute says. */
function expand(xml: string, tag: string, repeated: string): string[] {
  const elements = xml.matchAll(new RegExp(`<table:${tag}(?=[\\s/>])([^>]*?)(?:/>|>(.*?)</table:${tag}>)`, 'gs'));
  return [...elements].flatMap(([, attributes = '', inside = '']) => {
    const times = Number(new RegExp(`${repeated}="(\\d+)"`).exec(attributes)?.[1] ?? 1);
    // The empty rest of a sheet is one element repeated a million times.
    return Array<string>(Math.min(times, 100)).fill(inside);
  });
}

/** The text of a cell such as `B3` in a flat OpenDocument spreadsheet. */
export function cellOf(xml: string, address: string): string {
  const row = expand(xml, 'table-row', 'rows-repeated')[Number(address.slice(1)) - 1] ?? '';
  const cell = expand(row, 'table-cell', 'columns-repeated')[address.charCodeAt(0) - 'A'.charCodeAt(0)] ?? '';
  return cell.replace(/<[^>]*>/g, '').trim();
}

/** LibreOffice Calc, on a file with these rows. */
export async function spreadsheet(stage: Stage, name: string, rows: Cell[][]) {
  const file = stage.write(`${name}.fods`, flatDocument(rows));
  // Kept outside the home folder, which is cleared between goals: making a profile takes many seconds.
  const profile = join(stage.desktop.folder, 'office');
  mkdirSync(join(profile, 'user'), { recursive: true });
  writeFileSync(join(profile, 'user', 'registrymodifications.xcu'), PROFILE);
  const flags = [`-env:UserInstallation=${pathToFileURL(profile)}`, '--norestore', '--nologo', '--nolockcheck'];
  await stage.program(['env', 'SAL_USE_VCLPLUGIN=gtk3', 'localc', ...flags, file], /\.fods.*LibreOffice Calc$/);
  return {
    saved(address: string, expected: Cell) {
      const found = cellOf(stage.read(`${name}.fods`), address);
      strictEqual(found, String(expected), `The saved ${address} is '${found}', not '${expected}'.`);
    },
  };
}
