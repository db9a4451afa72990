/** A parameter's value as it travels: checked the same way whether a goal or a caller gave it. */

import { Fault } from '../../errors.ts';
import { type App, recipeId, usageOf } from '../../script/catalogue.ts';
import { absolute } from '../../script/posix-path.ts';
import type { Param, Recipe } from '../../script/recipe.ts';
import { isWebAddress } from '../../script/sites.ts';
import type { Args } from '../../script/template.ts';
import { holdsBareMask } from '../../secrets/mask.ts';

const MAX_TEXT_LENGTH = 20_000;
/** What both platforms' file systems allow. */
const MAX_NAME_BYTES = 255;

export function isPath({ type }: Param): boolean {
  return type === 'file' || type === 'folder' || type === 'path';
}

/** Local time, to the minute. */
function isDate(text: string): boolean {
  const stamp = Date.parse(`${text}Z`);
  return (
    /^\d{4}-\d\d-\d\dT\d\d:\d\d$/.test(text) && !Number.isNaN(stamp) && new Date(stamp).toISOString().startsWith(text)
  );
}

/** What the value should have been, or null when it will do. */
export function flawOf(param: Param, value: string): string | null {
  if (value.length > MAX_TEXT_LENGTH) return `at most ${MAX_TEXT_LENGTH} characters`;
  if (value.includes('\0')) return 'text without a null character';
  if (holdsBareMask(value)) return 'text that holds no password';
  const { min = -Infinity, max = Infinity, values = [] } = param;
  const path: [boolean, string] = [value.startsWith('/'), 'a full path, starting with / or ~'];
  const rules: Record<Param['type'], [boolean, string]> = {
    text: [value !== '' || param.optional === true, 'some text'],
    name: [
      !/^\.{0,2}$|\//.test(value) && new TextEncoder().encode(value).length <= MAX_NAME_BYTES,
      `a file name of at most ${MAX_NAME_BYTES} bytes, without a slash`,
    ],
    file: path,
    folder: path,
    path,
    url: [isWebAddress(value), 'an http or https address'],
    email: [/^[^\s@,;<>]+@[^\s@,;<>]+\.[^\s@,;<>]+$/.test(value), 'an email address'],
    number: [
      /^-?\d+$/.test(value) && Number(value) >= min && Number(value) <= max,
      `a whole number${min > -Infinity ? ` from ${min}` : ''}${max < Infinity ? ` up to ${max}` : ''}`,
    ],
    date: [isDate(value), 'a date and time such as 2027-01-31T15:00'],
    cell: [/^[A-Z]{1,3}[1-9]\d{0,6}$/.test(value), 'a cell such as B2'],
    choice: [values.includes(value), `one of ${values.join(', ')}`],
  };
  const [holds, wanted] = rules[param.type];
  return holds ? null : wanted;
}

/** The arguments with their paths in full. Throws a usage `Fault` for any that is missing, unknown or malformed. */
export function checkedArgs(app: App, recipe: Recipe, given: Args, home: string): Args {
  const wrong = (what: string) => new Fault('usage', `${what}: write \`${usageOf(app, recipe)}\`.`);
  const args = { ...given };
  for (const name of Object.keys(given)) {
    if (!Object.hasOwn(recipe.params, name) && !(name === 'instance' && app.instances))
      throw wrong(`${recipeId(app, recipe)} has no parameter '${name}'`);
  }
  for (const [name, param] of Object.entries(recipe.params)) {
    const text = given[name];
    if (text === undefined && param.optional) continue;
    if (text === undefined) throw wrong(`'${name}' is missing`);
    const value = isPath(param) ? (absolute(text, home) ?? text) : text;
    const flaw = flawOf(param, value);
    if (flaw) throw wrong(`'${name}' must be ${flaw}`);
    args[name] = value;
  }
  return args;
}
