/** A deck of plain white slides, and what a saved one holds. */
import { same } from './libreoffice.ts';
import {
  childrenOf,
  type Element,
  flatDocument,
  paragraphsOf,
  propertiesOf,
  styleNamed,
  within,
  xmlIn,
} from './opendocument.ts';

export interface Slide {
  title: string;
  subtitle?: string;
  bullets?: string[];
  notes?: string;
  hidden?: true;
  transition?: string;
  /** The kinds of what else is on it, such as `draw:image`. */
  others?: string[];
}

const TOP = 'svg:x="1.4cm" svg:y="0.6cm" svg:width="25.2cm" svg:height="2.6cm"';
const BELOW = 'svg:x="1.4cm" svg:y="3.7cm" svg:width="25.2cm" svg:height="9.1cm"';

const frame = (kind: string, text = '') =>
  `<draw:frame presentation:class="${kind}" presentation:style-name="Default-${kind.replace('outline', 'outline1')}"
${kind === 'title' ? TOP : BELOW} ${text ? '' : 'presentation:placeholder="true"'}><draw:text-box>${text}</draw:text-box></draw:frame>`;

const layout = (kind: string) => `<style:presentation-page-layout style:name="${kind}">
<presentation:placeholder presentation:object="title" ${TOP}/><presentation:placeholder presentation:object="${kind}" ${BELOW}/>
</style:presentation-page-layout>`;

const style = (name: string, size: number, align: string, list = '') =>
  `<style:style style:name="Default-${name}" style:family="presentation">
<style:graphic-properties draw:stroke="none" draw:fill="none">${list}</style:graphic-properties>
<style:paragraph-properties fo:text-align="${align}"/><style:text-properties fo:font-size="${size}pt"/></style:style>`;

const BULLETS = `<text:list-style style:name="Bullets"><text:list-level-style-bullet text:level="1" text:bullet-char="•">
<style:list-level-properties text:min-label-width="0.9cm"/></text:list-level-style-bullet></text:list-style>`;

const STYLES = `<office:styles>${layout('subtitle')}${layout('outline')}
${style('title', 44, 'center')}${style('subtitle', 32, 'center')}${style('outline1', 32, 'start', BULLETS)}</office:styles>
<office:automatic-styles><style:page-layout style:name="Wide"><style:page-layout-properties fo:page-width="28cm"
fo:page-height="15.75cm" fo:margin-top="0cm" fo:margin-bottom="0cm" fo:margin-left="0cm" fo:margin-right="0cm"
style:print-orientation="landscape"/></style:page-layout>${BULLETS}</office:automatic-styles>
<office:master-styles><style:master-page style:name="Default" style:page-layout-name="Wide">
${frame('title')}${frame('outline')}</style:master-page></office:master-styles>`;

export function flatDeck(slides: Slide[]): string {
  const pages = slides.map(({ title, subtitle, bullets = [] }) => {
    const items = bullets.map((text) => `<text:list-item><text:p>${text}</text:p></text:list-item>`).join('');
    const kind = subtitle ? 'subtitle' : 'outline';
    const body = subtitle
      ? `<text:p>${subtitle}</text:p>`
      : `<text:list text:style-name="Bullets">${items}</text:list>`;
    return `<draw:page draw:master-page-name="Default" presentation:presentation-page-layout-name="${kind}">
${frame('title', `<text:p>${title}</text:p>`)}${frame(kind, body)}</draw:page>`;
  });
  return flatDocument('presentation', pages.join(''), STYLES);
}

function slideOf(page: Element, content: Element): Slide {
  const kindOf = ({ attributes }: Element) => attributes['presentation:class'] ?? '';
  const lines = (kind: string) =>
    within(page, 'draw:frame')
      .filter((one) => kindOf(one) === kind)
      .flatMap(paragraphsOf);
  const properties = propertiesOf(styleNamed(content, page.attributes['draw:style-name']));
  const others = childrenOf(page)
    .filter((shape) => shape.tag.startsWith('draw:') && !/^(?:title|subtitle|outline)$/.test(kindOf(shape)))
    .map((shape) => (shape.tag === 'draw:frame' ? (childrenOf(shape)[0] ?? shape) : shape).tag);
  return {
    title: lines('title').join('\n'),
    subtitle: lines('subtitle').join('\n'),
    bullets: lines('outline'),
    notes: lines('notes').join('\n'),
    hidden: properties['presentation:visibility'] === 'hidden' || undefined,
    transition: properties['smil:type'],
    others,
  };
}

export function deckIs(file: string, slides: Slide[]): void {
  const content = xmlIn(file, 'content.xml');
  const found = within(content, 'draw:page').map((page) => slideOf(page, content));
  const filled = (slide: Slide) => Object.fromEntries(Object.entries(slide).filter(([, value]) => String(value ?? '')));
  same('The saved slides', found.map(filled), slides.map(filled));
}
