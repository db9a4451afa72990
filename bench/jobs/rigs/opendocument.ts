/** Writing flat OpenDocument files, and reading the zipped ones that an office suite saves. */
import { execFileSync } from 'node:child_process';

export interface Element {
  tag: string;
  attributes: Record<string, string>;
  children: (Element | string)[];
}

const SPACES = {
  office: 'office',
  style: 'style',
  text: 'text',
  table: 'table',
  draw: 'drawing',
  presentation: 'presentation',
  fo: 'xsl-fo-compatible',
  svg: 'svg-compatible',
};

export function flatDocument(type: 'text' | 'spreadsheet' | 'presentation', body: string, styles = ''): string {
  const spaces = Object.entries(SPACES).map(
    ([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<office:document ${spaces.join(' ')} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.${type}">
${styles}<office:body><office:${type}>${body}</office:${type}></office:body></office:document>`;
}

export const zipped = (file: string, entry: string): Buffer =>
  execFileSync('unzip', ['-p', file, entry], { stdio: ['ignore', 'pipe', 'ignore'] });

/** The XML of the zip file's entries that fit a pattern, under one root. Entities are left as they are. */
export function xmlIn(file: string, entry: string): Element {
  const root: Element = { tag: '', attributes: {}, children: [] };
  const open = [root];
  const parts = String(zipped(file, entry)).matchAll(/<\?.*?\?>|<(\/?)([^\s/>]+)([^>]*?)(\/?)>|([^<]+)/gs);
  for (const [, closes, tag, rest = '', empty, text] of parts) {
    if (text) open.at(-1)?.children.push(text);
    else if (closes) open.pop();
    else if (tag) {
      const pairs = [...rest.matchAll(/(\S+)="([^"]*)"/g)].map(([, name, value]) => [name, value]);
      const element = { tag, attributes: Object.fromEntries(pairs), children: [] };
      open.at(-1)?.children.push(element);
      if (!empty) open.push(element);
    }
  }
  return root;
}

export const childrenOf = (element?: Element): Element[] =>
  element?.children.filter((child) => typeof child !== 'string') ?? [];

/** At any depth, in the order of the file. */
export const within = (element: Element | undefined, tag: string): Element[] =>
  childrenOf(element).flatMap((child) => [...(child.tag === tag ? [child] : []), ...within(child, tag)]);

export function wordsOf(part: Element | string): string {
  if (typeof part === 'string') return part;
  const blank = { 'text:s': ' ', 'text:tab': '\t', 'text:line-break': '\n' }[part.tag];
  return blank ?? part.children.map(wordsOf).join('');
}

export const paragraphsOf = (element?: Element): string[] => within(element, 'text:p').map(wordsOf);

export const styleNamed = (root: Element, name: string | undefined, tag = 'style:style'): Element | undefined =>
  within(root, tag).find(({ attributes }) => attributes['style:name'] === name);

/** What a style sets by itself, without what it inherits. */
export const propertiesOf = (style?: Element): Record<string, string> =>
  Object.assign({}, ...childrenOf(style).map(({ attributes }) => attributes));
