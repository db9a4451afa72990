import { deepStrictEqual, ok } from 'node:assert';
import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { defineProgram } from '../../job.ts';
import base from '../../programs/gimp.ts';
import { original } from '../../rigs/gimp-beach.ts';
import { hasShape, looksLike } from '../../rigs/pictures.ts';

type Opened = Parameters<typeof base.untouched>;

const SAVE = { do: 'command', value: 'File > Save' } as const;

/** Has a second GIMP read the saved file. Throws unless it keeps its two layers, both shown. */
function saved(...[beach, stage]: Opened) {
  beach.gained();
  const layers = beach.layers().map(({ name, visible }) => `${name}${visible ? '' : ' (hidden)'}`);
  deepStrictEqual(layers, ['Watermark', 'Background'], `beach.xcf has the layers ${layers.join(', ')}.`);
  const [profile, picture] = [stage.path('.reader/profile'), stage.path('.reader/saved.png')];
  cpSync(original('profile'), profile, { recursive: true });
  const script = `(let* ((image (car (gimp-file-load 1 ${JSON.stringify(stage.path('Pictures/beach.xcf'))} "beach.xcf")))
      (opacities (map (lambda (layer) (car (gimp-layer-get-opacity layer))) (vector->list (cadr (gimp-image-get-layers image)))))
      (numbers (append (gimp-image-get-resolution image) opacities))
      (merged (car (gimp-layer-new-from-visible image image "merged"))))
    (gimp-image-insert-layer image merged 0 0)
    (file-png-save-defaults 1 image merged ${JSON.stringify(picture)} "saved.png")
    (gimp-message (string-append "numbers " (unbreakupstr (map number->string numbers) " "))))`;
  const { stderr } = spawnSync('gimp-console', ['-d', '-f', '-b', script, '-b', '(gimp-quit 0)'], {
    env: { ...process.env, GIMP2_DIRECTORY: profile },
    encoding: 'utf8',
  });
  const numbers = /numbers (.*)/.exec(stderr)?.[1]?.split(' ').map(Number).map(Math.round);
  ok(numbers, `GIMP could not read beach.xcf: ${stderr.trim()}`);
  return { picture, dpi: numbers.slice(0, 2), opacities: numbers.slice(2) };
}

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'half-opacity',
      say: 'make the watermark half see-through (50%) and save',
      plan: {
        steps: [
          { do: 'select', on: 'Watermark' },
          { do: 'set', on: { role: 'spinbutton', pick: 'last' }, value: '50' },
          SAVE,
        ],
      },
      check(beach, stage) {
        const { picture, opacities } = saved(beach, stage);
        deepStrictEqual(opacities, [50, 100], `The layers have the opacities ${opacities.join(' and ')}.`);
        hasShape(picture, 'PNG 1200x800');
        const withoutMark = ['-crop', '1200x700+0+0'];
        looksLike(`${picture}[1200x700+0+0]`, [original('beach.png'), ...withoutMark]);
      },
    },
    {
      id: 'print-resolution',
      say: 'The print shop says my file has to be 600 dpi. Please set that without changing the number of pixels, then save it.',
      plan: {
        steps: [
          { do: 'command', value: 'Image > Print Size' },
          { do: 'set', on: 'X resolution', value: '600' },
          { do: 'press', on: 'OK' },
          SAVE,
        ],
      },
      check(beach, stage) {
        const { picture, dpi } = saved(beach, stage);
        deepStrictEqual(dpi, [600, 600], `beach.xcf is at ${dpi.join(' by ')} dpi.`);
        hasShape(picture, 'PNG 1200x800');
        looksLike(picture, [original('beach.png')]);
      },
    },
    {
      id: 'negative',
      say: 'invert the colours of the Background layer so it looks like a negative and exprot the result as negative.png in Pictures, dont save over the xcf',
      plan: {
        steps: [
          { do: 'command', value: 'Colors > Invert' },
          { do: 'command', value: 'File > Export As' },
          { do: 'set', on: 'Name', value: 'negative.png' },
          { do: 'press', on: 'Export' },
          { do: 'press', on: { name: 'Export', in: 'Export Image as PNG' } },
        ],
      },
      check(beach, stage) {
        beach.gained('negative.png');
        beach.unsaved();
        const file = stage.path('Pictures/negative.png');
        hasShape(file, 'PNG 1200x800');
        const inverted = (...how: string[]) =>
          looksLike(file, [original('ground.png'), ...how, original('mark.png'), '-flatten']);
        try {
          inverted('-negate');
        } catch {
          // Linear Invert.
          inverted('-colorspace', 'RGB', '-negate', '-colorspace', 'sRGB');
        }
      },
    },
    {
      id: 'taller-canvas',
      say: 'Canvas size 1200 x 1200, with the picture centred in it and not stretched. Save.',
      plan: {
        steps: [
          { do: 'command', value: 'Image > Canvas Size' },
          { do: 'set', on: 'Height', value: '1200' },
          { do: 'press', on: 'Center' },
          { do: 'press', on: 'Resize' },
          SAVE,
        ],
      },
      check(beach, stage) {
        const { picture } = saved(beach, stage);
        hasShape(picture, 'PNG 1200x1200');
        // The new margins may be filled with anything.
        looksLike(`${picture}[1200x800+0+200]`, [original('beach.png')]);
      },
    },
  ],
});
