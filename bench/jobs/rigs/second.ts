/** The second programs of jobs that cross. Each is opened, and left behind the window that was in front. */
import { ok } from 'node:assert';
import { existsSync, mkdirSync } from 'node:fs';
import { basename } from 'node:path';
import { type Opened, tool, until } from '../../../e2e/harness/desktop.ts';
import type { Stage } from '../../eval/stage/stage.ts';

/** Where GLib keeps settings on a stage. */
export const KEYFILE = '.config/glib-2.0/settings/keyfile';
/** Goes before the command of a GTK 4 program, which would otherwise draw with OpenGL in software. */
export const GTK4 = ['env', 'GSK_RENDERER=cairo'];

const READ_TEXT_VIEW = `
import pyatspi, sys
app = next(app for app in pyatspi.Registry.getDesktop(0) if app and sys.argv[1] in app.name.lower())
display = pyatspi.findDescendant(app, lambda one: one.getState().contains(pyatspi.STATE_MULTI_LINE))
text = display.queryText()
print(text.getText(0, text.characterCount))
`;

/** Adds a group to the settings, and keeps those of other programs. */
export function addSettings(stage: Stage, group: string, ...lines: string[]): void {
  const before = existsSync(stage.path(KEYFILE)) ? stage.read(KEYFILE) : '';
  stage.write(KEYFILE, `${before}\n[${group}]\n${lines.join('\n')}\n`);
}

/** Runs `open`, then gives the front back to the window that had it. */
export async function behind<T>(stage: Stage, open: () => Promise<T>): Promise<T> {
  const active = () => tool(stage.desktop, 'xdotool', 'getactivewindow').catch(() => '');
  const first = await until('a window to be in front', active);
  const opened = await open();
  await until('the first window to come back to the front', async () => {
    await tool(stage.desktop, 'wmctrl', '-ia', first);
    return (await active()) === first;
  });
  return opened;
}

/** Mousepad on a file, named from the home, that is written with this text. With no name, on an empty document. */
export function mousepadBehind(stage: Stage, name?: string, text = ''): Promise<Opened> {
  const files = name === undefined ? [] : [stage.write(name, text)];
  return behind(stage, () => stage.program(['mousepad', ...files], / - Mousepad$/));
}

/** Thunar on a folder, named from the home. It needs the package `thunar`. */
export function thunarBehind(stage: Stage, folder: string): Promise<Opened> {
  mkdirSync(stage.path(folder), { recursive: true });
  const title = new RegExp(`^${basename(folder)}( - Thunar)?$`);
  return behind(stage, () => stage.program(['thunar', stage.path(folder)], title));
}

/** GNOME Calculator, in front. It needs the package `gnome-calculator`. */
export function openCalculator(stage: Stage): Promise<Opened> {
  // Otherwise it downloads exchange rates.
  addSettings(stage, 'org/gnome/calculator', 'refresh-interval=0');
  return stage.program([...GTK4, 'gnome-calculator'], /^Calculator$/);
}

/** GNOME Calculator, empty, or showing the result of a sum such as `100+37.75`. */
export function calculatorBehind(stage: Stage, sum?: string): Promise<Opened> {
  return behind(stage, async () => {
    const opened = await openCalculator(stage);
    if (sum !== undefined) {
      await tool(stage.desktop, 'xdotool', 'type', `${sum}=`);
      await until('the calculator to show a result', async () => /^−?[\d.]+$/.test(await calculatorDisplay(stage)));
    }
    return opened;
  });
}

/** The text of a program's first text view. Copying it instead would spoil a check of the clipboard. */
export function textViewOf(stage: Stage, program: string): Promise<string> {
  return tool(stage.desktop, '/usr/bin/python3', '-c', READ_TEXT_VIEW, program);
}

export const calculatorDisplay = (stage: Stage) => textViewOf(stage, 'calculator');

/** Throws unless GNOME Calculator's display is exactly this. */
export async function calculatorShows(stage: Stage, expected: string): Promise<void> {
  const shown = await calculatorDisplay(stage);
  ok(shown === expected, `The calculator shows '${shown}', not '${expected}'.`);
}
