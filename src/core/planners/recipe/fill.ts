/** Fills a recipe's parameters from what a phrase took of the goal, and from the screen. */
import { casual } from 'chrono-node/en';
import { readings, type Taken, type Token } from '../../script/phrase.ts';
import { extensionOf } from '../../script/posix-path.ts';
import type { Param, Recipe } from '../../script/recipe.ts';
import type { Args } from '../../script/template.ts';
import { type Place, placeOf, type Surroundings } from './places.ts';
import { flawOf, isPath } from './values.ts';
import { isQuotation, spanText, type Wording } from './wording.ts';

export interface Setting extends Surroundings {
  now: number;
  /** The app's front window's title, when it is in front. */
  title: string | null;
  /** Where a new thing goes when the goal does not say. */
  defaultFolder: string | null;
}

export interface Filled {
  args: Args;
  places: Place[];
  /** How many words were taken as they came. The reading that understands most is the one meant. */
  loose: number;
}

const MORNING = 9;
/** Unquoted, these point at something that is not in the goal. */
const POINTER =
  'it | them | this | that | here | there | (this|that|its|their|his|her) {rest} | (what|whatever|same) {rest}';
/** Unquoted, these describe a name, or say where it goes, rather than give it. */
const NOT_A_NAME =
  "[a] (new|empty|blank|another) | (the|a|an|for|with|after|called|named|to|as|of|from|in|on|under|inside|and|today's|something) {rest} | {name} (in|inside|under|into|on|within|using|instead|if|unless) {rest}";

function dateOf(text: string, now: number): string | null {
  const [found] = casual.parse(text, new Date(now), { forwardDate: true });
  if (!found || found.end || found.text.trim().length < text.length) return null;
  const date = found.start.date();
  if (!found.start.isCertain('hour') && date.getHours() === new Date(now).getHours() && /day|tomorrow|week/i.test(text))
    date.setHours(MORNING, 0);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

function plainValue(param: Param, text: string, tokens: Token[], now: number): string | null {
  const says = (phrase: string) => readings(phrase, tokens).length > 0;
  if (param.quoted && !isQuotation(tokens)) return null;
  if (param.needsExtension && !extensionOf(text)) return null;
  switch (param.type) {
    case 'text':
      return says(POINTER) ? null : text;
    case 'name':
      return says(POINTER) || says(NOT_A_NAME) || (tokens.length > 1 && tokens.some(({ quoted }) => quoted))
        ? null
        : text;
    case 'number':
      return text.replace(/\s*(?:%|per ?cent)$/i, '');
    case 'date':
      return dateOf(text, now);
    case 'cell':
      return text.toUpperCase();
    case 'choice':
      return text.toLowerCase();
    case 'url':
      return /^(?:[\w-]+\.)+[a-z]{2,}(?:\/\S*)?$/i.test(text) ? `https://${text}` : text;
    default:
      return text;
  }
}

/** Null unless every parameter that is needed gets a value that will do. */
export async function fillParams(
  recipe: Recipe,
  taken: Taken,
  wording: Wording,
  setting: Setting,
): Promise<Filled | null> {
  const filled: Filled = { args: {}, places: [], loose: 0 };
  for (const [name, param] of Object.entries(recipe.params)) {
    const said = taken[name];
    let value: string | null;
    if (said === undefined) {
      value = param.from ? { folder: setting.defaultFolder, title: setting.title }[param.from] : null;
      if (value === null && param.optional) continue;
      if (param.from === 'title') value &&= value.slice(0, value.length - extensionOf(value).length);
    } else if (typeof said === 'string') {
      value = said;
    } else if (isPath(param)) {
      const place = await placeOf(setting, wording, said, param.type);
      if (place) filled.places.push(place);
      value = place?.path ?? null;
    } else {
      value = plainValue(param, spanText(wording, said), said, setting.now);
      if (param.type === 'text' || param.type === 'name') filled.loose += said.length;
    }
    if (value === null) return null;
    // `rename report to summary` keeps report.txt's extension.
    const extension = param.extension ?? (extensionOf(value) ? undefined : filled.places[0]?.unsaid);
    if (param.type === 'name' && extension && !value.toLowerCase().endsWith(extension)) value += extension;
    if (flawOf(param, value)) return null;
    filled.args[name] = value;
  }
  return filled;
}
