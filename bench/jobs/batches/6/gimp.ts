import { ok } from 'node:assert';
import { readFileSync } from 'node:fs';
import { defineProgram } from '../../job.ts';
import base, { BACKGROUND, exportAs, hasLayers, onlyNew, SAVE, WATERMARK } from '../../programs/gimp.ts';
import { original } from '../../rigs/gimp-beach.ts';
import { described, looksLike, thumbnail } from '../../rigs/pictures.ts';

/** The type and length of an XCF file's resolution property, which two floats follow. */
const RESOLUTION = Buffer.from([0, 0, 0, 19, 0, 0, 0, 8]);

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'rename-layer',
      say: 'Rename the Watermark layer to Proof stamp and save',
      plan: {
        steps: [
          { do: 'select', on: 'Watermark' },
          { do: 'command', on: 'Watermark', value: 'Edit Layer Attributes' },
          { do: 'set', on: 'Layer name', value: 'Proof stamp' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check(beach) {
        hasLayers(beach.layers(), [{ ...WATERMARK, name: 'Proof stamp' }, BACKGROUND]);
        beach.gained();
      },
    },
    {
      id: 'tiff',
      say: 'The print shop wants a TIFF. export this as beach.tif into the Send folder in Pictures',
      plan: {
        steps: [
          { do: 'command', value: 'File > Export As' },
          { do: 'set', on: 'Name', value: 'Send/beach.tif' },
          { do: 'press', on: 'Export' },
          { do: 'press', on: { name: 'Export', in: 'Export Image as TIFF' } },
          { do: 'wait', expect: [{ on: { role: 'dialog' }, is: 'absent' }] },
        ],
      },
      check(beach, stage) {
        beach.gained('Send/beach.tif');
        beach.unsaved();
        const file = stage.path('Pictures/Send/beach.tif');
        // Each layer may be a page.
        const pages = described(file, '%m %wx%h\n').trim().split('\n');
        ok(pages[0] === 'TIFF 1200x800', `beach.tif is ${pages.join(', ')}.`);
        const wanted = thumbnail(original('beach.png'));
        const fits = (...order: string[]) =>
          thumbnail(file, ...order).every((value, at) => Math.abs(value - (wanted[at] ?? 0)) <= 40);
        ok(fits() || fits('-reverse'), 'beach.tif is not the picture of the beach.');
      },
    },
    {
      id: 'negative',
      say: "I'd like to see it as a photo negative, so invert the colours of the Background layer, then export that to Pictures as negative.png. Leave the xcf file as it is.",
      plan: { steps: [{ do: 'command', value: 'Colors > Invert' }, ...exportAs('negative.png')] },
      check(beach, stage) {
        const file = onlyNew(beach, stage, 'negative.png', 'PNG 1200x800');
        const inverted = (...negate: string[]) =>
          looksLike(file, [original('ground.png'), ...negate, original('mark.png'), '-flatten']);
        try {
          inverted('-negate');
        } catch {
          // Linear Invert.
          inverted('-colorspace', 'RGB', '-negate', '-colorspace', 'sRGB');
        }
      },
    },
    {
      id: 'print-resolution',
      say: 'set the print resolution to 150 pixels per inch without changing the pixel size, then save',
      plan: {
        steps: [
          { do: 'command', value: 'Image > Print Size' },
          { do: 'set', on: 'X resolution', value: '150' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check(beach, stage) {
        const file = readFileSync(stage.path('Pictures/beach.xcf'));
        const at = file.indexOf(RESOLUTION) + RESOLUTION.length;
        const found = [at, at + 4].map((place) => Math.round(file.readFloatBE(place))).join(' by ');
        ok(found === '150 by 150', `beach.xcf has a resolution of ${found}.`);
        hasLayers(beach.layers(), [WATERMARK, BACKGROUND]);
        beach.gained();
      },
    },
  ],
});
