/** The text that `osascript` runs. It is made from the recipe alone: values reach it only through `argv`. */
import type { Param } from './recipe.ts';
import type { Args } from './template.ts';

/** Each reads one item of `argv`, which is empty for a value that was left out. */
function reader(variable: string, item: string, { type }: Param): string[] {
  const set = (expression: string) => `set ${variable} to ${expression}`;
  if (type === 'file' || type === 'folder' || type === 'path') return [set(`(POSIX file (${item})) as alias`)];
  if (type === 'number') return [set(`(${item}) as integer`)];
  if (type !== 'date') return [set(item)];
  // `date "…"` would be read in the user's own date format.
  const part = (from: number, to: number) => `((text ${from} thru ${to} of (${item})) as integer)`;
  return [
    set('current date'),
    `set day of ${variable} to 1`,
    `set year of ${variable} to ${part(1, 4)}`,
    `set month of ${variable} to ${part(6, 7)}`,
    `set day of ${variable} to ${part(9, 10)}`,
    `set time of ${variable} to ${part(12, 13)} * hours + ${part(15, 16)} * minutes`,
  ];
}

export function variableOf(name: string): string {
  return `the${name.charAt(0).toUpperCase()}${name.slice(1)}`;
}

/** `theTarget` is a file that does not exist yet. A value that was left out is `missing value`. */
export function appleScriptOf(lines: string[], bundle: string | undefined, params: Record<string, Param>): string {
  const text = lines.join('\n');
  const reading = Object.entries(params).flatMap(([name, param], at) => {
    const [variable, item] = [variableOf(name), `item ${at + 2} of argv`];
    // A check must not fail on a file that the recipe has moved.
    if (!new RegExp(`\\b${variable}\\b`).test(text)) return [];
    const read = name === 'target' ? [`set ${variable} to POSIX file (${item})`] : reader(variable, item, param);
    return param.optional
      ? [`set ${variable} to missing value`, `if (${item}) is not "" then`, ...read, 'end if']
      : read;
  });
  // Our own deadline is the one that counts.
  const told = bundle
    ? ['with timeout of 3600 seconds', `tell application id "${bundle}"`, ...lines, 'end tell', 'end timeout']
    : lines;
  return ['on run argv', ...reading, ...told, 'end run', ''].join('\n');
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`).replaceAll('\n', '<br>');
}

/** The script comes on standard input. A fixed first argument ends the options, so no value is taken for one. */
export function osascriptArguments(params: Record<string, Param>, args: Args): string[] {
  const values = Object.entries(params).map(([name, { html }]) => (html ? escapeHtml : String)(args[name] ?? ''));
  return ['-', 'farthing', ...values];
}
