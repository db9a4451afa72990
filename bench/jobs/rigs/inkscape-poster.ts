/** Inkscape with a poster, and a reader of the SVG file that it saves. */
import { deepStrictEqual, ok } from 'node:assert';
import { readdirSync } from 'node:fs';
import { tool } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';

const FILE = 'Pictures/poster.svg';
export const POSTER = `<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<svg width="210mm" height="297mm" viewBox="0 0 210 297" version="1.1" id="svg1"
  inkscape:version="1.2.2" sodipodi:docname="poster.svg" xmlns="http://www.w3.org/2000/svg"
  xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
  xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd">
  <sodipodi:namedview id="namedview1" pagecolor="#ffffff" bordercolor="#000000" borderopacity="0.25"
    inkscape:deskcolor="#d1d1d1" inkscape:document-units="mm" inkscape:current-layer="layer1" />
  <defs id="defs1" />
  <g inkscape:label="Layer 1" inkscape:groupmode="layer" id="layer1">
    <rect style="fill:#0000ff;stroke:none" id="rect1" width="80" height="40" x="20" y="20" />
    <circle style="fill:#ff0000;stroke:none" id="circle1" cx="160" cy="240" r="25" />
    <text xml:space="preserve" style="font-size:22px;font-family:'DejaVu Sans';fill:#000000;stroke:none" x="45" y="130"
      id="text1"><tspan sodipodi:role="line" id="tspan1" x="45" y="130">Bake Sale</tspan></text>
  </g>
</svg>
`;

interface Element {
  tag: string;
  /** Its attributes and the properties of its style. */
  has: Record<string, string>;
  children: Element[];
  text: string;
}

function parse(svg: string): Element | undefined {
  const open: Element[] = [{ tag: '', has: {}, children: [], text: '' }];
  for (const [, closing, tag = '', rest = '', after] of svg.matchAll(/<(\/?)([\w:]+)([^>]*)>([^<]*)/g)) {
    if (!closing) {
      const has = Object.fromEntries([...rest.matchAll(/([\w:-]+)="([^"]*)"/g)].map(([, key, value]) => [key, value]));
      const style = Object.fromEntries((has.style ?? '').split(';').map((rule: string) => rule.split(':')));
      const element = { tag, has: { ...has, ...style }, children: [], text: '' };
      open.at(-1)?.children.push(element);
      open.push(element);
    }
    if (closing || rest.endsWith('/')) open.pop();
    for (const element of open) element.text += after;
  }
  return open[0]?.children[0];
}

const rounded = (...values: number[]) => values.map((value) => Math.round(value * 10) / 10).join(' ');

/** One line for each thing that is drawn, with its place on the page in millimetres. */
function drawn({ tag, has, children, text }: Element, [left, top] = [0, 0]): string[] {
  const [, dx = 0, dy = 0] = /^translate\(([^,)]+),?([^)]*)\)$/.exec(has.transform ?? '') ?? [];
  if (has.transform && dx === 0) return [`${tag} under ${has.transform}`];
  if (has.display === 'none') return [];
  const [x, y] = [left + Number(dx), top + Number(dy)];
  const place = rounded(x + Number(has.x ?? has.cx), y + Number(has.y ?? has.cy));
  const outline = (has.stroke ?? 'none') === 'none' ? '' : ` outlined ${has.stroke} ${rounded(+has['stroke-width'])}`;
  const paint = `${has.fill}${outline}`;
  if (tag === 'rect') return [`rect ${rounded(+has.width, +has.height)} at ${place} ${paint}`];
  if (tag === 'circle') return [`circle ${rounded(+has.r)} at ${place} ${paint}`];
  if (tag === 'text') return [`text '${text.trim()}' at ${place} ${paint}`];
  if (tag === 'defs' || tag.includes(':')) return [];
  if (tag !== 'svg' && tag !== 'g') return [tag];
  const inside = children.flatMap((child) => drawn(child, [x, y]));
  if (tag === 'svg') return [`page ${rounded(...[has.width, has.height].map(Number.parseFloat))}`, ...inside];
  return has['inkscape:groupmode'] === 'layer' ? inside : [`group of ${inside.join(' + ')}`];
}

export async function openPoster(stage: Stage) {
  const { window } = await stage.program(['inkscape', stage.write(FILE, POSTER)], /^poster\.svg - Inkscape$/);
  await tool(stage.desktop, 'wmctrl', '-ir', String(window), '-b', 'add,maximized_vert,maximized_horz');
  return {
    /** Throws unless the saved page and what is on it are these, and Pictures has gained exactly these files. */
    holds(lines: (string | RegExp)[], ...added: string[]) {
      const root = parse(stage.read(FILE));
      const found = root ? drawn(root) : [];
      const fits = (line: string | RegExp, at: number) =>
        typeof line === 'string' ? line === found[at] : line.test(found[at] ?? '');
      ok(found.length === lines.length && lines.every(fits), `poster.svg holds: ${found.join('; ')}.`);
      const [files, expected] = [readdirSync(stage.path('Pictures')).sort(), ['poster.svg', ...added].sort()];
      deepStrictEqual(files, expected, `Pictures holds ${files.join(', ')}, not ${expected.join(', ')}.`);
    },
  };
}
