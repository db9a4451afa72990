/** The part of `npm test` that checks the macOS helper and its workflow, on any system. */
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { cacheFolder, onPath, outputOf, root, run, SetupError, say } from '../setup/shell.mjs';
import { crate, hasTarget, lookInCargoHome, manifest, oldestRust, rustTarget } from './helper.mjs';
import { atLeast } from './requirements.mjs';

const TARGET = rustTarget('arm64');
const SHIPPED = ['--locked', '--release', '--target', TARGET];
const CONDA_RUST = '1.96';

/**
 * Installs conda-forge packages into the cache, once, and gives their folder of programs.
 * @param {string} name
 * @param {string[]} packages
 * @param {(programs: string) => boolean} works
 */
function fromCondaForge(name, packages, works) {
  const prefix = join(cacheFolder, name);
  const programs = join(prefix, 'bin');
  if (!works(programs) && onPath('micromamba')) {
    say(`Installing ${packages.join(' and ')} from conda-forge…`);
    outputOf('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, '-c', 'conda-forge', ...packages]);
  }
  return works(programs) ? programs : null;
}

/** @param {string} programs A folder, or '' for the path. */
function isWholeRust(programs) {
  const program = (/** @type {string} */ name) => join(programs, name);
  return (
    atLeast(outputOf(program('rustc'), ['--version']), oldestRust) &&
    hasTarget(TARGET, program('rustc')) &&
    ['cargo-clippy', 'rustfmt'].every((tool) => outputOf(program(tool), ['--version']) !== null)
  );
}

/** The folder of a Rust that can check for macOS: '' for the one on the path, and null when there is none. */
function findRust() {
  lookInCargoHome();
  if (isWholeRust('')) return '';
  const name = `rust-${CONDA_RUST}`;
  if (onPath('rustup') && !isWholeRust(join(cacheFolder, name, 'bin'))) {
    say(`Asking rustup for the ${TARGET} target, clippy and rustfmt…`);
    if (outputOf('rustup', ['target', 'add', TARGET]) !== null)
      outputOf('rustup', ['component', 'add', 'clippy', 'rustfmt']);
    if (isWholeRust('')) return '';
  }
  return fromCondaForge(name, [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`], isWholeRust);
}

/**
 * A check that cannot be made is passed over in words, except in CI, where nobody would read them.
 * @param {string} lack
 * @param {string} consequence
 * @param {NodeJS.ProcessEnv} env
 */
export function doWithout(lack, consequence, env = process.env) {
  if (env.CI) throw new SetupError(`${lack}, and CI needs it.`);
  say(`${lack}, so ${consequence}.`);
}

/**
 * No release build can hold the fixture back end, since asking for both does not compile.
 * @param {NodeJS.ProcessEnv} env
 */
function checkFixtureIsRefused(env) {
  const args = ['clippy', '--quiet', '--manifest-path', manifest, ...SHIPPED, '--features', 'fixture'];
  const { status, stderr } = spawnSync('cargo', args, { encoding: 'utf8', env: { ...process.env, ...env } });
  if (status === 0 || !stderr.includes('must stay out of release builds')) {
    throw new SetupError(`A release build with the fixture back end was not refused.\n${stderr}`);
  }
}

function checkCrate() {
  const programs = findRust();
  if (programs === null) {
    const lack = `No Rust ${oldestRust} or later with the ${TARGET} target could be had from rustup or micromamba`;
    return doWithout(lack, 'the macOS helper is not checked and its tests are skipped');
  }
  const env = {
    PATH: [programs, process.env.PATH].filter(Boolean).join(delimiter),
    CARGO_TARGET_DIR: join(crate, 'target'),
  };
  /** @type {(command: string, ...args: string[]) => void} */
  const cargo = (command, ...args) => run('cargo', [command, '--quiet', '--manifest-path', manifest, ...args], env);
  say('Checking the macOS helper…');
  cargo('fmt', '--check');
  cargo('clippy', ...SHIPPED, '--', '-D', 'warnings');
  checkFixtureIsRefused(env);
  cargo('clippy', '--locked', '--features', 'fixture', '--all-targets', '--', '-D', 'warnings');
  cargo('test', '--locked', '--features', 'fixture');
  cargo('build', '--locked', '--features', 'fixture');
}

function checkWorkflow() {
  const installed = (/** @type {string} */ programs) => existsSync(join(programs, 'actionlint'));
  const programs = onPath('actionlint') ? '' : fromCondaForge('actionlint', ['actionlint'], installed);
  if (programs === null) return doWithout('actionlint is not installed', 'the macOS workflow is not checked');
  run(join(programs, 'actionlint'), [join(root, '.github', 'workflows', 'macos.yml')]);
}

/** Lints and tests the helper, builds its fixture back end for the tests that follow, and lints the workflow. */
export async function checkRust() {
  checkCrate();
  checkWorkflow();
}
