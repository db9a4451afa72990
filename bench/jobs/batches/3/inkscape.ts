import { deepStrictEqual, ok } from 'node:assert';
import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import base from '../../programs/inkscape.ts';

const FILE = 'Pictures/poster.svg';
const PAGE = 'page 210 297';
const BOX = 'rect 80 40 at 20 20 #0000ff';
const CIRCLE = 'circle 25 at 160 240 #ff0000';
const WORDS = "text 'Bake Sale' at 45 130 #000000";
const AS_GIVEN = [PAGE, BOX, CIRCLE, WORDS];

const SAVE: Step = { do: 'command', value: 'File > Save' };
const choose = (name: string): Step[] => [
  { do: 'command', value: 'Layer > Layers and Objects' },
  { do: 'select', on: name },
];

/** The opacity of the first such element times that of its fill, in percent. */
function opacityOf(svg: string, tag: string): number {
  const element = new RegExp(`<${tag}\\s[^>]*>`).exec(svg)?.[0] ?? '';
  const factors = [...element.matchAll(/[\s";](?:fill-)?opacity(?::|=")([\d.]+)/g)];
  return Math.round(factors.reduce((product, [, factor]) => product * Number(factor), 100));
}

export default defineProgram({
  ...base,
  jobs: [
    {
      id: 'half-opaque',
      say: 'make the red circle half see-through (50% opacity) and save',
      plan: {
        steps: [
          ...choose('circle1'),
          { do: 'command', value: 'Object > Fill and Stroke' },
          { do: 'set', on: 'Opacity (%)', value: '50' },
          SAVE,
        ],
      },
      check(poster, stage) {
        poster.holds(AS_GIVEN);
        const found = ['circle', 'rect', 'text', 'g'].map((tag) => opacityOf(stage.read(FILE), tag));
        deepStrictEqual(
          found,
          [50, 100, 100, 100],
          `The circle, box, words and layer are ${found.join(', ')}% opaque.`,
        );
      },
    },
    {
      id: 'resize-box',
      say: 'The blue box should be 120 mm wide and 60 mm tall, with its top left corner staying where it is. Save the poster afterwards.',
      plan: {
        steps: [...choose('rect1'), { do: 'set', on: 'W', value: '120' }, { do: 'set', on: 'H', value: '60' }, SAVE],
      },
      check: (poster) => poster.holds([PAGE, 'rect 120 60 at 20 20 #0000ff', CIRCLE, WORDS]),
    },
    {
      id: 'add-layer',
      say: 'add a new layer called Prices above the current one, save',
      plan: {
        steps: [
          { do: 'command', value: 'Layer > Add Layer' },
          { do: 'set', on: 'Layer name', value: 'Prices' },
          { do: 'press', on: 'Add' },
          SAVE,
        ],
      },
      check(poster, stage) {
        poster.holds(AS_GIVEN);
        const svg = stage.read(FILE);
        const layers = svg.match(/<g\s[^>]*groupmode="layer"[^>]*>/g) ?? [];
        const names = layers.map((layer) => /inkscape:label="([^"]*)"/.exec(layer)?.[1]);
        deepStrictEqual(names, ['Layer 1', 'Prices'], `From the bottom, the layers are ${names.join(', ')}.`);
        ok(svg.indexOf('</g>') < svg.indexOf('inkscape:label="Prices"'), 'Prices is inside Layer 1.');
      },
    },
    {
      id: 'font-question',
      say: 'what font is Bake Sale written in?',
      plan: {
        steps: [...choose('text1'), { do: 'key', value: 't' }, { do: 'read', on: 'Font Family', as: 'font' }],
        answer: { from: 'font' },
      },
      answer: 'DejaVu Sans',
    },
  ],
});
