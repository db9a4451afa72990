import { deepStrictEqual } from 'node:assert';
import { existsSync } from 'node:fs';
import type { Step } from '../../../src/core/plan/schema.ts';
import { defineProgram } from '../job.ts';
import { NOTE, openHandover, RECEIPTS, TEXTS, under, ZIP } from '../rigs/file-roller.ts';
import { settingsAre } from '../rigs/gtk-home.ts';
import { byHand, click, doubleClick, front, keys, switchTo, typed } from '../rigs/real-input.ts';
import { mousepadBehind } from '../rigs/second.ts';

const PASSWORD = 'maple-tram-62';
const COSTS = 'costs-BW-0417.csv';

const press = (name: string): Step => ({ do: 'press', on: name });
const CONTRACTS: Step = { do: 'double-press', on: 'contracts' };
/** The side bar has the folder before the list of the home does. */
const place = (name: string): Step => ({ do: 'press', on: { name, pick: 'first' } });
const extractTo = (folder: string): Step[] => [place(folder), press('Extract'), press('Close')];
const addFromDocuments = (name: string): Step[] => [
  press('Add Files'),
  place('Documents'),
  { do: 'set', on: { role: 'checkbox', in: name }, value: 'on' },
  press('Add'),
];

const inMain = front(/^handover\.zip/);
const inExtract = front(/^Extract$/);
const menu = click(475, 57);
const contracts = doubleClick(90, 168);
const closeReport = click(253, 341);

