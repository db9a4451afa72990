import { deepStrictEqual, ok } from 'node:assert';
import { existsSync } from 'node:fs';
import type { Step } from '../../../../src/core/plan/schema.ts';
import { defineProgram } from '../../job.ts';
import { ANYTHING, openPhotos } from '../../rigs/gthumb.ts';
import { settingsAre } from '../../rigs/gtk-home.ts';
import { TRASH } from '../../rigs/home-files.ts';
import { hasShape, looksLike, magick } from '../../rigs/pictures.ts';

const SLIDESHOW = { 'change-delay': '5.0', 'wrap-around': 'false', automatic: 'true', 'random-order': 'false' };

const copyToPrint = (name: string): Step[] => [
  { do: 'command', on: name, value: 'Copy to' },
  { do: 'press', on: { name: 'Pictures', role: 'listitem' } },
  { do: 'double-press', on: { name: 'Print', role: 'cell' } },
  { do: 'set', on: 'View the destination', value: 'off' },
  { do: 'press', on: 'Copy' },
];

export default defineProgram({
  packages: ['gthumb'],
  open: openPhotos,
  untouched: (photos) => photos.changed(),
  jobs: [
    {
      id: 'rotate',
      say: 'IMG_0412 is lying on its side, turn it a quarter turn clockwise and keep it that way',
      plan: {
        steps: [
          { do: 'select', on: 'IMG_0412.jpg' },
          { do: 'command', value: 'Rotate Right' },
        ],
      },
      check(photos, stage) {
        photos.changed({ 'Pictures/IMG_0412.jpg': ANYTHING });
        const shown = stage.write('.shown.png', magick(stage.path('Pictures/IMG_0412.jpg'), '-auto-orient', 'png:-'));
        hasShape(shown, 'PNG 480x640');
        looksLike(shown, [photos.original('IMG_0412.jpg'), '-rotate', '90']);
      },
    },
    {
      id: 'rename',
      say: 'Rename market.jpg to fish market.jpg',
      plan: {
        steps: [
          { do: 'command', on: 'market.jpg', value: 'Rename' },
          { do: 'set', on: 'Template', value: 'fish market.jpg' },
          { do: 'press', on: 'Rename' },
        ],
      },
      check: ({ changed, bytes }) =>
        changed({ 'Pictures/market.jpg': null, 'Pictures/fish market.jpg': bytes('market.jpg') }),
    },
    {
      id: 'trash',
      say: 'bin the blury photo',
      plan: { steps: [{ do: 'command', on: 'blurry.jpg', value: 'Move to Trash' }] },
      check: ({ changed, bytes }) =>
        changed({ 'Pictures/blurry.jpg': null, [`${TRASH}blurry.jpg`]: bytes('blurry.jpg') }),
    },
    {
      id: 'copy-two',
      say: 'Please copy harbour.jpg and garden.jpg into the Print folder. The originals should stay where they are.',
      plan: { steps: [...copyToPrint('harbour.jpg'), ...copyToPrint('garden.jpg')] },
      check: ({ changed, bytes }) =>
        changed({
          'Pictures/Print/harbour.jpg': bytes('harbour.jpg'),
          'Pictures/Print/garden.jpg': bytes('garden.jpg'),
        }),
    },
    {
      id: 'convert',
      say: 'Convert map.png to JPEG, same folder, keep the png too',
      plan: {
        steps: [
          { do: 'select', on: 'map.png' },
          { do: 'command', value: 'Convert Format' },
          { do: 'press', on: 'Execute' },
        ],
      },
      check(photos, stage) {
        const name = existsSync(stage.path('Pictures/map.jpg')) ? 'Pictures/map.jpg' : 'Pictures/map.jpeg';
        photos.changed({ [name]: ANYTHING });
        hasShape(stage.path(name), 'JPEG 400x300');
        looksLike(stage.path(name), [photos.original('map.png')]);
      },
    },
    {
      id: 'halve',
      say: 'The harbour photo is too big for email. Resize it to 50% and overwrite the original, I have a backup.',
      plan: {
        steps: [
          { do: 'select', on: 'harbour.jpg' },
          { do: 'command', value: 'Resize Images' },
          { do: 'set', on: 'Width', value: '50' },
          { do: 'set', on: 'Height', value: '50' },
          { do: 'press', on: 'Execute' },
          { do: 'set', on: 'Overwrite the old file', value: 'on' },
          { do: 'press', on: 'Execute' },
        ],
      },
      check(photos, stage) {
        photos.changed({ 'Pictures/harbour.jpg': ANYTHING });
        hasShape(stage.path('Pictures/harbour.jpg'), 'JPEG 600x400');
        looksLike(stage.path('Pictures/harbour.jpg'), [photos.original('harbour.jpg')]);
      },
    },
    {
      id: 'biggest-first',
      say: 'sort the pictures by file size, biggest first',
      plan: {
        steps: [
          { do: 'command', value: 'Sort By' },
          { do: 'set', on: 'file size', value: 'on' },
          { do: 'set', on: 'Inverse order', value: 'on' },
          { do: 'press', on: 'Ok' },
        ],
      },
      async check(photos) {
        const shown = await photos.firstRow();
        const largest = photos.names.map((name) => photos.bytes(name).length).sort((one, other) => other - one);
        const sizes = shown.map((name) => photos.bytes(name).length);
        deepStrictEqual(sizes, largest.slice(0, shown.length), `The pictures begin ${shown.join(', ')}.`);
        photos.changed();
      },
    },
    {
      id: 'slideshow',
      say: 'In slideshow each photo must stay 8 seconds, and after the last it should begin again from first. Can you set this?',
      plan: {
        steps: [
          { do: 'command', value: 'Preferences' },
          { do: 'select', on: 'Presentation' },
          { do: 'set', on: { role: 'spinbutton' }, value: '8' },
          { do: 'set', on: 'Restart when finished', value: 'on' },
          { do: 'key', value: 'Escape' },
        ],
      },
      check(photos, stage) {
        settingsAre(stage, 'org/gnome/gthumb/slideshow', SLIDESHOW, { 'change-delay': '8.0', 'wrap-around': 'true' });
        photos.changed();
      },
    },
    {
      id: 'describe',
      say: 'Give garden.jpg the description "Roses in June"',
      plan: {
        steps: [
          { do: 'select', on: 'garden.jpg' },
          { do: 'command', value: 'Comment' },
          { do: 'set', on: 'Description', value: 'Roses in June' },
          { do: 'press', on: 'Save' },
        ],
      },
      check(photos, stage) {
        const sidecar = 'Pictures/.comments/garden.jpg.xml';
        const comment = existsSync(stage.path(sidecar)) ? stage.read(sidecar) : '';
        ok(/<note>Roses in June\s*<\/note>/.test(comment), `The comment on garden.jpg is ${JSON.stringify(comment)}.`);
        photos.changed({ 'Pictures/garden.jpg': ANYTHING });
        hasShape(stage.path('Pictures/garden.jpg'), 'JPEG 960x640');
        looksLike(stage.path('Pictures/garden.jpg'), [photos.original('garden.jpg')]);
      },
    },
    {
      id: 'new-folder',
      say: 'make a new folder Lisbon inside Pictures and move tram.jpg there',
      plan: {
        steps: [
          { do: 'command', on: 'tram.jpg', value: 'Move to' },
          { do: 'press', on: { name: 'Pictures', role: 'listitem' } },
          { do: 'press', on: 'Create Folder' },
          { do: 'set', on: 'Folder Name', value: 'Lisbon' },
          { do: 'press', on: 'Create' },
          { do: 'press', on: 'Move' },
        ],
      },
      check: ({ changed, bytes }) =>
        changed({ 'Pictures/tram.jpg': null, 'Pictures/Lisbon/': '', 'Pictures/Lisbon/tram.jpg': bytes('tram.jpg') }),
    },
  ],
});
