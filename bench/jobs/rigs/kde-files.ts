/** What KDE's programs keep in the home. */
import { ok } from 'node:assert';
import { existsSync } from 'node:fs';
import type { Stage } from '../../eval/stage/stage.ts';

const textOf = (stage: Stage, name: string) => (existsSync(stage.path(name)) ? stage.read(name) : '');

/** A key of a file in `.config`. One that is at its default is often not written. */
export function kdeSetting(stage: Stage, file: string, group: string, key: string): string | undefined {
  const groups = textOf(stage, `.config/${file}`).split(/^(?=\[)/m);
  const lines = groups.find((text) => text.startsWith(`[${group}]\n`))?.split('\n');
  return lines?.find((line) => line.startsWith(`${key}=`))?.slice(key.length + 1);
}

export function hasKdeSetting(stage: Stage, file: string, group: string, key: string, expected: string): void {
  const found = kdeSetting(stage, file, group, key);
  ok(found === expected, `${file} has ${key}=${found ?? ''} under [${group}], not ${expected}.`);
}

/** The addresses in an XBEL file. */
export function bookmarksIn(stage: Stage, name: string): string[] {
  return [...textOf(stage, name).matchAll(/<bookmark [^>]*href="([^"]*)"/g)].map(([, address = '']) => address);
}
