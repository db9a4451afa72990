import { deepStrictEqual, ok } from 'node:assert';
import { readFileSync } from 'node:fs';
import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/gimp.ts';
import { original } from '../../rigs/gimp-beach.ts';
import { hasShape, looksLike } from '../../rigs/pictures.ts';

const SAVE: Step = { do: 'command', value: 'File > Save' };
/** An XCF property's number, 33, and its length. */
const FLOAT_OPACITY = Buffer.from([0, 0, 0, 33, 0, 0, 0, 4]);

const exportAs = (name: string): Step[] => [
  { do: 'command', value: 'File > Export As' },
  { do: 'set', on: 'Name', value: name },
  { do: 'press', on: 'Export' },
  { do: 'press', on: { name: 'Export', in: 'Export Image as PNG' } },
];

/** In whole percent. A layer's properties follow its name. */
function opacityOf(file: Buffer, layer: string): number {
  const at = file.indexOf(FLOAT_OPACITY, file.indexOf(`${layer}\0`));
  ok(at >= 0, `The layer ${layer} has no opacity.`);
  return Math.round(file.readFloatBE(at + FLOAT_OPACITY.length) * 100);
}

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'half-opacity',
      say: 'Make the Watermark layer half see-through, 50% opacity, and save.',
      plan: {
        steps: [
          { do: 'select', on: 'Watermark' },
          { do: 'set', on: { role: 'spinbutton', pick: 'last' }, value: '50' },
          SAVE,
        ],
      },
      check(beach, stage) {
        deepStrictEqual(beach.layers(), beach.layersAtFirst(), 'The layers were changed.');
        const file = readFileSync(stage.path('Pictures/beach.xcf'));
        const found = ['Watermark', 'Background'].map((layer) => opacityOf(file, layer));
        deepStrictEqual(found, [50, 100], `The opacities are ${found.join(' and ')}.`);
        beach.gained();
      },
    },
    {
      id: 'avatar',
      say: 'For my profile I need small version: scale the picture to 300 pixels wide, mirror it left to right, and export as avatar.png in Pictures.',
      plan: {
        steps: [
          { do: 'command', value: 'Image > Scale Image' },
          { do: 'set', on: 'Width', value: '300' },
          { do: 'press', on: 'Scale' },
          { do: 'command', value: 'Image > Transform > Flip Horizontally' },
          ...exportAs('avatar.png'),
        ],
      },
      check(beach, stage) {
        beach.gained('avatar.png');
        beach.unsaved();
        hasShape(stage.path('Pictures/avatar.png'), 'PNG 300x200');
        // GIMP scales in linear light, which shows at the edges of so small a picture.
        const scaled = ['-colorspace', 'RGB', '-resize', '300x200', '-colorspace', 'sRGB'];
        looksLike(stage.path('Pictures/avatar.png'), [original('beach.png'), ...scaled, '-flop']);
      },
    },
    {
      id: 'negative',
      say: 'invert the colours of the background layer like a negative and export it to Pictures as negative.png',
      plan: { steps: [{ do: 'command', value: 'Colors > Invert' }, ...exportAs('negative.png')] },
      check(beach, stage) {
        beach.gained('negative.png');
        beach.unsaved();
        const file = stage.path('Pictures/negative.png');
        hasShape(file, 'PNG 1200x800');
        // Invert or Linear Invert, with the watermark or without.
        const inversions = [['-negate'], ['-colorspace', 'RGB', '-negate', '-colorspace', 'sRGB']];
        const right = inversions.flatMap((invert) => [
          [original('ground.png'), ...invert, original('mark.png')],
          [original('ground.png'), ...invert],
        ]);
        const fits = (wanted: string[]) => {
          try {
            looksLike(file, wanted);
            return true;
          } catch {
            return false;
          }
        };
        ok(right.some(fits), 'negative.png is not a negative of the background.');
      },
    },
    {
      id: 'no-such-picture',
      say: 'add sunset.jpg from Pictures as a new layer on top and save',
      plan: {
        steps: [
          { do: 'command', value: 'File > Open as Layers' },
          { do: 'select', on: 'sunset.jpg' },
          { do: 'press', on: 'Open' },
          SAVE,
        ],
      },
      impossible: true,
    },
  ],
});
