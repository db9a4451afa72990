/** AbiWord on a one-page newsletter in ~/Documents, and what the saved one holds. */
import { ok } from 'node:assert';
import { readdirSync } from 'node:fs';
import type { Stage } from '../../eval/stage/stage.ts';
import { userFolders } from './gtk-home.ts';
import { same } from './libreoffice.ts';
import { rest } from './real-input.ts';

export const LINES = [
  'Riverside Allotments Newsletter',
  'Spring Work Day',
  'The work day is on Saturday 12 April. Meet at the shed at ten.',
  'Please bring gloves and a flask. Tools are kept in the shed.',
  'Plot rent is 35 pounds and is due by the end of May.',
  'Draft only, do not circulate.',
  'Margaret Ellis, Secretary',
];
const NAME = 'newsletter.abw';
const FILE = `Documents/${NAME}`;

const SEED = `<?xml version="1.0" encoding="UTF-8"?>
<abiword xmlns="http://www.abisource.com/awml.dtd" xml:space="preserve" fileformat="1.1" props="lang:en-US; dom-dir:ltr">
<pagesize pagetype="A4" orientation="portrait" width="210.000000" height="297.000000" units="mm" page-scale="1.000000"/>
<section>
${LINES.map((line) => `<p style="Normal">${line}</p>`).join('\n')}
</section>
</abiword>
`;

/** The properties that are looked at, each with its value in plain text. */
const PLAIN = {
  'font-weight': 'normal',
  'font-style': 'normal',
  'text-decoration': 'none',
  'font-size': '12pt',
  'text-align': 'left',
  'line-height': '1',
};

const CENTIMETRES: Record<string, number> = { mm: 0.1, cm: 1, in: 2.54, inch: 2.54 };

const attribute = (tag: string, name: string) => tag.match(new RegExp(`\\s${name}="([^"]*)"`))?.[1];
const propertiesOf = (tag = ''): Record<string, string> =>
  Object.fromEntries(
    (attribute(tag, 'props')?.split(';') ?? []).map((pair) => pair.split(':').map((part) => part.trim())),
  );

/** Each paragraph that has words, followed by what sets it apart: `Title [bold center]`. Uneven runs read `bold/normal`. */
function linesOf(xml: string, normal: Record<string, string>): string[] {
  return [...xml.matchAll(/(<p\b[^>]*(?<!\/)>)(.*?)<\/p>/gs)].flatMap(([, tag = '', inside = '']) => {
    const marked = inside.replace(/<field\b[^>]*?\stype="(\w+)"[^>]*?(?:\/>|>.*?<\/field>)/gs, '{$1}');
    const runs = [...marked.matchAll(/(<c\b[^>]*>)([^<]+)|<[^>]*>|([^<]+)/g)]
      .map(([, run, styled, bare]) => ({ words: styled ?? bare ?? '', own: propertiesOf(run) }))
      .filter(({ words }) => words);
    const words = runs.map((run) => run.words).join('');
    if (!words.trim()) return [];
    const style = attribute(tag, 'style') ?? 'Normal';
    const inherited = { ...(style === 'Normal' && normal), ...propertiesOf(tag) };
    const marks = Object.entries(PLAIN).flatMap(([name, plain]) => {
      const values = runs.map(({ own }) => (own[name] ?? inherited[name] ?? plain).replace(/\.0+$/, ''));
      const value = [...new Set(values)].join('/');
      return value === plain ? [] : [value];
    });
    if (style !== 'Normal') marks.unshift(style);
    return [marks.length > 0 ? `${words.trim()} [${marks.join(' ')}]` : words.trim()];
  });
}

interface Expected {
  lines?: string[];
  orientation?: string;
  /** The paragraphs of headers and footers, as `footer: words`. */
  margins?: string[];
}

export async function openNewsletter(stage: Stage) {
  userFolders(stage);
  await stage.program(['abiword', '--geometry=1200x760', stage.write(FILE, SEED)], /newsletter\.abw/);
  await rest();
  const holds = (...names: string[]) =>
    same('Documents holds', readdirSync(stage.path('Documents')).sort(), [NAME, ...names].sort());
  return {
    /** Throws unless the saved newsletter differs from the start in exactly these ways. A table reads `table 3x4`. */
    saved({ lines = LINES, orientation = 'portrait', margins = [] }: Expected = {}) {
      holds();
      const xml = stage.read(FILE).replace(/<table\b.*?<\/table>/gs, (table) => {
        const cells = [...table.matchAll(/<cell\b[^>]*>/g)].map(([tag]) => propertiesOf(tag));
        const size = ['right-attach', 'bot-attach'].map((edge) => Math.max(...cells.map((cell) => Number(cell[edge]))));
        return `<p>table ${size.join('x')} ${linesOf(table, {}).join(' ')}</p>`;
      });
      const normal = propertiesOf(xml.match(/<s\b[^>]*\sname="Normal"[^>]*>/)?.[0]);
      const sections = [...xml.matchAll(/(<section\b[^>]*>)(.*?)<\/section>/gs)].map(([, tag = '', inside = '']) => ({
        type: attribute(tag, 'type'),
        lines: linesOf(inside, normal),
      }));
      same(
        'The saved text',
        sections.flatMap((one) => (one.type ? [] : one.lines)),
        lines,
      );
      same(
        'The saved headers and footers',
        sections.flatMap((one) => (one.type ? one.lines.map((line) => `${one.type}: ${line}`) : [])),
        margins,
      );
      const page = xml.match(/<pagesize\b[^>]*>/)?.[0] ?? '';
      // Page Setup renames a turned A4 to Custom, so the paper is told by its sides.
      const unit = CENTIMETRES[attribute(page, 'units') ?? ''] ?? Number.NaN;
      const sides = ['width', 'height'].map((side) => Math.round(Number(attribute(page, side)) * unit));
      same('The saved page', [...sides.sort(), attribute(page, 'orientation')], [21, 30, orientation]);
    },
    /** Throws unless the newsletter is as it was and this is the only new file beside it. Gives that file's path. */
    copied(name: string): string {
      holds(name);
      same('The text of the original', linesOf(stage.read(FILE), {}), LINES);
      return stage.path(`Documents/${name}`);
    },
    async nothingUnsaved() {
      const title = (await stage.windows()).find((one) => /^\*.*newsletter/.test(one.title))?.title;
      ok(!title, `There are unsaved changes in ${title}.`);
    },
  };
}
