/** Everyday goals on the simulated Mac. Each is judged by the app's own state, and starts out unmet. */
import { Finder } from './apps/finder.ts';
import { Safari } from './apps/safari.ts';
import { SystemSettings } from './apps/system-settings.ts';
import { TextEdit } from './apps/text-edit.ts';
import type { SimulatedApp } from './simulator/spec.ts';

export interface Goal {
  goal: string;
  start(): { app: SimulatedApp; met(): boolean };
}

function goal<App extends SimulatedApp>(words: string, make: () => App, met: (app: App) => boolean): Goal {
  return {
    goal: words,
    start() {
      const app = make();
      return { app, met: () => met(app) };
    },
  };
}

const finder = () => new Finder();
const holds = (app: Finder, names: string) => app.folders.Documents.toSorted().join(' ') === names;
const letter = () => new TextEdit('The cat sat. The cat left.');

export const GOALS: Goal[] = [
  goal('Create a new folder called Invoices', finder, (app) =>
    holds(app, 'Invoices Projects draft.txt notes.txt photo.jpg report.pdf'),
  ),
  goal('Rename notes.txt to ideas.txt', finder, (app) =>
    holds(app, 'Projects draft.txt ideas.txt photo.jpg report.pdf'),
  ),
  goal('Move draft.txt to the Trash', finder, (app) => app.trash.join() === 'draft.txt'),
  goal('Open the Projects folder', finder, (app) => app.folder === 'Projects'),
  goal('Show the path bar', finder, (app) => app.pathBar),

  goal(
    'Type "Grüße from the 🏔 Alps"',
    () => new TextEdit(),
    (app) => app.text === 'Grüße from the 🏔 Alps',
  ),
  goal(
    'Save the document as letter.txt',
    letter,
    (app) => app.saved['Documents/letter.txt'] === 'The cat sat. The cat left.',
  ),
  goal('Replace every "cat" with "dog"', letter, (app) => app.text === 'The dog sat. The dog left.'),
  goal('Turn on Wrap to Page', letter, (app) => app.wrapsToPage),
  goal(
    'Create a new document in TextEdit',
    () => Object.assign(new TextEdit(), { open: false }),
    (app) => app.open,
  ),

  goal(
    'Go to bakery.example/hours',
    () => new Safari(),
    (app) => app.url === 'https://bakery.example/hours',
  ),
  goal(
    'Open a new tab',
    () => new Safari(),
    (app) => app.tabs.length === 2,
  ),
  goal(
    'Go back',
    () => new Safari('/hours'),
    (app) => app.url === 'https://bakery.example/',
  ),
  goal(
    'Enter the name Ada Lovelace and the email ada@bakery.example',
    () => new Safari('/order'),
    ({ form }) => form.name === 'Ada Lovelace' && form.email === 'ada@bakery.example',
  ),
  goal(
    'Choose Rye as the loaf and tick Sliced',
    () => new Safari('/order'),
    ({ form }) => form.loaf === 'Rye' && form.sliced,
  ),

  goal(
    'Turn off Bluetooth',
    () => new SystemSettings(),
    ({ values }) => !values.bluetooth && values.wifi,
  ),
  goal(
    'Switch the appearance to Dark',
    () => new SystemSettings(),
    ({ values }) => values.appearance === 'Dark',
  ),
  goal(
    'Set the output volume to 80%',
    () => new SystemSettings('Sound'),
    ({ values }) => Math.abs(values.volume - 0.8) < 0.01,
  ),
  goal(
    'Automatically hide the Dock',
    () => new SystemSettings('Desktop & Dock'),
    ({ values }) => values.hideDock && values.recents,
  ),
  goal(
    'Minimize windows using the Scale Effect',
    () => new SystemSettings('Desktop & Dock'),
    ({ values }) => values.effect === 'Scale Effect',
  ),
];
