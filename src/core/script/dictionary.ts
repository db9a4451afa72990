/** A Mac app's scripting dictionary, as a source of commands for apps that have no recipe. */
import harmless from '../../../resources/recipes/harmless-commands.json' with { type: 'json' };
import type { App } from './catalogue.ts';
import { Book } from './recipe.ts';

/** The recipe that runs one: `dictionary app=<bundle id> command=<name>`. */
export const DICTIONARY = 'dictionary';

/** The only commands that are ever offered, each with its phrase. A name alone cannot show that another is harmless. */
export const HARMLESS: Record<string, string> = harmless;

export interface DictionaryCommand {
  name: string;
  /** The Apple event's class and id. */
  code: string;
}

/** The code is written into a script, so nothing else passes for one. */
export const EVENT_CODE = /^[A-Za-z\d *]{8}$/;

interface Element {
  name?: string;
  code?: string;
  hidden?: string;
  optional?: string;
  suite?: Element[];
  command?: Element[];
  parameter?: Element[];
  'direct-parameter'?: Element[];
}

/** The harmless commands that an sdef lists with no parameter that must be given. */
export async function readDictionary(xml: string): Promise<DictionaryCommand[]> {
  const { XMLParser } = await import('fast-xml-parser');
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    processEntities: false,
    trimValues: false,
    isArray: (_name, _path, _leaf, isAttribute) => !isAttribute,
  });
  const { dictionary = [] }: { dictionary?: Element[] } = parser.parse(xml);
  const shown = (elements: Element[] = []) => elements.filter(({ hidden }) => hidden !== 'yes');
  return dictionary
    .flatMap(({ suite }) => shown(suite))
    .flatMap(({ command }) => shown(command))
    .filter((one) => [...(one.parameter ?? []), ...(one['direct-parameter'] ?? [])].every((p) => p.optional === 'yes'))
    .map(({ name = '', code = '' }) => ({ name: name.toLowerCase(), code }))
    .filter(({ name, code }) => Object.hasOwn(HARMLESS, name) && EVENT_CODE.test(code));
}

/** An app with one recipe, which sends the command by its code. */
export function commandBook(bundle: string, { name, code }: DictionaryCommand): Book {
  const app: Partial<App> = { id: DICTIONARY, name: bundle, platform: 'darwin', bundle };
  const darwin = { run: { applescript: [`«event ${code}»`] } };
  return Book.parse({
    apps: [app],
    recipes: [{ id: 'command', does: name, did: `sent ${name}`, undoable: true, darwin }],
  });
}
