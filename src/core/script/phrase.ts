/**
 * The language of a recipe's wordings: `(a|b c)` is a choice, `[a|b]` may be left out, `<move>` is a shared choice from
 * `words.json`, `{file}` takes words for a parameter, and `{state=on}` sets one. Articles are passed over.
 */
import shared from '../../../resources/recipes/words.json' with { type: 'json' };

type Part =
  | { kind: 'word'; text: string }
  | { kind: 'slot'; name: string; value: string | undefined }
  | { kind: 'either'; options: Part[][] };

export interface Token {
  /** In small letters; for a quotation, empty. */
  lower: string;
  quoted: boolean;
  start: number;
  end: number;
}

/** What a slot took: a run of tokens, or the value that the phrase sets. */
export type Taken = Record<string, Token[] | string>;

const ARTICLES = new Set(['the', 'a', 'an', 'my', 'our', 'some', ',', ':']);
const CLOSERS: Record<string, string> = { '(': ')', '[': ']' };
/** More ways than this to read one clause are no reading at all. */
const MOST_READINGS = 400;
const compiled = new Map<string, Part>();

function parse(phrase: string): Part {
  const pieces = phrase.match(/[()[\]|]|[^\s()[\]|]+/g) ?? [];
  const wrong = (what: string) => new Error(`the phrase '${phrase}' has ${what}`);
  const either = (closer: string | undefined): Part => {
    const options: Part[][] = [[]];
    for (let piece = pieces.shift(); piece !== closer; piece = pieces.shift()) {
      if (piece === undefined || piece === ')' || piece === ']') throw wrong('brackets that do not pair');
      const [, name, value] = /^\{(\w+)(?:=(.+))?\}$/.exec(piece) ?? [];
      const words = /^<(.+)>$/.exec(piece)?.[1];
      const parts = options.at(-1) ?? [];
      if (piece === '|') options.push([]);
      else if (piece === '(' || piece === '[') parts.push(either(CLOSERS[piece]));
      else if (name) parts.push({ kind: 'slot', name, value });
      else if (!words) parts.push({ kind: 'word', text: piece.toLowerCase() });
      else if (Object.hasOwn(shared, words)) parts.push(compile(shared[words as keyof typeof shared]));
      else throw wrong(`the unknown list ${piece}`);
    }
    return { kind: 'either', options: closer === ']' ? [...options, []] : options };
  };
  return either(undefined);
}

function compile(phrase: string): Part {
  const part = compiled.get(phrase) ?? parse(phrase);
  compiled.set(phrase, part);
  return part;
}

/** The parameters that a phrase names. Throws for one that is malformed. */
export function slotsOf(phrase: string): string[] {
  const within = (part: Part): string[] =>
    part.kind === 'either' ? part.options.flat().flatMap(within) : part.kind === 'slot' ? [part.name] : [];
  return within(compile(phrase));
}

/** Every way in which the phrase accounts for all the tokens. */
export function readings(phrase: string, tokens: Token[]): Taken[] {
  const found: Taken[] = [];
  const walk = ([part, ...rest]: Part[], at: number, taken: Taken): void => {
    if (found.length > MOST_READINGS) return;
    if (!part) {
      if (at === tokens.length) found.push(taken);
    } else if (part.kind === 'either') {
      for (const option of part.options) walk([...option, ...rest], at, taken);
    } else if (part.kind === 'word') {
      let next = at;
      while (tokens[next]?.lower !== part.text && ARTICLES.has(tokens[next]?.lower ?? '')) next++;
      if (tokens[next]?.lower === part.text) walk(rest, next + 1, taken);
    } else if (part.value !== undefined) {
      walk(rest, at, { ...taken, [part.name]: part.value });
    } else {
      const from = /^[:,]$/.test(tokens[at]?.lower ?? '') ? at + 1 : at;
      for (let end = from + 1; end <= tokens.length; end++) {
        if (tokens[end - 1]?.lower !== ',') walk(rest, end, { ...taken, [part.name]: tokens.slice(from, end) });
      }
    }
  };
  walk([compile(phrase)], 0, {});
  return found.length > MOST_READINGS ? [] : found;
}
