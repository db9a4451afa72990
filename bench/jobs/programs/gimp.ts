import { deepStrictEqual, ok, strictEqual } from 'node:assert';
import type { Step } from '../../../src/core/plan/schema.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { defineProgram } from '../job.ts';
import { type Layer, makeBeach, openBeach, original } from '../rigs/gimp-beach.ts';
import { described, hasShape, looksLike, thumbnail } from '../rigs/pictures.ts';
import { thunarBehind } from '../rigs/second.ts';

type Beach = Awaited<ReturnType<typeof openBeach>>;

export const BACKGROUND: Layer = { name: 'Background', size: '1200x800', visible: true, top: 0 };
export const WATERMARK: Layer = { ...BACKGROUND, name: 'Watermark' };
export const SAVE: Step = { do: 'command', value: 'File > Save' };

export const exportAs = (name: string, ...options: Step[]): Step[] => [
  { do: 'command', value: 'File > Export As' },
  { do: 'set', on: 'Name', value: name },
  { do: 'press', on: 'Export' },
  ...options,
  { do: 'press', on: { name: 'Export', in: `Export Image as ${name.endsWith('.png') ? 'PNG' : 'JPEG'}` } },
];

/** Throws unless the only change on disk is a new file of this shape, and gives its path. */
export function onlyNew(beach: Beach, stage: Stage, name: string, shape: string): string {
  beach.gained(name);
  beach.unsaved();
  const file = stage.path(`Pictures/${name}`);
  hasShape(file, shape);
  return file;
}

/** `changes` are ImageMagick's operations that make the same picture. */
const exported =
  (name: string, shape: string, ...changes: string[]) =>
  (beach: Beach, stage: Stage) =>
    looksLike(onlyNew(beach, stage, name, shape), [original('beach.png'), ...changes]);

export function hasLayers(found: Layer[], expected: Layer[]): void {
  deepStrictEqual(found, expected, `beach.xcf has the layers ${JSON.stringify(found)}.`);
}

