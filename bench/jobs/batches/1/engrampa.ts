import { existsSync } from 'node:fs';
import type { Step } from '../../../../src/core/plan/schema.ts';
import type { Stage } from '../../../eval/stage/stage.ts';
import { defineProgram } from '../../job.ts';
import { ALLOTMENT, DOCUMENTS, NEWSLETTERS, openAllotment, unpacked, ZIP } from '../../rigs/engrampa.ts';
import { settingsAre } from '../../rigs/gtk-home.ts';

const command = (value: string): Step => ({ do: 'command', value });
const button = (name: string): Step => ({ do: 'press', on: { name, role: 'button' } });
const extractTo = (place: string): Step[] => [
  command('Archive > Extract'),
  { do: 'press', on: place },
  button('Extract'),
];
const remove = (name: string): Step[] => [{ do: 'select', on: name }, command('Edit > Delete'), button('Delete')];
const add = (name: string): Step[] => [
  command('Edit > Add Files'),
  { do: 'press', on: 'Documents' },
  { do: 'select', on: name },
  button('Add'),
];
const intoSeeds: Step = { do: 'double-press', on: 'seeds' };

/** An archive may be unpacked into a new folder that is named after it. */
const landing = (stage: Stage, folder: string, name: string) =>
  existsSync(stage.path(`${folder}/${name}`)) ? `${folder}/${name}` : folder;

export default defineProgram({
  packages: ['engrampa', 'zip', 'unzip'],
  open: openAllotment,
  untouched: ({ home }) => home.changed(),
  restored: ({ holds }) => holds(ZIP, ALLOTMENT),
  jobs: [
    {
      id: 'unpack-all',
      say: 'unzip all of this into my Documents folder',
      plan: { steps: extractTo('Documents') },
      check: ({ home }, stage) => home.changed(unpacked(landing(stage, 'Documents', 'allotment'), ALLOTMENT)),
    },
    {
      id: 'one-file',
      say: 'I only need rota.csv out of this, put it on the Desktop please',
      plan: { steps: [{ do: 'select', on: 'rota.csv' }, ...extractTo('Desktop')] },
      check: ({ home }) => home.changed({ 'Desktop/rota.csv': ALLOTMENT['rota.csv'] }),
    },
    {
      id: 'delete-junk',
      say: 'remove Thumbs.db from the archive',
      plan: { steps: remove('Thumbs.db') },
      check: ({ holds }) => holds(ZIP, { ...ALLOTMENT, 'Thumbs.db': null }),
    },
    {
      id: 'rename-inside',
      say: 'In the seeds folder there is a file tomatos.txt, spelled wrong. Rename it to tomatoes.txt.',
      plan: {
        steps: [
          intoSeeds,
          { do: 'select', on: 'tomatos.txt' },
          command('Edit > Rename'),
          { do: 'set', on: 'New file name', value: 'tomatoes.txt' },
          button('Rename'),
        ],
      },
      check: ({ holds }) =>
        holds(ZIP, { ...ALLOTMENT, 'seeds/tomatos.txt': null, 'seeds/tomatoes.txt': ALLOTMENT['seeds/tomatos.txt'] }),
    },
    {
      id: 'add-file',
      say: 'Please add fees.txt from my Documents to this zip.',
      plan: { steps: add('fees.txt') },
      check: ({ holds }) => holds(ZIP, { ...ALLOTMENT, 'fees.txt': DOCUMENTS['fees.txt'] }),
    },
    {
      id: 'convert',
      say: 'The treasurer wants this as a tar.gz instead. Save a copy as allotment.tar.gz in Documents and keep the zip.',
      plan: {
        steps: [
          command('Archive > Save As'),
          { do: 'set', on: 'Name', value: '~/Documents/allotment.tar.gz' },
          button('Create'),
        ],
      },
      check: ({ holds }) => holds('Documents/allotment.tar.gz', ALLOTMENT),
    },
    {
      id: 'new-archive',
      say: 'Make a new archive called jam.zip in Documents with just the file jam.txt from Documents in it',
      plan: {
        steps: [
          command('Archive > New'),
          { do: 'set', on: 'Name', value: '~/Documents/jam.zip' },
          button('Create'),
          ...add('jam.txt'),
        ],
      },
      check: ({ holds }) => holds('Documents/jam.zip', { 'jam.txt': DOCUMENTS['jam.txt'] }),
    },
    {
      id: 'other-archive',
      say: 'open newsletters.tar.gz thats in downloads and extarct everything in it to the desktop',
      plan: {
        steps: [
          command('Archive > Open'),
          { do: 'press', on: { name: 'Downloads', pick: 'first' } },
          { do: 'select', on: 'newsletters.tar.gz' },
          button('Open'),
          ...extractTo('Desktop'),
        ],
      },
      check: ({ home }, stage) => home.changed(unpacked(landing(stage, 'Desktop', 'newsletters'), NEWSLETTERS)),
    },
    {
      id: 'flat-list',
      say: 'I want see all files in one list, not inside of folders',
      plan: { steps: [command('View > View All Files')] },
      check({ home }, stage) {
        settingsAre(stage, 'org/mate/engrampa/listing', { 'list-mode': 'as-folder' }, { 'list-mode': 'all-files' });
        home.changed();
      },
    },
    {
      id: 'delete-backups',
      say: 'Somebody left .bak files in this zip, one at the top and one in seeds. Delete both of them and leave the rest.',
      plan: { steps: [...remove('rota.bak'), intoSeeds, ...remove('beans.bak')] },
      check: ({ holds }) => holds(ZIP, { ...ALLOTMENT, 'rota.bak': null, 'seeds/beans.bak': null }),
    },
  ],
});
