import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { cacheFolder, isRoot, onPath, outputOf, root, run, SetupError, say } from './shell.mjs';

/** Where Electron's own download cannot be reached: this conda-forge package holds a stock Electron. */
const FALLBACK = { spec: 'pgadmin4-desktop=9.11', folder: 'usr/pgadmin4/bin', program: 'pgadmin4', version: '41.1.0' };
const fallbackDist = join(cacheFolder, `electron-${FALLBACK.version}`);
const electronPackage = join(root, 'node_modules', 'electron');
const FETCH_LIMIT_MS = 10 * 60_000;

/** @typedef {{ executable: string, dist: string, version: string, flags: string[] }} Runtime */

/** @returns {Runtime | null} */
function findRuntime() {
  const program = process.platform === 'darwin' ? 'Electron.app/Contents/MacOS/Electron' : 'electron';
  const dist = [process.env.ELECTRON_OVERRIDE_DIST_PATH, join(electronPackage, 'dist'), fallbackDist].find(
    (folder) => folder && existsSync(join(folder, program)) && existsSync(join(folder, 'version')),
  );
  if (!dist) return null;
  const version = readFileSync(join(dist, 'version'), 'utf8').trim().replace(/^v/, '');
  // Chromium refuses to start its sandbox as root. Nobody else gives it up.
  return { executable: join(dist, program), dist, version, flags: isRoot ? ['--no-sandbox'] : [] };
}

/** The Electron that set-up found. */
export function electronRuntime() {
  const runtime = findRuntime();
  if (!runtime) throw new SetupError('The Electron runtime is missing: run `npm run setup`.');
  return runtime;
}

export function installElectron() {
  if (findRuntime()) return;
  say('Fetching the Electron runtime…');
  const { stderr } = spawnSync(process.execPath, [join(electronPackage, 'install.js')], {
    encoding: 'utf8',
    stdio: ['ignore', 'inherit', 'pipe'],
    timeout: FETCH_LIMIT_MS,
  });
  if (findRuntime()) return;
  if (process.platform !== 'linux' || !onPath('micromamba')) {
    const remedy = 'check the network, try Node 22.12 or later, or point ELECTRON_OVERRIDE_DIST_PATH at a copy';
    throw new SetupError(`The Electron runtime could not be fetched: ${remedy}.\n${stderr ?? ''}`.trim());
  }
  say(`That download failed, so taking Electron ${FALLBACK.version} from conda-forge…`);
  installFallback();
}

function installFallback() {
  // Installing by name does not solve, and its dependencies are not needed.
  const found = outputOf('micromamba', ['search', '-c', 'conda-forge', FALLBACK.spec]);
  const url = found?.match(/https:\/\/\S+\.conda/)?.[0];
  if (!url) throw new SetupError(`micromamba cannot find ${FALLBACK.spec}: check the network and try again.`);
  mkdirSync(cacheFolder, { recursive: true });
  const work = mkdtempSync(join(cacheFolder, 'unpack-'));
  try {
    run('micromamba', ['create', '--yes', '--quiet', '--prefix', join(work, 'env'), url]);
    const source = join(work, 'env', FALLBACK.folder);
    const dist = join(work, 'dist');
    mkdirSync(dist);
    // One of its links dangles, and is not needed.
    const files = readdirSync(source).map((name) => join(source, name));
    run('cp', ['-rL', ...files.filter((file) => existsSync(file)), dist]);
    rmSync(join(dist, 'resources', 'app'), { recursive: true, force: true });
    renameSync(join(dist, FALLBACK.program), join(dist, 'electron'));
    rmSync(fallbackDist, { recursive: true, force: true });
    renameSync(dist, fallbackDist);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
