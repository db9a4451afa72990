/** GIMP with a picture of a beach, and a reader of the XCF file that it saves. */
import { deepStrictEqual, ok } from 'node:assert';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tool } from '../../../e2e/harness/desktop.ts';
import { run } from '../../../scripts/setup/shell.mjs';
import type { Stage } from '../../eval/stage/stage.ts';
import { kept } from '../install.ts';
import { magick } from './pictures.ts';

export const original = (name: string) => join(kept('gimp'), name);

/** Running GIMP to join the layers also makes a first profile, in which its plug-ins are already listed. */
export function makeBeach(): void {
  if (existsSync(original('beach.xcf'))) return;
  const [ground, mark] = [original('ground.png'), original('mark.png')];
  const sand = ['-fill', '#f0d840', '-draw', 'rectangle 0,400 1199,799'];
  const ball = ['-fill', '#e02020', '-draw', 'circle 260,400 360,400'];
  magick('-size', '1200x800', 'xc:#3080e0', ...sand, ...ball, `PNG24:${ground}`);
  const font = ['-font', 'DejaVu-Sans-Bold', '-pointsize', '40'];
  magick('-size', '1200x800', 'xc:none', ...font, '-annotate', '+990+760', 'SAMPLE', `PNG32:${mark}`);
  magick(ground, mark, '-flatten', original('beach.png'));
  const script = `(let* ((image (car (gimp-file-load 1 ${JSON.stringify(ground)} "beach.xcf")))
      (ground (car (gimp-image-get-active-layer image)))
      (mark (car (gimp-file-load-layer 1 image ${JSON.stringify(mark)}))))
    (gimp-image-insert-layer image mark 0 0)
    (gimp-item-set-name ground "Background")
    (gimp-item-set-name mark "Watermark")
    (gimp-image-set-active-layer image ground)
    (gimp-xcf-save 1 image ground ${JSON.stringify(original('beach.xcf'))} "beach.xcf"))`;
  run('gimp-console', ['-b', script, '-b', '(gimp-quit 0)'], { GIMP2_DIRECTORY: original('profile') });
}

export interface Layer {
  name: string;
  size: string;
  visible: boolean;
  top: number;
  /** Of a text layer. */
  text?: string;
}

const PROPERTY = { end: 0, visible: 8, offsets: 15, parasites: 21 };

/** The layers of an XCF file, topmost first. */
export function layersOf(file: Buffer): Layer[] {
  const version = Number(file.toString('latin1', 10, 13)) || 0;
  let at = version >= 4 ? 30 : 26;
  const bytes = (length: number) => {
    at += length;
    return file.subarray(at - length, at);
  };
  const number = () => bytes(4).readUInt32BE();
  const pointer = () => (version >= 11 ? Number(bytes(8).readBigUInt64BE()) : number());
  const properties = () => {
    const found = new Map<number, Buffer>();
    while (!found.has(PROPERTY.end)) found.set(number(), bytes(number()));
    return found;
  };
  properties();
  const starts: number[] = [];
  for (let start = pointer(); start; start = pointer()) starts.push(start);
  return starts.map((start) => {
    at = start;
    const size = `${number()}x${number()}`;
    number();
    const name = String(bytes(number()).subarray(0, -1));
    const has = properties();
    const text = /\((?:text|markup) "(.*)"\)/.exec(String(has.get(PROPERTY.parasites)))?.[1]?.replace(/<.*?>/g, '');
    const visible = has.get(PROPERTY.visible)?.readUInt32BE() === 1;
    return { name, size, visible, top: has.get(PROPERTY.offsets)?.readInt32BE(4) ?? 0, ...(text && { text }) };
  });
}

const digest = (file: string) => createHash('sha1').update(readFileSync(file)).digest('hex');

export async function openBeach(stage: Stage) {
  const profile = stage.path('.config/GIMP/2.10');
  cpSync(original('profile'), profile, { recursive: true });
  writeFileSync(join(profile, 'gimprc'), '(check-updates no)\n');
  mkdirSync(stage.path('Pictures/Send'), { recursive: true });
  const file = stage.write('Pictures/beach.xcf', readFileSync(original('beach.xcf')));
  const { window } = await stage.program(['gimp', '--no-splash', file], /beach\.xcf.* GIMP$/);
  await tool(stage.desktop, 'wmctrl', '-ir', String(window), '-b', 'add,maximized_vert,maximized_horz');
  return {
    layersAtFirst: () => layersOf(readFileSync(original('beach.xcf'))),
    layers: () => layersOf(readFileSync(file)),
    unsaved: () => ok(digest(file) === digest(original('beach.xcf')), 'beach.xcf was written over.'),
    /** Throws unless Pictures has gained exactly these files. */
    gained(...added: string[]) {
      const found = readdirSync(stage.path('Pictures'), { recursive: true }).sort();
      const expected = ['Send', 'beach.xcf', ...added].sort();
      deepStrictEqual(found, expected, `Pictures holds ${found.join(', ')}, not ${expected.join(', ')}.`);
    },
  };
}
