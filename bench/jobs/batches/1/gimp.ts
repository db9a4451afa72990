import { deepStrictEqual, ok } from 'node:assert';
import type { Step } from '../../../../src/core/plan/schema.ts';
import type { Stage } from '../../../eval/stage/stage.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/gimp.ts';
import { type Layer, type openBeach, original } from '../../rigs/gimp-beach.ts';
import { hasShape, looksLike } from '../../rigs/pictures.ts';

type Beach = Awaited<ReturnType<typeof openBeach>>;

const BACKGROUND: Layer = { name: 'Background', size: '1200x800', visible: true, top: 0 };
const WATERMARK: Layer = { ...BACKGROUND, name: 'Watermark' };
const SAVE: Step = { do: 'command', value: 'File > Save' };

const exportAs = (name: string, format: string): Step[] => [
  { do: 'command', value: 'File > Export As' },
  { do: 'set', on: 'Name', value: name },
  { do: 'press', on: 'Export' },
  { do: 'press', on: { name: 'Export', in: `Export Image as ${format}` } },
];

/** `changes` are ImageMagick's operations that make the same picture. */
const exported =
  (name: string, shape: string, ...changes: string[]) =>
  (beach: Beach, stage: Stage) => {
    beach.gained(name);
    beach.unsaved();
    hasShape(stage.path(`Pictures/${name}`), shape);
    looksLike(stage.path(`Pictures/${name}`), [original('beach.png'), ...changes]);
  };

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'upside-down',
      say: 'Please turn the whole picture upside down (rotate 180) and export it as turned.png in the same folder',
      plan: { steps: [{ do: 'command', value: 'Image > Transform > Rotate 180°' }, ...exportAs('turned.png', 'PNG')] },
      check: exported('turned.png', 'PNG 1200x800', '-rotate', '180'),
    },
    {
      id: 'rename-layer',
      say: 'rename the Watermark layer to Proof stamp, save',
      plan: {
        steps: [
          { do: 'command', on: 'Watermark', value: 'Edit Layer Attributes' },
          { do: 'set', on: 'Layer name', value: 'Proof stamp' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check(beach) {
        const layers = beach.layers();
        const expected = [{ ...WATERMARK, name: 'Proof stamp' }, BACKGROUND];
        deepStrictEqual(layers, expected, `beach.xcf has the layers ${JSON.stringify(layers)}.`);
        beach.gained();
      },
    },
    {
      id: 'small-jpeg',
      say: "My sister's mail only takes small attachments, so shrink this to 300 pixels wide, keeping the proportions, and export it as beach-mini.jpg next to the original. Don't save over the xcf.",
      plan: {
        steps: [
          { do: 'command', value: 'Image > Scale Image' },
          { do: 'set', on: 'Width', value: '300' },
          { do: 'press', on: 'Scale' },
          ...exportAs('beach-mini.jpg', 'JPEG'),
        ],
      },
      // GIMP scales in linear light, which leaves small lettering paler.
      check: exported('beach-mini.jpg', 'JPEG 300x200', '-colorspace', 'RGB', '-scale', '25%', '-colorspace', 'sRGB'),
    },
    {
      id: 'duplicate-layer',
      say: 'Make a copy of the Background layer so I have a spare, then save.',
      plan: { steps: [{ do: 'command', value: 'Layer > Duplicate Layer' }, SAVE] },
      check(beach) {
        const layers = beach.layers();
        const problem = `beach.xcf has the layers ${JSON.stringify(layers)}.`;
        const copy = layers.find(({ name }) => /^Background./.test(name));
        ok(copy?.size === BACKGROUND.size, problem);
        deepStrictEqual(
          layers.filter((layer) => layer !== copy),
          [WATERMARK, BACKGROUND],
          problem,
        );
        beach.gained();
      },
    },
  ],
});