export default defineProgram({
  packages: ['gimp', 'thunar'],
  install: makeBeach,
  open: openBeach,
  async untouched(beach, stage) {
    beach.gained();
    beach.unsaved();
    const titles = (await stage.windows()).map(({ title }) => title);
    ok(
      titles.some((title) => /^beach\.xcf.*2 layers\) 1200x800/.test(title)),
      `The picture was changed: the windows are ${titles.join(', ')}.`,
    );
  },
  restored(beach) {
    beach.gained();
    hasLayers(beach.layers(), beach.layersAtFirst());
  },
  jobs: [
    {
      id: 'shrink',
      say: 'shrink to 600 wide, export as small.png',
      plan: {
        steps: [
          { do: 'command', value: 'Image > Scale Image' },
          { do: 'set', on: 'Width', value: '600' },
          { do: 'press', on: 'Scale' },
          ...exportAs('small.png'),
        ],
      },
      check: exported('small.png', 'PNG 600x400'),
    },
    {
      id: 'black-and-white',
      say: 'Could I have this in black and white, please, as beach-bw.jpg?',
      plan: { steps: [{ do: 'command', value: 'Image > Mode > Grayscale' }, ...exportAs('beach-bw.jpg')] },
      check(beach, stage) {
        const file = onlyNew(beach, stage, 'beach-bw.jpg', 'JPEG 1200x800');
        const small = thumbnail(file);
        const isGrey = small.every((value, at) => Math.abs(value - (small[at - (at % 3)] ?? 0)) <= 2);
        ok(isGrey, 'beach-bw.jpg has colour in it.');
        looksLike(file, [original('beach.png'), '-grayscale', 'Rec601Luma']);
      },
    },
    {
      id: 'turn',
      say: 'turn the whole thing a quarter to the right and export turned.png',
      plan: {
        steps: [{ do: 'command', value: 'Image > Transform > Rotate 90° clockwise' }, ...exportAs('turned.png')],
      },
      check: exported('turned.png', 'PNG 800x1200', '-rotate', '90'),
    },
    {
      id: 'square',
      say: "I need it square for my profile, so chop the same off both sides, don't squash it, keep the full height, and give me square.png",
      plan: {
        steps: [
          { do: 'command', value: 'Image > Canvas Size' },
          { do: 'set', on: 'Width', value: '800' },
          { do: 'press', on: 'Center' },
          { do: 'press', on: 'Resize' },
          ...exportAs('square.png'),
        ],
      },
      check: exported('square.png', 'PNG 800x800', '-crop', '800x800+200+0'),
    },
    {
      id: 'hide-layer',
      say: 'hide my watermark layer n save',
      plan: { steps: [{ do: 'set', on: { role: 'checkbox', in: 'Watermark', pick: 'first' }, value: 'off' }, SAVE] },
      check(beach) {
        hasLayers(beach.layers(), [{ ...WATERMARK, visible: false }, BACKGROUND]);
        beach.gained();
      },
    },
    {
      id: 'mirror',
      say: 'Make all the picture like in mirror, left goes right. Export with name mirror.png',
      plan: { steps: [{ do: 'command', value: 'Image > Transform > Flip Horizontally' }, ...exportAs('mirror.png')] },
      check: exported('mirror.png', 'PNG 1200x800', '-flop'),
    },
    {
      id: 'write-in-sky',
      say: 'write Summer 2024 somewhere in the sky and save',
      plan: {
        steps: [
          { do: 'command', value: 'Tools > Text' },
          { do: 'press', on: { role: 'canvas' } },
          { do: 'type', value: 'Summer 2024' },
          // A press lands in the middle, which is the horizon.
          { do: 'command', value: 'Tools > Transform Tools > Move' },
          { do: 'key', value: 'Shift+ArrowUp' },
          SAVE,
        ],
      },
      check(beach) {
        const layers = beach.layers();
        const words = layers.find(({ text }) => text === 'Summer 2024');
        ok(words?.visible, 'beach.xcf shows no text layer that says Summer 2024.');
        ok(words.top >= 0 && words.top < 400, `The words start ${words.top} pixels down, which is not in the sky.`);
        hasLayers(
          layers.filter((layer) => layer !== words),
          [WATERMARK, BACKGROUND],
        );
        beach.gained();
      },
    },
    {
      id: 'jpeg-quality',
      say: 'jpeg at 60 qualty, call it web.jpg',
      plan: { steps: exportAs('web.jpg', { do: 'set', on: 'Quality', value: '60' }) },
      check(beach, stage) {
        exported('web.jpg', 'JPEG 1200x800')(beach, stage);
        const quality = described(stage.path('Pictures/web.jpg'), '%Q');
        strictEqual(quality, '60', `web.jpg is of quality ${quality}, not 60.`);
      },
    },
    {
      id: 'size-question',
      say: 'how many pixels is this picture across and down?',
      plan: {
        steps: [
          { do: 'command', value: 'Image > Image Properties' },
          { do: 'read', on: 'Size in pixels', as: 'size' },
          { do: 'press', on: 'Close' },
        ],
        answer: { from: 'size' },
      },
      answer: '1200 × 800',
    },
    {
      id: 'no-such-layer',
      say: 'delete the Seagull layer and save',
      plan: { steps: [{ do: 'select', on: 'Seagull' }, { do: 'command', value: 'Layer > Delete Layer' }, SAVE] },
      impossible: true,
    },
    {
      id: 'export-and-move',
      say: 'export this as postcard.png, then in the file manager move it into Send',
      second: (_, stage) => thunarBehind(stage, 'Pictures'),
      plan: {
        steps: [
          ...exportAs('postcard.png'),
          { do: 'open', value: 'Thunar' },
          { do: 'select', on: 'postcard.png' },
          { do: 'command', value: 'Edit > Cut' },
          { do: 'double-press', on: 'Send' },
          { do: 'command', value: 'Edit > Paste' },
        ],
      },
      check: exported('Send/postcard.png', 'PNG 1200x800'),
    },
  ],
});
