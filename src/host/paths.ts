import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import envPaths from 'env-paths';

/** Source, bundles and the packaged app all sit somewhere under the folder that holds `package.json`. */
function findPackageRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'package.json'))) {
    if (folder === dirname(folder)) throw new Error('Farthing cannot find its own package.json.');
    folder = dirname(folder);
  }
  return folder;
}

export const packageRoot = findPackageRoot();

export function packageVersion(): string {
  return String(JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8')).version);
}

/** An entry of `vite.node.config.ts`, as built. */
export function builtEntry(name: string): string {
  return join(packageRoot, 'out', 'node', `${name}.js`);
}

export function resourcePath(...parts: string[]): string {
  return join(packageRoot, 'resources', ...parts);
}

/** Settings, routines and runs. */
export function homeFolder(env: NodeJS.ProcessEnv = process.env): string {
  return resolve(env.FARTHING_HOME || envPaths('farthing', { suffix: '' }).data);
}

export function modelsFolder(env: NodeJS.ProcessEnv = process.env): string {
  return resolve(env.FARTHING_MODELS || join(envPaths('farthing', { suffix: '' }).cache, 'models'));
}
