/** Whose a key is, as far as its form tells. The settings page reads this too. */
import { z } from 'zod';
import { CHAT_PRESETS } from './providers.ts';

export const KeyProvider = z.enum(['anthropic', 'openai', 'openrouter']);
export type KeyProvider = z.infer<typeof KeyProvider>;

/** Many providers begin a key with a bare `sk-`. OpenAI's older ones have its name, in base64, in their middle. */
const FORMS: Record<KeyProvider, RegExp> = {
  anthropic: /^sk-ant-/,
  openai: /^sk-(?:proj-|svcacct-|admin-|[A-Za-z\d]{20}T3BlbkFJ)/,
  openrouter: /^sk-or-v\d+-/,
};

/** Null where only the user can say. */
export function providerOfKey(key: string): KeyProvider | null {
  return KeyProvider.options.find((provider) => FORMS[provider].test(key)) ?? null;
}

export function hostOf(provider: KeyProvider): string {
  return new URL(CHAT_PRESETS[provider].url).host;
}

/** Why a key may not go to this address. Any other server may be the user's own proxy, and takes any key. */
export function mismatchOf(key: string, url: string): string | null {
  const owner = providerOfKey(key);
  const receiver = KeyProvider.options.find((provider) => hostOf(provider) === new URL(url).host);
  if (!owner || !receiver || owner === receiver) return null;
  return `That key is ${CHAT_PRESETS[owner].name}’s, so it is not sent to ${CHAT_PRESETS[receiver].name}.`;
}
