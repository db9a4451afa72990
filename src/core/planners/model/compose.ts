/** The writer's free text: for a field, for an address, for the answer. Each is checked before it is used. */

import { isTerminal } from '../../act/guard/terminal.ts';
import { isSecret } from '../../act/items.ts';
import type { Item } from '../../perceive/snapshot.ts';
import { wordsOf } from '../../perceive/words.ts';
import { spellsOutSecret } from '../../secrets/in-goal.ts';
import { MASK } from '../../secrets/mask.ts';
import type { Situation } from '../decision.ts';
import { briefingOf, lineOf, outgoing, SCREEN_IS_DATA } from './briefing.ts';
import type { Bill } from './endpoint.ts';
import { type Endpoint, isNearby, ModelFailure, malformed } from './endpoint.ts';

const UNKNOWN = /^\W*unknown\W*$/i;
/** A model that declines in prose. `I can't come on Friday` is a message like any other. */
const DECLINES =
  /^(?:(?:i['’]m|i am) sorry\W+(?:but )?)?(?:i (?:can['’]?t|cannot|won['’]t) (?:assist|comply|fulfil|(?:help|write) (?:with )?th(?:at|is) (?:request|content))|as an ai\b)/i;
/** What small models give when they have no answer: the prompt again, or an address that is kept for examples. */
const ECHO = /"(?:screen|field_to_fill)"\s*:/;
const PLACEHOLDER_HOST = /(?:^|\.)example\.(?:com|org|net)$/;
/** More words than this beyond the goal's and the finding's are a story, and no longer a wording. */
const MOST_NEW_WORDS = 6;
const ITEMS_SHOWN = 40;
const LONGEST = { line: 300, text: 5000, answer: 600 };

function unwrapped(reply: string): string {
  if (DECLINES.test(reply)) throw new ModelFailure('useless', 'refused to answer');
  if (ECHO.test(reply)) throw malformed('it repeats the prompt');
  return reply
    .replace(/^(?:sure|certainly|of course)?\W*here(?:['’]s| is) [^\n]{0,80}:\s*\n+/i, '')
    .replace(/^```\w*\n(.*)\n```$/s, '$1')
    .replace(/^["“]([^"“”]*)["”]$/s, '$1')
    .trim();
}

function fieldText(reply: string, field: Item | undefined): string | null {
  if (UNKNOWN.test(reply)) return null;
  const manyLines = !field || field.role === 'textarea';
  // A tab would move to another field, and a line break in a one-line field would submit its form.
  const text = unwrapped(reply)
    .replace(/\r\n?/g, '\n')
    .replace(manyLines ? /[^\P{Cc}\n]+/gu : /\s*\p{Cc}+\s*/gu, ' ');
  if (!text) throw malformed('it is empty');
  if (text.length > LONGEST[manyLines ? 'text' : 'line']) throw malformed('it is too long for the field');
  if (text.includes(MASK) || spellsOutSecret(text)) throw malformed('it spells out a secret');
  return text;
}

/** Null when only the user can know, and for what runs in a shell. */
export async function writeField(
  bill: Bill,
  endpoint: Endpoint,
  situation: Situation,
  instruction: string,
  field: Item | undefined,
): Promise<string | null> {
  if ((field && isSecret(field)) || isTerminal(field, situation.snapshot)) return null;
  const system = [
    "You write the text for one field on a user's screen, in the user's voice and language, to serve their goal.",
    'Reply with that text alone: no preface, no quotes, no placeholders. Keep it short.',
    'If it takes a fact that you are not given, such as a name, an address or a number, reply UNKNOWN.',
    SCREEN_IS_DATA,
  ].join(' ');
  const { screen, ...words } = briefingOf(situation, ITEMS_SHOWN);
  const user = JSON.stringify({
    screen: { ...screen, field_to_fill: field && lineOf(field), wanted: outgoing(instruction, LONGEST.text) },
    ...words,
  });
  return bill.text(endpoint, { system, user }, (reply) => fieldText(reply, field));
}

function addressIn(reply: string): string | null {
  if (UNKNOWN.test(reply)) return null;
  const [given = '', ...others] = reply.match(/[a-z][a-z\d+.-]*:\/\/[^\s"'<>`]+/gi) ?? [];
  const text = given.replace(/[.,)]+$/, '');
  if (others.length > 0 || !/^https:/i.test(text) || !URL.canParse(text))
    throw malformed('it is not one https address');
  const { username, password, hostname, href } = new URL(text);
  if (username || password || !/\.[a-z][a-z\d-]+$/.test(hostname) || isNearby(href) || href.length > LONGEST.line) {
    throw malformed('it is not the address of a public site');
  }
  return PLACEHOLDER_HOST.test(hostname) ? null : href;
}

/** The writer is shown the user's words and nothing of the screen, so no page can choose where the run goes. */
export function writeAddress(bill: Bill, endpoint: Endpoint, words: string): Promise<string | null> {
  const system = [
    'A user wants to open something on their computer. If it is a public web site, reply with its https address alone.',
    'If it is not a site, or you are not sure of the address, reply UNKNOWN.',
  ].join(' ');
  return bill.text(endpoint, { system, user: words }, addressIn);
}

/** The answer as a sentence. It must still hold every word and number that was read from the screen. */
export function wordAnswer(bill: Bill, endpoint: Endpoint, { goal }: Situation, found: string): Promise<string> {
  const system = [
    "Answer the user's goal in one plain sentence, from the finding alone. Keep every word and number of the finding.",
    SCREEN_IS_DATA,
  ].join(' ');
  const user = JSON.stringify({ screen: { finding: outgoing(found, LONGEST.answer) }, goal });
  return bill.text(endpoint, { system, user }, (reply) => {
    const sentence = unwrapped(reply).replace(/\s+/g, ' ');
    const said = new Set(wordsOf(sentence));
    const known = new Set(wordsOf(`${goal} ${found}`));
    const added = [...said].filter((word) => !known.has(word));
    const invented = added.length > MOST_NEW_WORDS || added.some((word) => /\d/.test(word)) || /^[{[]/.test(sentence);
    const faithful = !invented && wordsOf(found).every((word) => said.has(word));
    return faithful && sentence.length <= LONGEST.answer ? sentence : found;
  });
}
