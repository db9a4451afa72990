import { ok } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Stage } from '../../eval/stage/stage.ts';
import { kept } from '../install.ts';
import { rest } from './real-input.ts';

/** ImageMagick's arguments for each. No two look alike, and none looks the same when turned or flipped. */
const PICTURES: Record<string, string[]> = {
  'IMG_001.jpg': [
    ...drawing('1200x1600', 'skyblue-navy', 'white', 'polygon 300,1000 600,300 600,1000'),
    '-rotate',
    '-90',
  ],
  'blurry.jpg': [...drawing('800x600', 'gray80-gray30', 'purple', 'circle 250,200 250,320'), '-blur', '0x12'],
  'dog.jpg': drawing(
    '1200x900',
    'palegreen-darkgreen',
    'saddlebrown',
    'ellipse 520,560 260,140 0,360 circle 780,380 780,490',
  ),
  'sunset.png': drawing('1920x1080', 'orange-darkred', 'yellow', 'circle 1300,700 1300,880'),
};
/** Saving again as a JPEG stays well under this mean difference, out of 255. */
const ALIKE = 4;

function drawing(size: string, colours: string, fill: string, shapes: string): string[] {
  return ['-size', size, `gradient:${colours}`, '-fill', fill, '-draw', shapes, '-depth', '8'];
}

const original = (name: string) => join(kept('gwenview'), name);

export function drawPictures(): void {
  for (const [name, args] of Object.entries(PICTURES)) {
    if (existsSync(original(name))) continue;
    execFileSync('convert', [...args, original(`new-${name}`)]);
    renameSync(original(`new-${name}`), original(name));
  }
}

const miniature = (file: string, ...changes: string[]) =>
  execFileSync('convert', [file, '-auto-orient', ...changes, '-scale', '24x24!', '-depth', '8', 'rgb:-']);

export async function openPictures(stage: Stage) {
  mkdirSync(stage.path('Pictures/Keep'), { recursive: true });
  for (const name of Object.keys(PICTURES)) stage.write(`Pictures/${name}`, readFileSync(original(name)));
  await stage.program(['gwenview', stage.path('Pictures/IMG_001.jpg')], /^IMG_001\.jpg.*Gwenview$/);
  // It lists the folder after its window has appeared.
  await rest();

  const inPictures = (name: string) => stage.path(`Pictures/${name}`);
  const isCopy = (file: string, name: string) =>
    ok(
      existsSync(file) && readFileSync(file).equals(readFileSync(original(name))),
      `${file} is not ${name} as it was.`,
    );
  const kindOf = (name: string) =>
    execFileSync('convert', [inPictures(name), '-auto-orient', '-format', '%m %wx%h', 'info:']).toString();
  const looksLike = (name: string, source: string, ...changes: string[]) => {
    const [found, expected] = [miniature(inPictures(name)), miniature(original(source), ...changes)];
    return found.reduce((sum, value, at) => sum + Math.abs(value - (expected[at] ?? 0)), 0) / found.length < ALIKE;
  };
  return {
    /**
     * Throws unless Pictures differs from the start in exactly these files. Each is a copy of the original that is
     * named, or `made` with other bytes, or `gone`.
     */
    holds(changed: Record<string, string> = {}) {
      const all = { ...Object.fromEntries(Object.keys(PICTURES).map((name) => [name, name])), ...changed };
      const files = Object.entries(all).filter(([, source]) => source !== 'gone');
      const folders = files.flatMap(([name]) => name.match(/^.*\//) ?? []);
      const expected = [...new Set(['Keep/', ...folders, ...files.map(([name]) => name)])].sort().join();
      const found = readdirSync(inPictures(''), { recursive: true, encoding: 'utf8' })
        .map((name) => (statSync(inPictures(name)).isDirectory() ? `${name}/` : name))
        .sort()
        .join();
      ok(found === expected, `Pictures holds ${found}, not ${expected}.`);
      for (const [name, source] of files) if (source !== 'made') isCopy(inPictures(name), source);
    },
    /** `kind` is like `JPEG 600x450`, and `changes` are ImageMagick's. */
    shows(name: string, kind: string, source: string, ...changes: string[]) {
      const found = kindOf(name);
      ok(found === kind, `${name} is ${found}, not ${kind}.`);
      ok(looksLike(name, source, ...changes), `${name} does not look like ${[source, ...changes].join(' ')}.`);
    },
    /** A square of any size that is cut from the middle, or one of full height from either end. */
    isSquareOf(name: string, source: string) {
      const found = kindOf(name);
      const side = /^JPEG (\d+)x\1$/.exec(found)?.[1];
      ok(side, `${name} is ${found}, not a square JPEG.`);
      const cutFrom = (place: string) =>
        looksLike(name, source, '-gravity', place, '-crop', `${side}x${side}+0+0`, '+repage');
      ok(['Center', 'West', 'East'].some(cutFrom), `${name} is not cut from ${source}.`);
    },
    async nothingUnsaved() {
      const title = (await stage.windows()).find((one) => one.title.endsWith('* — Gwenview'))?.title;
      ok(!title, `There are unsaved changes in ${title}.`);
    },
    inTrash: (name: string) => isCopy(stage.path(`.local/share/Trash/files/${name}`), name),
    hasSetting: (line: string) =>
      ok(stage.read('.config/gwenviewrc').split('\n').includes(line), `Gwenview's settings lack ${line}.`),
  };
}
