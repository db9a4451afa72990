/** A plain text document on A4, and what a saved one holds. */
import { same } from './libreoffice.ts';
import {
  childrenOf,
  type Element,
  flatDocument,
  paragraphsOf,
  propertiesOf,
  styleNamed,
  within,
  wordsOf,
  xmlIn,
} from './opendocument.ts';

const STYLES = `<office:styles><style:style style:name="Standard" style:family="paragraph" style:class="text"/></office:styles>
<office:automatic-styles><style:page-layout style:name="A4"><style:page-layout-properties fo:page-width="21cm"
fo:page-height="29.7cm" style:print-orientation="portrait" fo:margin-top="2cm" fo:margin-bottom="2cm" fo:margin-left="2cm"
fo:margin-right="2cm"/></style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="A4"/></office:master-styles>`;

export const flatText = (paragraphs: string[]) =>
  flatDocument(
    'text',
    paragraphs.map((text) => `<text:p text:style-name="Standard">${text}</text:p>`).join(''),
    STYLES,
  );

/** Properties that change nothing in how these paragraphs look. */
const UNSEEN = /rsid$|-asian$|-complex$|justify-single-word$/;

function linesOf(block: Element, content: Element): string[] {
  const name = block.attributes['text:style-name'];
  if (block.tag === 'text:list') {
    const isBulleted = childrenOf(styleNamed(content, name, 'text:list-style'))[0]?.tag.endsWith('bullet');
    return paragraphsOf(block).map((text) => `${isBulleted ? '•' : '1.'} ${text}`);
  }
  if (block.tag === 'table:table') return within(block, 'table:table-row').map((row) => paragraphsOf(row).join(' | '));
  if (block.tag !== 'text:p' && block.tag !== 'text:h') return [];
  const looksOf = ({ attributes }: Element) =>
    Object.entries(propertiesOf(styleNamed(content, attributes['text:style-name'])))
      .filter(([property]) => !UNSEEN.test(property))
      .map(([, value]) => value);
  const runs = block.children.map((run) =>
    [...looksOf(block), ...(typeof run === 'string' ? [] : looksOf(run))].sort(),
  );
  const style = styleNamed(content, name)?.attributes['style:parent-style-name'] ?? name;
  const marks = [style === 'Standard' ? '' : style, ...new Set(runs.map((looks) => looks.join(' ')))].filter(Boolean);
  const isMixed = new Set(runs.map(String)).size > 1;
  return [wordsOf(block) + (marks.length > 0 ? ` [${isMixed ? 'partly ' : ''}${marks.join(', ')}]` : '')];
}

const inCentimetres = (length = '') =>
  Number((Number.parseFloat(length) * (length.endsWith('in') ? 2.54 : 1)).toFixed(1));

export interface Layout {
  size?: number[];
  margins?: number;
  /** Headers and footers, as `footer: #` for one that holds a page number. */
  edges?: string[];
}

/** A line is a paragraph with its looks in brackets, `• ` and an item of a list, or a table's row as `a | b`. */
export function textIs(
  file: string,
  lines: string[],
  { size = [21, 29.7], margins = 2, edges = [] }: Layout = {},
): void {
  const content = xmlIn(file, 'content.xml');
  const blocks = childrenOf(within(content, 'office:text')[0]);
  const found = blocks.flatMap((block) => linesOf(block, content));
  // A document cannot end in a table.
  if (blocks.at(-2)?.tag === 'table:table' && found.at(-1) === '') found.pop();
  same('The saved text', found, lines);

  const styles = xmlIn(file, 'styles.xml');
  const master = styleNamed(styles, 'Standard', 'style:master-page');
  const page = propertiesOf(styleNamed(styles, master?.attributes['style:page-layout-name'], 'style:page-layout'));
  const lengths = (...names: string[]) => names.map((name) => inCentimetres(page[`fo:${name}`]));
  same('The page, in cm', lengths('page-width', 'page-height'), size);
  same(
    'The margins, in cm',
    lengths('margin-top', 'margin-bottom', 'margin-left', 'margin-right'),
    Array(4).fill(margins),
  );
  const shown = childrenOf(master).map((edge) => {
    const words = wordsOf(edge).trim();
    return `${edge.tag.replace('style:', '')}: ${within(edge, 'text:page-number').length > 0 ? words.replace(/\d+/, '#') : words}`;
  });
  same('Headers and footers', shown, edges);
}
