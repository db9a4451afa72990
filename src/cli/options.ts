import { InvalidArgumentError, Option } from 'commander';
import { DeciderName } from '../core/settings.ts';

export function positiveInteger(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Give a whole number of 1 or more.');
  return Number(text);
}

export function fraction(text: string): number {
  const value = text.trim() === '' ? Number.NaN : Number(text);
  if (!(value >= 0 && value <= 1)) throw new InvalidArgumentError('Give a number from 0 to 1.');
  return value;
}

function appName(text: string): string {
  if (!text.trim()) throw new InvalidArgumentError("Give an app's name, or leave the option out.");
  return text;
}

export const appOption = () => new Option('--app <name>', 'the app to work on').argParser(appName);
export const jsonOption = () => new Option('--json', 'one JSON value a line');
export const yesOption = () => new Option('--yes', 'allow moves that cannot be undone');
export const deciderOption = () => new Option('--decider <name>', 'who decides').choices(DeciderName.options);
