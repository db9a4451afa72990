/** `{name}` and `{name.form}` in a recipe. In what is run, a placeholder is always a whole argument. */
import { nameOf, parentOf } from './posix-path.ts';

export type Args = Record<string, string>;

const FORMS = new Map<string, (value: string) => string>([
  ['name', nameOf],
  ['folder', parentOf],
  ['uri', (path) => `file://${path.split('/').map(encodeURIComponent).join('/')}`],
  ['fraction', (percent) => String(Number(percent) / 100)],
]);
const PLACEHOLDER = new RegExp(`\\{([a-z]+)(?:\\.(${[...FORMS.keys()].join('|')}))?\\}`, 'g');
const INTERPRETER = /^(?:(?:ba|da|z|k|c|tc|fi)?sh|osascript|python[\d.]*|perl|ruby|node|php|lua)$/;

export function placeholdersIn(template: string): string[] {
  return Array.from(template.matchAll(PLACEHOLDER), ([, name = '']) => name);
}

export function fill(template: string, args: Args): string {
  return template.replace(PLACEHOLDER, (_, name: string, form = '') => {
    const value = args[name] ?? '';
    return FORMS.get(form)?.(value) ?? value;
  });
}

export function flawOfArgument(argument: string): string | null {
  const [first] = argument.match(PLACEHOLDER) ?? [];
  return first && first !== argument ? `${first} must be an argument of its own, never inside other text` : null;
}

export function flawOfCommand(command: string[]): string | null {
  const interprets = command.some((word) => INTERPRETER.test(nameOf(word)));
  const runsAsCode = command.find(
    (word, at) =>
      placeholdersIn(word).length > 0 &&
      (at === 0 || (interprets && /^-(?:\w*[ce]|-eval)$/.test(command[at - 1] ?? ''))),
  );
  return command.map(flawOfArgument).find(Boolean) ?? (runsAsCode ? `${runsAsCode} would be run as a program` : null);
}

/** The value that the program would take for an option, if there is one. */
export function optionLike(command: string[], args: Args): string | undefined {
  const end = command.indexOf('--');
  return command
    .slice(0, end < 0 ? undefined : end)
    .filter((word) => placeholdersIn(word).length > 0)
    .map((word) => fill(word, args))
    .find((value) => value.startsWith('-'));
}
