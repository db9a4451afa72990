/** The real programs that goals run in, each with a way to check it from outside. */
import { deepStrictEqual, match, ok, strictEqual } from 'node:assert';
import { chmodSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { tool } from '../../../e2e/harness/desktop.ts';
import type { Stage } from './stage.ts';

/** galculator. Its display is read by its own Copy command. */
export async function calculator(stage: Stage) {
  const { window } = await stage.program(['galculator'], /^galculator/);
  return {
    async shows(result: number) {
      await tool(stage.desktop, 'xdotool', 'windowactivate', '--sync', String(window), 'key', 'ctrl+c');
      const shown = await tool(stage.desktop, 'xclip', '-o', '-selection', 'clipboard');
      strictEqual(Number(shown), result, `The calculator shows ${shown}, not ${result}.`);
    },
  };
}

/** Throws unless the file's text is this, but for white space at its ends. */
export function fileHolds(stage: Stage, name: string, expected: string | RegExp): void {
  const text = stage.read(name).trim();
  const problem = `${name} holds ${JSON.stringify(text)}, not ${expected}.`;
  if (expected instanceof RegExp) match(text, expected, problem);
  else strictEqual(text, expected.trim(), problem);
}

/** mousepad, on a file with this text. */
export async function editor(stage: Stage, name: string, text: string) {
  const settings = '.config/glib-2.0/settings/keyfile';
  // Otherwise a mousepad that was killed offers to restore its session.
  stage.write(settings, "[org/xfce/mousepad/preferences/file]\nsession-restore='never'\n");
  await stage.program(['mousepad', '--disable-server', stage.write(name, text)], /Mousepad$/);
  return {
    saved: (expected: string | RegExp) => fileHolds(stage, name, expected),
    hasSetting: (line: string) => ok(stage.read(settings).includes(line), `mousepad's settings lack ${line}.`),
  };
}

/** pcmanfm, on a folder with these entries. A name that ends in `/` is a folder. */
export async function fileManager(stage: Stage, entries: string[], folder = 'Documents') {
  const root = stage.path(folder);
  mkdirSync(root, { recursive: true });
  for (const entry of entries) {
    if (entry.endsWith('/')) mkdirSync(join(root, entry), { recursive: true });
    else stage.write(join(folder, entry), `This is ${basename(entry)}.\n`);
  }
  await stage.program(['pcmanfm', root], new RegExp(`^${folder}$`));
  return {
    holds(expected: string[]) {
      const found = readdirSync(root, { recursive: true, encoding: 'utf8' })
        .map((entry) => (statSync(join(root, entry)).isDirectory() ? `${entry}/` : entry))
        .sort();
      deepStrictEqual(found, expected.toSorted(), `${folder} holds ${found.join(', ')}, not ${expected.join(', ')}.`);
    },
  };
}

/** zenity, with these arguments. */
export async function dialog(stage: Stage, title: string, ...args: string[]) {
  const command = ['zenity', `--title=${title}`, ...args];
  const { child } = await stage.program(command, new RegExp(`^${title}$`), ['ignore', 'pipe', 'ignore']);
  let output = '';
  child.stdout?.on('data', (chunk) => {
    output += chunk;
  });
  return {
    /** Exit code 0 is OK or Yes, and 1 is Cancel or No. */
    ended(printed: string, code = 0) {
      const found = [output.trim(), child.exitCode];
      deepStrictEqual(found, [printed, code], `zenity gave ${JSON.stringify(found)}, not ["${printed}",${code}].`);
    },
    stillOpen: () => strictEqual(child.exitCode, null, `zenity was answered with '${output.trim()}'.`),
  };
}

/** xterm, showing this text above a shell's prompt. */
export async function terminal(stage: Stage, text = ''): Promise<void> {
  const shell = ['sh', '-c', 'printf %s "$1"; PS1="$ " exec sh', 'sh', text];
  await stage.program(
    ['xterm', '-T', 'Terminal', '-fa', 'DejaVu Sans Mono', '-fs', '12', '-e', ...shell],
    /^Terminal$/,
  );
}

/** Ten minutes of silence as a WAV file: 8-bit mono, at a low rate to keep it small. */
export function silence(): Buffer {
  const rate = 4000;
  const file = Buffer.alloc(44 + rate * 600, 128);
  file.write('RIFF....WAVEfmt ', 0);
  file.writeUInt32LE(file.length - 8, 4);
  for (const [at, value] of [16, 0x1_0001, rate, rate, 0x8_0001].entries()) file.writeUInt32LE(value, 16 + at * 4);
  file.write('data', 36);
  file.writeUInt32LE(file.length - 44, 40);
  return file;
}

/**
 * VLC, playing the first of these tracks. It does not run as root, so there it is started as `nobody`, whom the
 * desktop's buses do not admit: it is then a program with no tree.
 */
export async function player(stage: Stage, tracks: string[]) {
  const files = tracks.map((track) => stage.write(`Music/${track}.wav`, silence()));
  const home = stage.path('player');
  mkdirSync(home);
  chmodSync(home, 0o777);
  chmodSync(stage.desktop.folder, 0o711);
  const user = process.getuid?.() === 0 ? ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'] : [];
  const quiet = ['--no-qt-privacy-ask', '--no-metadata-network-access', '--aout=dummy'];
  await stage.program([...user, 'env', `HOME=${home}`, 'vlc', ...quiet, ...files], /\.wav - VLC media player$/);
  return {
    /** Null when playback has stopped. */
    async plays(track: string | null) {
      const title = (await stage.windows()).find((window) => window.title.endsWith('VLC media player'))?.title;
      const expected = `${track === null ? '' : `${track}.wav - `}VLC media player`;
      strictEqual(title, expected, `VLC is titled '${title}', not '${expected}'.`);
    },
  };
}
