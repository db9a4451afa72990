/** Reads picture files with ImageMagick. */
import { ok, strictEqual } from 'node:assert';
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';

export const magick = (...args: string[]) =>
  execFileSync('convert', args, { maxBuffer: 1 << 26, stdio: ['ignore', 'pipe', 'ignore'] });

/** `format` is in ImageMagick's escapes, such as `%Q`. */
export const described = (file: string, format: string) => String(magick(file, '-format', format, 'info:'));

/** `shape` is such as `PNG 600x400`. */
export function hasShape(file: string, shape: string): void {
  ok(existsSync(file), `There is no ${basename(file)}.`);
  const found = described(file, '%m %wx%h');
  strictEqual(found, shape, `${basename(file)} is ${found}, not ${shape}.`);
}

/** Red, green and blue bytes of a small copy on white, in which compression and smoothing no longer show. */
export const thumbnail = (...picture: string[]) =>
  magick(...picture, '+repage', '-background', 'white', '-flatten', '-scale', '60x60!', '-depth', '8', 'rgb:-');

/** Throws unless the file looks like `wanted`, which is a picture and ImageMagick's operations on it. */
export function looksLike(file: string, wanted: string[]): void {
  const [found, expected] = [thumbnail(file), thumbnail(...wanted)];
  const worst = found.reduce((most, value, at) => Math.max(most, Math.abs(value - (expected[at] ?? 0))), 0);
  ok(worst <= 40, `${basename(file)} is not the picture that was asked for: a place is off by ${worst} of 255.`);
}
