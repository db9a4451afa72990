/** Building the real helper, on a Mac. */
import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { onPath, outputOf, root, run } from '../setup/shell.mjs';

export const crate = join(root, 'native', 'macos');
export const manifest = join(crate, 'Cargo.toml');
export const HELPER = 'farthing-helper';
/** `SCScreenshotManager` came with it. */
export const OLDEST_MACOS = 14;
export const oldestRust = readFileSync(manifest, 'utf8').match(/^rust-version = "(.*)"/m)?.[1] ?? '';

/** @param {string} arch As Node and electron-builder name it. */
export function rustTarget(arch) {
  return `${arch === 'arm64' ? 'aarch64' : 'x86_64'}-apple-darwin`;
}

/** A shell that was open when Rust was installed does not have it on its path yet. */
export function lookInCargoHome() {
  const folder = join(process.env.CARGO_HOME || join(homedir(), '.cargo'), 'bin');
  if (!onPath('cargo')) process.env.PATH = `${process.env.PATH}${delimiter}${folder}`;
}

/**
 * Whether this Rust has the standard library of a target.
 * @param {string} target
 * @param {string} [rustc]
 */
export function hasTarget(target, rustc = 'rustc') {
  const folder = outputOf(rustc, ['--print', 'target-libdir', '--target', target]);
  return folder !== null && existsSync(folder.trim());
}

/**
 * Cargo does nothing when nothing has changed, and the copy is then left alone too.
 * @param {string} arch
 * @param {string} destination
 */
export function buildHelper(arch, destination) {
  lookInCargoHome();
  const target = rustTarget(arch);
  if (!hasTarget(target) && onPath('rustup')) run('rustup', ['target', 'add', target]);
  run('cargo', ['build', '--quiet', '--release', '--locked', '--manifest-path', manifest, '--target', target], {
    MACOSX_DEPLOYMENT_TARGET: `${OLDEST_MACOS}.0`,
    CARGO_TARGET_DIR: join(crate, 'target'),
  });
  const built = join(crate, 'target', target, 'release', HELPER);
  if (existsSync(destination) && readFileSync(destination).equals(readFileSync(built))) return;
  mkdirSync(dirname(destination), { recursive: true });
  // macOS kills a signed program whose file was overwritten in place.
  copyFileSync(built, `${destination}.new`);
  renameSync(`${destination}.new`, destination);
}
