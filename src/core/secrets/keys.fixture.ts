/** Made-up keys, put together at run time so that no scanner takes this file for a leak. */
import { findKeys } from '../../host/key-rules.ts';
import { table } from '../run/play.fixture.ts';
import { Secrets } from './secrets.ts';

const LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

export function madeUp(length: number, seed = 1, alphabet = `${LETTERS}0123456789`): string {
  let state = seed * 7919 + length;
  return Array.from({ length }, () => {
    state = (state * 48271) % 2147483647;
    return alphabet[state % alphabet.length];
  }).join('');
}

export const stripeKey = (seed = 1) => ['sk', 'live', madeUp(32, seed)].join('_');

export const KEYS = {
  Stripe: stripeKey(),
  GitHub: ['ghp', madeUp(36)].join('_'),
  'GitHub, fine-grained': ['github', 'pat', madeUp(22), madeUp(59)].join('_'),
  GitLab: ['glpat', madeUp(20)].join('-'),
  Google: ['AI', 'za', madeUp(35)].join(''),
  'Hugging Face': ['hf', madeUp(34, 1, LETTERS)].join('_'),
  OpenAI: ['sk', 'proj', madeUp(48)].join('-'),
  Slack: ['xoxb', '1234567890', madeUp(24)].join('-'),
  AWS: ['AK', 'IA', madeUp(16).toUpperCase()].join(''),
  'a web token': [`ey${'J'}${madeUp(17)}`, madeUp(40), madeUp(43)].join('.'),
  // Only the library knows these.
  npm: ['npm', madeUp(36)].join('_'),
  Groq: ['gsk', madeUp(52)].join('_'),
  Shopify: ['shpat', madeUp(32)].join('_'),
  Docker: ['dckr', 'pat', madeUp(27)].join('_'),
};

export const CARD = ['4111', '1111', '1111', '1111'].join(' ');

/** A table whose handles, like real ones, say nothing of its text. */
export const cellsOf: typeof table = (...given) => table(...given).map((item, at) => ({ ...item, handle: `${at}` }));

export const newSecrets = (options?: { numbered: boolean }) => new Secrets(findKeys, options);