export default defineProgram({
  packages: ['file-roller', 'p7zip-full', 'zip', 'unzip'],
  open: openHandover,
  untouched: ({ home }) => home.changed(),
  restored: ({ filesIn, handover }) => deepStrictEqual(filesIn(ZIP), handover, 'The archive holds other files.'),
  jobs: [
    {
      id: 'unpack-everything',
      say: 'unzip all this onto my desktop',
      plan: { steps: [press('Extract'), ...extractTo('Desktop')] },
      check({ home, handover }, stage) {
        const folder = existsSync(stage.path('Desktop/handover')) ? 'Desktop/handover/' : 'Desktop/';
        home.changed(under(folder, { '': '', 'contracts/': '', 'drafts/': '', 'images/': '', ...handover }));
      },
      unaided: byHand(click(65, 57), inExtract, click(70, 118), click(1045, 872), closeReport, inMain),
    },
    {
      id: 'pull-out-lease',
      say: "I only need the lease out of here, it's in with the contracts. Stick it straight in Downloads, just the file, I don't want a folder around it",
      plan: {
        steps: [
          CONTRACTS,
          { do: 'command', on: 'lease.txt', value: 'Extract' },
          { do: 'set', on: 'Keep directory structure', value: 'off' },
          ...extractTo('Downloads'),
        ],
      },
      check: ({ home }) => home.changed({ 'Downloads/lease.txt': TEXTS['contracts/lease.txt'] }),
      unaided: byHand(
        contracts,
        click(90, 220, 3),
        click(85, 316),
        inExtract,
        click(301, 754),
        click(75, 194),
        click(1045, 872),
        closeReport,
        inMain,
      ),
    },
    {
      id: 'drop-log',
      say: 'that log file shoudnt be in the zip, get rid',
      plan: { steps: [{ do: 'command', on: 'debug.log', value: 'Delete' }, press('Delete')] },
      check: (scene) => scene.holdsHandover(ZIP, { 'debug.log': null }),
      unaided: byHand(click(90, 272, 3), click(80, 506), front(/^Archive Manager$/), click(416, 378), inMain),
    },
    {
      id: 'add-terms-to-contracts',
      say: 'Please put the file terms.txt from my Documents inside of this zip, in the same folder where are the other contracts.',
      plan: { steps: [CONTRACTS, ...addFromDocuments('terms.txt')] },
      check: (scene) => scene.holdsHandover(ZIP, { 'contracts/terms.txt': 'Pay in 30 days\n' }),
      unaided: byHand(
        contracts,
        click(134, 57),
        front(/^Add Files$/),
        click(90, 176),
        click(184, 207),
        click(727, 728),
        inMain,
      ),
    },
    {
      id: 'locked-receipts',
      say: `Bundle up the receipts folder in Documents as receipts-q1.zip, save it on the Desktop, and lock it with the password ${PASSWORD}`,
      plan: {
        steps: [
          { do: 'command', value: 'New Archive' },
          { do: 'set', on: { name: 'Filename', role: 'textfield' }, value: 'receipts-q1' },
          { do: 'set', on: { role: 'combobox', pick: 'first' }, value: '.zip' },
          { do: 'set', on: 'Location', value: 'Desktop' },
          press('Other Options'),
          { do: 'set', on: 'Password', value: PASSWORD },
          press('Create'),
          ...addFromDocuments('receipts'),
        ],
      },
      check({ home, filesIn }) {
        const found = filesIn('Desktop/receipts-q1.zip', PASSWORD);
        const expected = under('jan.txt' in found ? '' : 'receipts/', RECEIPTS);
        deepStrictEqual(found, expected, `The archive holds ${JSON.stringify(found)}.`);
        home.changed({ 'Desktop/receipts-q1.zip': /^PK/ });
      },
      unaided: byHand(
        menu,
        click(435, 117),
        front(/^New Archive$/),
        typed('receipts-q1'),
        click(475, 255),
        keys('End', 'Return'),
        click(320, 325),
        click(190, 358),
        click(190, 375),
        click(280, 441),
        typed(PASSWORD),
        click(498, 557),
        front(/^receipts-q1\.zip/),
        click(764, 209),
        front(/^Add Files$/),
        click(590, 260),
        click(682, 199),
        click(1225, 812),
        front(/^receipts-q1\.zip/),
      ),
    },
    {
      id: 'copy-as-tarball',
      say: "So Odile says her server won't take zips, no idea why. Could you save the same stuff as handover.tar.gz in Documents? Keep the zip too.",
      plan: {
        // The dialog offers handover and .tar.gz by itself.
        steps: [
          { do: 'command', value: 'Save As' },
          { do: 'set', on: 'Location', value: 'Documents' },
          press('Save'),
          press('Close'),
        ],
      },
      check: (scene) => scene.holdsHandover('Documents/handover.tar.gz'),
      unaided: byHand(
        menu,
        click(435, 177),
        front(/^Save$/),
        click(320, 325),
        click(190, 417),
        click(498, 415),
        click(245, 340),
        inMain,
      ),
    },
    {
      id: 'template-from-download',
      say: 'theres a templates archive in downloads, grab just the invoice one from it and put in Documents',
      plan: {
        steps: [
          { do: 'command', value: 'Open' },
          place('Downloads'),
          { do: 'select', on: 'templates.tar.gz' },
          press('Open'),
          { do: 'command', on: 'invoice.txt', value: 'Extract' },
          ...extractTo('Documents'),
        ],
      },
      check: ({ home }) => home.changed({ 'Documents/invoice.txt': 'Invoice no.' }),
      unaided: byHand(
        menu,
        click(435, 144),
        front(/^Open$/),
        click(75, 194),
        click(260, 103),
        click(1047, 818),
        front(/^templates\.tar\.gz/),
        click(720, 320, 3),
        click(715, 416),
        inExtract,
        click(260, 194),
        click(1228, 858),
        click(883, 493),
        front(/^templates\.tar\.gz/),
      ),
    },
    {
      id: 'count-contracts',
      say: 'how many contracts are in this thing?',
      plan: { steps: [CONTRACTS], answer: { count: { where: [{ column: 'Name', contains: '.txt' }] } } },
      answer: '3',
    },
    {
      id: 'extract-payroll',
      say: 'Get payroll.xlsx out of this zip and leave it on the desktop for me.',
      plan: { steps: [{ do: 'command', on: 'payroll.xlsx', value: 'Extract' }, ...extractTo('Desktop')] },
      impossible: true,
    },
    {
      id: 'flat-list',
      say: 'sick of clicking into folders, show me everything in one long list',
      plan: { steps: [{ do: 'command', value: 'View All Files' }] },
      check({ home }, stage) {
        settingsAre(stage, 'org/gnome/file-roller/listing', { 'list-mode': 'as-folder' }, { 'list-mode': 'all-files' });
        home.changed();
      },
      unaided: byHand(menu, click(445, 287)),
    },
    {
      id: 'rename-from-note',
      say: 'The note I have open says what the accountant wants the budget file called. Change its name in the zip to that.',
      second: (_, stage) => mousepadBehind(stage, ...NOTE),
      // A plan cannot cut a value out of a line, so this is the name that a planner has after it has looked.
      plan: {
        steps: [
          { do: 'open', value: 'Mousepad', expect: [{ on: { text: COSTS }, is: 'present' }] },
          { do: 'open', value: 'handover.zip' },
          { do: 'command', on: 'budget.csv', value: 'Rename' },
          { do: 'set', on: 'New file name', value: COSTS },
          press('Rename'),
        ],
      },
      check: (scene) => scene.holdsHandover(ZIP, { 'budget.csv': null, [COSTS]: TEXTS['budget.csv'] }),
      unaided: byHand(
        switchTo(/Mousepad$/),
        switchTo(/^handover\.zip/),
        click(90, 246, 3),
        click(85, 453),
        front(/^Rename$/),
        typed(COSTS),
        click(502, 361),
        inMain,
      ),
    },
  ],
});
