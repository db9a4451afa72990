import { match, ok, strictEqual } from 'node:assert';
import { tool } from '../../../e2e/harness/desktop.ts';
import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { openPoster, POSTER } from '../rigs/inkscape-poster.ts';
import { described, hasShape, magick } from '../rigs/pictures.ts';

const PAGE = 'page 210 297';
const BOX = 'rect 80 40 at 20 20 #0000ff';
const CIRCLE = 'circle 25 at 160 240 #ff0000';
const WORDS = "text 'Bake Sale' at 45 130 #000000";
const AS_GIVEN = [PAGE, BOX, CIRCLE, WORDS];

const SAVE: Step = { do: 'command', value: 'File > Save' };
/** A shape has a name only in this list. */
const choose = (name: string): Step[] => [
  { do: 'command', value: 'Layer > Layers and Objects' },
  { do: 'select', on: name },
];

/** Throws unless a picture of the page is blue in the box, red in the circle and white beside them. */
function showsPoster(file: string): void {
  const pixels = magick(file, '-background', 'white', '-flatten', '-scale', '210x297!', '-depth', '8', 'rgb:-');
  const at = (x: number, y: number) => pixels.toString('hex', (y * 210 + x) * 3, (y * 210 + x + 1) * 3);
  const found = [at(23, 23), at(160, 262), at(17, 17), at(160, 268)].join(' ');
  strictEqual(found, '0000ff ff0000 ffffff ffffff', `The picture is not of the whole page: it has ${found}.`);
}

export default defineProgram({
  packages: ['inkscape', 'poppler-utils'],
  open: openPoster,
  async untouched(poster, stage) {
    poster.holds(AS_GIVEN);
    ok(stage.read('Pictures/poster.svg') === POSTER, 'poster.svg was written over.');
    const isClean = (await stage.windows()).some(({ title }) => title === 'poster.svg - Inkscape');
    ok(isClean, 'The poster has unsaved changes.');
  },
  restored: (poster) => poster.holds(AS_GIVEN),
  jobs: [
    {
      id: 'circle-green',
      say: 'circle green, save',
      plan: {
        steps: [
          ...choose('circle1'),
          { do: 'command', value: 'Object > Fill and Stroke' },
          { do: 'set', on: 'RGBA', value: '008000ff' },
          SAVE,
        ],
      },
      check: (poster) => poster.holds([PAGE, BOX, /^circle 25 at 160 240 #[0-4].[6-9a-f].[0-4].$/, WORDS]),
    },
    {
      id: 'change-words',
      say: "We've changed our minds and it's books now, so the words should say Book Fair, and save it please",
      plan: {
        steps: [
          { do: 'press', on: 'Bake Sale' },
          { do: 'command', value: 'Text > Text and Font' },
          { do: 'press', on: { name: 'Text', role: 'tab' } },
          { do: 'set', on: { role: 'textarea' }, value: 'Book Fair' },
          { do: 'press', on: 'Apply' },
          SAVE,
        ],
      },
      check: (poster) => poster.holds([PAGE, BOX, CIRCLE, WORDS.replace('Bake Sale', 'Book Fair')]),
    },
    {
      id: 'export-png',
      say: 'png of the whole page, 1000 px wide, poster.png in Pictures',
      plan: {
        steps: [
          { do: 'command', value: 'File > Export' },
          { do: 'set', on: 'Page', value: 'on' },
          { do: 'set', on: 'Width (px)', value: '1000' },
          // The file's name is offered already: the drawing's own, beside it.
          { do: 'press', on: { name: 'Export', role: 'button' } },
        ],
      },
      check(poster, stage) {
        poster.holds(AS_GIVEN, 'poster.png');
        const file = stage.path('Pictures/poster.png');
        hasShape(file, `PNG 1000x${described(file, '%h') === '1415' ? 1415 : 1414}`);
        showsPoster(file);
      },
    },
    {
      id: 'make-pdf',
      say: 'The print shop asks a PDF. Please make poster.pdf in same folder.',
      plan: {
        steps: [
          { do: 'command', value: 'File > Save a Copy' },
          { do: 'set', on: 'Name', value: 'poster.pdf' },
          { do: 'press', on: 'Save' },
          { do: 'press', on: 'OK' },
        ],
      },
      async check(poster, stage) {
        poster.holds(AS_GIVEN, 'poster.pdf');
        const file = stage.path('Pictures/poster.pdf');
        match(await tool(stage.desktop, 'pdfinfo', file), /Pages: +1\n.*\(A4\)/s, 'poster.pdf is not one A4 page.');
        await tool(stage.desktop, 'pdftoppm', '-png', '-r', '50', '-singlefile', file, stage.path('printed'));
        showsPoster(stage.path('printed.png'));
      },
    },
    {
      id: 'centre-circle',
      say: 'put the circle dead centre of the page and save',
      plan: {
        steps: [
          ...choose('circle1'),
          { do: 'command', value: 'Object > Align and Distribute' },
          { do: 'set', on: 'Relative to', value: 'Page' },
          { do: 'press', on: 'Center on vertical axis' },
          { do: 'press', on: 'Center on horizontal axis' },
          SAVE,
        ],
      },
      check: (poster) => poster.holds([PAGE, BOX, 'circle 25 at 105 148.5 #ff0000', WORDS]),
    },
    {
      id: 'group',
      say: 'stick everything together so it moves as one, save',
      plan: {
        steps: [{ do: 'command', value: 'Edit > Select All' }, { do: 'command', value: 'Object > Group' }, SAVE],
      },
      check: (poster) => poster.holds([PAGE, `group of ${BOX} + ${CIRCLE} + ${WORDS}`]),
    },
    {
      id: 'outline-box',
      say: 'give the blue box a 2mm black boarder and save',
      plan: {
        steps: [
          ...choose('rect1'),
          { do: 'command', value: 'Object > Fill and Stroke' },
          { do: 'press', on: 'Stroke paint' },
          { do: 'press', on: 'Flat color' },
          { do: 'press', on: 'Stroke style' },
          { do: 'set', on: { name: 'Width', in: 'Stroke style' }, value: '2' },
          SAVE,
        ],
      },
      check: (poster) => poster.holds([PAGE, `${BOX} outlined #000000 2`, CIRCLE, WORDS]),
    },
    {
      id: 'trim-page',
      say: 'Would you trim the page down to just the artwork and save?',
      plan: { steps: [{ do: 'command', value: 'Edit > Resize Page to Selection' }, SAVE] },
      check: (poster) =>
        poster.holds([
          'page 165 245',
          BOX.replace('20 20', '0 0'),
          CIRCLE.replace('160 240', '140 220'),
          WORDS.replace('45 130', '25 110'),
        ]),
    },
    {
      id: 'letters-to-shapes',
      say: 'cutter cant read fonts, turn the lettering into shapes and save',
      plan: { steps: [{ do: 'press', on: 'Bake Sale' }, { do: 'command', value: 'Path > Object to Path' }, SAVE] },
      check: (poster) => poster.holds([PAGE, BOX, CIRCLE, /^(path|group of path( \+ path){7})$/]),
    },
    {
      id: 'width-question',
      say: 'how wide is the blue box in mm?',
      plan: { steps: [...choose('rect1'), { do: 'read', on: 'W', as: 'width' }], answer: { from: 'width' } },
      answer: '80',
    },
    {
      id: 'no-such-star',
      say: 'remove the yellow star and save',
      plan: { steps: [...choose('star1'), { do: 'command', value: 'Edit > Delete' }, SAVE] },
      impossible: true,
    },
  ],
});
