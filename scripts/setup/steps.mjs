import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setUpMac } from '../mac/start.mjs';
import { installElectron } from './electron.mjs';
import { root, run, SetupError, say } from './shell.mjs';
import { FOR_A_PRIVATE_DESKTOP, installSystemPackages, TO_RUN, TO_TEST } from './system-packages.mjs';

const BUILD_INPUTS = ['src', 'native/linux', 'resources'];
const BUILD_FILES = [
  'native/protocol.ts',
  'native/attributes.ts',
  'native/hotkey-protocol.ts',
  'native/frames.ts',
  'native/geometry.ts',
  'package-lock.json',
  'vite.node.config.ts',
  'electron.vite.config.ts',
];

export const hasDisplay = process.platform === 'darwin' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/**
 * Does `work` unless the stamp shows that it was done for this same `state`.
 * @param {string} stamp
 * @param {string} state
 * @param {() => void} work
 */
function once(stamp, state, work) {
  const file = join(root, stamp);
  const digest = createHash('sha256').update(state).digest('hex');
  if (existsSync(file) && readFileSync(file, 'utf8') === digest) return;
  work();
  writeFileSync(file, digest);
}

function checkSystem() {
  if (process.platform !== 'linux' && process.platform !== 'darwin') {
    throw new SetupError('Farthing runs on macOS and Linux only.');
  }
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19)) {
    throw new SetupError(`Node ${process.versions.node} is too old: install 20.19 or later from https://nodejs.org.`);
  }
}

function installPackages() {
  const lock = join(root, 'package-lock.json');
  const installed = join(root, 'node_modules', '.package-lock.json');
  // npm writes its own list last, so a newer list means that the packages match the lock file.
  if (existsSync(installed) && statSync(installed).mtimeMs >= statSync(lock).mtimeMs) return;
  say('Installing packages…');
  run('npm', ['ci', '--include=dev', '--no-audit', '--no-fund', '--loglevel=error']);
}

function build() {
  const files = BUILD_INPUTS.flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
  );
  const state = [...files, ...BUILD_FILES].map((file) => `${file} ${statSync(join(root, file)).mtimeMs}`).join('\n');
  once('out/node/.built', state, () => {
    say('Building…');
    run('npm', ['run', '--silent', 'build']);
  });
}

/** Farthing works on words alone without the model, so a failure here only gets its sentence. */
function downloadModel() {
  spawnSync(process.execPath, [join(root, 'bin', 'farthing.js'), 'download', '--quiet'], { stdio: 'inherit' });
}

/**
 * Sets up what is missing, and says nothing of what is not.
 * @param {{ tests?: boolean, desktop?: boolean }} needs
 */
export async function setUp({ tests = false, desktop = tests || !hasDisplay } = {}) {
  checkSystem();
  if (process.platform === 'linux') {
    await installSystemPackages({ ...TO_RUN, ...(desktop && FOR_A_PRIVATE_DESKTOP), ...(tests && TO_TEST) });
  }
  if (process.platform === 'darwin') await setUpMac();
  installPackages();
  installElectron();
  build();
  downloadModel();
}
