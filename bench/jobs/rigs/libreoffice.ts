/** LibreOffice on one document in ~/Documents, with a profile that is past its first start. */
import { ok, strictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { tool, until, windowTitled } from '../../../e2e/harness/desktop.ts';
import type { Step } from '../../../src/core/plan/schema.ts';
import type { Stage } from '../../eval/stage/stage.ts';
import { kept } from '../install.ts';

export interface Seed {
  /** Such as `letter.odt`. */
  name: string;
  /** Its content, as flat OpenDocument. */
  flat: string;
}

export const SAVE: Step = { do: 'command', value: 'File > Save' };

/** Keys apart by spaces, text to type in a list, or the title of a window to wait for. */
type Stroke = string | [string] | RegExp;

/** Runs a menu's command through Search Commands. */
export const bySearch = (command: string): Stroke[] => ['shift+Escape', [command], 'Return'];

export const savingAs = (name: string): Stroke[] => [
  'ctrl+shift+s',
  /^Save$/,
  'ctrl+a',
  [`${name}\n`],
  /^Confirm File Format$/,
  'Return',
];

const setting = (path: string, name: string, value: string) =>
  `<item oor:path="/org.openoffice.${path}"><prop oor:name="${name}" oor:op="fuse"><value>${value}</value></prop></item>`;

/** No tip of the day and no release notes. */
const SETTINGS = `<?xml version="1.0"?><oor:items xmlns:oor="http://openoffice.org/2001/registry">
${setting('Office.Common/Misc', 'ShowTipOfTheDay', 'false')}
${setting('Office.Common/Misc', 'FirstRun', 'false')}
${setting('Setup/Product', 'ooSetupLastVersion', '99.0')}</oor:items>`;

/** Named after the content, so that a changed seed is made again. */
const folderOf = ({ flat }: Seed) => kept(`libreoffice-${createHash('sha256').update(flat).digest('hex').slice(0, 8)}`);

/** Makes the document, and a profile in passing. */
export function makeDocument(seed: Seed): void {
  const folder = folderOf(seed);
  if (existsSync(join(folder, seed.name))) return;
  const [profile, flat] = [join(folder, 'profile'), join(folder, seed.name.replace('.', '.f'))];
  mkdirSync(join(profile, 'user'), { recursive: true });
  writeFileSync(join(profile, 'user', 'registrymodifications.xcu'), SETTINGS);
  writeFileSync(flat, seed.flat);
  const convert = ['--headless', '--convert-to', extname(seed.name).slice(1), '--outdir', folder, flat];
  execFileSync('soffice', [`-env:UserInstallation=${pathToFileURL(profile)}`, ...convert], { stdio: 'ignore' });
  ok(existsSync(join(folder, seed.name)), `LibreOffice did not make ${seed.name}.`);
}

export function same(what: string, found: unknown, expected: unknown): void {
  const [has, wanted] = [JSON.stringify(found), JSON.stringify(expected)];
  strictEqual(has, wanted, `${what}: ${has}, not ${wanted}.`);
}

/** The words of each page. */
export const pagesOf = (pdf: string): string[] =>
  execFileSync('pdftotext', ['-layout', pdf, '-'], { encoding: 'utf8' })
    .split('\f')
    .slice(0, -1)
    .map((page) => (page.match(/[!-~]+/g) ?? []).join(' '));

export async function openDocument(stage: Stage, seed: Seed) {
  const original = join(folderOf(seed), seed.name);
  const file = stage.write(`Documents/${seed.name}`, readFileSync(original));
  cpSync(join(folderOf(seed), 'profile'), stage.path('.config/libreoffice/4'), {
    recursive: true,
    preserveTimestamps: true,
  });
  const command = ['env', 'SAL_USE_VCLPLUGIN=gtk3', 'soffice', '--norestore', '--nologo', file];
  const { window } = await stage.program(command, new RegExp(`^${seed.name} - LibreOffice`));
  // It opens at 800 by 600, which leaves a slide the size of a stamp.
  await tool(stage.desktop, 'wmctrl', '-ir', String(window), '-b', 'add,maximized_vert,maximized_horz');
  const xdotool = (...args: string[]) => tool(stage.desktop, 'xdotool', ...args);
  /** Saves whatever is unsaved, since nothing else shows it from outside. */
  const save = async () => {
    const windows = await stage.windows();
    const own = windows.find(({ id }) => id === window)?.pid;
    for (const { id } of windows.filter(({ id, pid }) => pid === own && id !== window)) {
      await tool(stage.desktop, 'wmctrl', '-ic', String(id));
    }
    const writtenAt = () => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    const before = writtenAt();
    await until('the document to be saved', async () => {
      await xdotool('windowactivate', '--sync', String(window));
      await xdotool('key', 'ctrl+s');
      await sleep(1500);
      return writtenAt() > before;
    });
  };
  return {
    file,
    save,
    /** Throws unless the document is as it was and this is the only new file beside it. Gives that file's path. */
    copied(name: string): string {
      const found = readdirSync(stage.path('Documents')).filter((entry) => !entry.startsWith('.'));
      same('Documents holds', found.sort(), [seed.name, name].sort());
      ok(readFileSync(file).equals(readFileSync(original)), `${seed.name} was written over.`);
      return stage.path(`Documents/${name}`);
    },
    /** Works by keyboard, with no product. */
    async keys(...strokes: Stroke[]) {
      for (const stroke of strokes) {
        // Nothing tells from outside when the program is ready for the next.
        await sleep(1500);
        if (stroke instanceof RegExp) await windowTitled(stage.desktop, stroke);
        else if (typeof stroke === 'string') await xdotool('key', '--delay', '150', ...stroke.split(' '));
        else await xdotool('type', '--delay', '40', stroke[0]);
      }
      await sleep(2500);
    },
  };
}

export type Office = Awaited<ReturnType<typeof openDocument>>;
