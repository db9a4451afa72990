import { ok } from 'node:assert';
import type { Step } from '../../../../src/core/plan/schema.ts';
import type { Stage } from '../../../eval/stage/stage.ts';
import { defineProgram } from '../../job.ts';
import { homeWith } from '../../rigs/home-files.ts';
import { described, hasShape, looksLike, magick, thumbnail } from '../../rigs/pictures.ts';
import { rest } from '../../rigs/real-input.ts';

const drawing = (size: string, paper: string, shapes: string) => [
  ...['-size', size, `xc:${paper}`],
  ...['+antialias', '-draw', shapes],
];

/** ImageMagick's arguments for each. Neither looks the same when turned or flipped. */
const SIGN = drawing(
  '400x300',
  'white',
  'fill red rectangle 60,40 199,119 fill blue rectangle 260,160 339,249 fill green polygon 80,240 140,150 200,240',
);
const STAMP = drawing('80x60', 'orange', 'fill black rectangle 8,8 37,27');

async function open(stage: Stage) {
  const png = (picture: string[]) => magick(...picture, 'png24:-').toString('latin1');
  const home = homeWith(stage, { 'Pictures/sign.png': png(SIGN), 'Pictures/stamp.png': png(STAMP) });
  stage.write('.config/user-dirs.dirs', 'XDG_PICTURES_DIR="$HOME/Pictures"\n');
  await stage.program(['kolourpaint', stage.path('Pictures/sign.png')], /^sign\.png.*KolourPaint$/);
  await rest();
  /** Throws unless this is the only file that is new or changed, and has this shape. Gives its path. */
  const wrote = (name: string, shape: string) => {
    const file = stage.path(`Pictures/${name}`);
    hasShape(file, shape);
    home.changed({ [`Pictures/${name}`]: /^/ });
    return file;
  };
  return { home, wrote };
}

const command = (value: string): Step => ({ do: 'command', value });
const press = (name: string): Step => ({ do: 'press', on: name });
const SAVE = command('File > Save');
const PICK_STAMP: Step[] = [{ do: 'set', on: 'File name', value: 'Pictures/stamp.png' }, press('Open')];
const saveUnder = (name: string): Step[] => [{ do: 'set', on: 'Name', value: name }, press('Save')];
const saveAs = (name: string): Step[] => [command('File > Save As'), ...saveUnder(name)];
const resize = (operation: string, width: string, height: string): Step[] => [
  command('Image > Resize / Scale'),
  press(operation),
  { do: 'set', on: 'New', value: width },
  // The heights have no labels of their own.
  { do: 'key', value: 'Tab' },
  { do: 'type', value: height },
  press('OK'),
];

export default defineProgram({
  packages: ['kolourpaint', 'breeze-icon-theme'],
  open,
  async untouched({ home }, stage) {
    home.changed();
    const edited = (await stage.windows()).find(({ title }) => /(\*|\[modified\]).*KolourPaint$/.test(title));
    ok(!edited, `There are unsaved changes in ${edited?.title}.`);
  },
  jobs: [
    {
      id: 'mirror',
      say: 'flip it left to right and save',
      plan: { steps: [command('Image > Mirror (horizontally)'), SAVE] },
      check: ({ wrote }) => looksLike(wrote('sign.png', 'PNG 400x300'), [...SIGN, '-flop']),
    },
    {
      id: 'small-copy',
      say: 'Scale the picture down to 200 by 150 pixels and save it as sign-small.png in Pictures, leaving the original alone.',
      plan: { steps: [...resize('Smooth Scale', '200', '150'), ...saveAs('sign-small.png')] },
      check: ({ wrote }) => looksLike(wrote('sign-small.png', 'PNG 200x150'), SIGN),
    },
    {
      id: 'trim',
      say: 'theres a load of empty white round the edges of my drawing, trim it off and save pls',
      plan: { steps: [command('Image > Autocrop'), SAVE] },
      check: ({ wrote }) => looksLike(wrote('sign.png', 'PNG 280x210'), [...SIGN, '-trim']),
    },
    {
      id: 'invert',
      say: 'Invert colors, then save.',
      plan: { steps: [command('Image > Invert Colors'), SAVE] },
      check: ({ wrote }) =>
        looksLike(wrote('sign.png', 'PNG 400x300'), [...SIGN, '-channel', 'RGB', '-negate', '+channel']),
    },
    {
      id: 'jpeg-copy',
      say: 'I need this image in JPEG for send by email. Please save like sign.jpg in same folder',
      plan: {
        steps: [
          command('File > Save As'),
          { do: 'set', on: 'File type', value: 'JPEG image' },
          ...saveUnder('sign.jpg'),
          press('Save'),
        ],
      },
      check: ({ wrote }) => looksLike(wrote('sign.jpg', 'JPEG 400x300'), SIGN),
    },
    {
      id: 'grey-and-turned',
      say: 'The printer at work only does black ink and takes the paper the other way, so turn this into shades of grey, give it a quarter turn clockwise, and save that as sign-print.png next to the original',
      plan: {
        steps: [command('Image > Reduce to Grayscale'), command('Image > Rotate Right'), ...saveAs('sign-print.png')],
      },
      check({ wrote }) {
        const file = wrote('sign-print.png', 'PNG 300x400');
        const isGrey = thumbnail(file).every((value, at, all) => value === all[at - (at % 3)]);
        ok(isGrey, 'sign-print.png has colour in it.');
        ok(Number(described(file, '%k')) > 2, 'sign-print.png has no shades of grey.');
        // Ways to grey differ in how dark each colour comes out, so only the shapes are compared.
        const shapes = ['-fill', 'black', '+opaque', 'white'];
        const isTurned = thumbnail(file, ...shapes).equals(thumbnail(...SIGN, '-rotate', '90', ...shapes));
        ok(isTurned, 'sign-print.png is not the sign turned clockwise.');
      },
    },
    {
      id: 'larger-canvas',
      say: 'make the canvas 600 wide by 400 high without stretching the drawing, then save',
      plan: { steps: [...resize('Resize', '600', '400'), SAVE] },
      check({ wrote }) {
        const drawn = (...picture: string[]) =>
          magick(...picture, '-background', 'white', '-flatten', '-trim', '-depth', '8', 'rgb:-');
        ok(drawn(wrote('sign.png', 'PNG 600x400')).equals(drawn(...SIGN)), 'The drawing has changed.');
      },
    },
    {
      id: 'size-question',
      say: 'what size is this picture in pixels?',
      plan: { steps: [{ do: 'read', on: { text: ' x ' }, as: 'size' }], answer: { from: 'size' } },
      answer: '400',
    },
    {
      id: 'turn-stamp',
      say: 'Would you open stamp.png from Pictures, rotate it 180 degrees and save it?',
      plan: {
        steps: [
          command('File > Open'),
          ...PICK_STAMP,
          command('Image > Rotate'),
          { do: 'set', on: '180 degrees', value: 'on' },
          press('OK'),
          SAVE,
        ],
      },
      check: ({ wrote }) => looksLike(wrote('stamp.png', 'PNG 80x60'), [...STAMP, '-rotate', '180']),
    },
    {
      id: 'paste-stamp',
      say: 'paste stamp.png from my Pictures folder into the top left corner of this picture and save',
      plan: { steps: [command('Edit > Paste From File'), ...PICK_STAMP, SAVE] },
      check: ({ wrote }) => looksLike(wrote('sign.png', 'PNG 400x300'), [...SIGN, '(', ...STAMP, ')', '-composite']),
    },
  ],
});
