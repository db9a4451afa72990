import { z } from 'zod';
import type { Price } from '../../core/planners/model/endpoint.ts';
import { isNearby } from '../../core/planners/model/endpoint.ts';

export const FREE: Price = { input: 0, output: 0 };
/** For a hosted model whose price is not known. It errs high, so that the spending cap still binds. */
const ASSUMED: Price = { input: 5, output: 25 };

const LIST_PRICES: [RegExp, Price][] = [
  [/(?:^|\/)jev\b/, { input: 0.042, output: 0 }],
  [/(?:^|\/)gpt-4\.1-mini\b/, { input: 0.4, output: 1.6 }],
  [/(?:^|\/)gpt-4o-mini(?:-\d|$)/, { input: 0.15, output: 0.6 }],
  [/(?:^|\/)claude-haiku-4[-.]5\b/, { input: 1, output: 5 }],
];

/** A hosted model keeps its price behind a proxy on this machine. */
export function priceOf(url: string, model: string): Price {
  return LIST_PRICES.find(([name]) => name.test(model))?.[1] ?? (isNearby(url) ? FREE : ASSUMED);
}

/** Terse JSON takes more tokens than prose. */
const CHARACTERS_PER_TOKEN = 3;
/** What the largest crop costs at the dearest provider. */
const PICTURE_TOKENS = 1600;

export function estimateTokens(value: unknown): number {
  const parts = (JSON.stringify(value) ?? '').split(/iVBORw0KGgo[\w+/=]+/);
  return Math.ceil(parts.join('').length / CHARACTERS_PER_TOKEN) + (parts.length - 1) * PICTURE_TOKENS;
}

export function costOf(tokens: Price, price: Price): number {
  return (tokens.input * price.input + tokens.output * price.output) / 1e6;
}

const Amount = z.number().nonnegative().optional().catch(undefined);
const Reported = z.object({
  usage: z.object({
    input_tokens: Amount,
    output_tokens: Amount,
    prompt_tokens: Amount,
    completion_tokens: Amount,
    cost: Amount,
  }),
});

/** What the server says that it used and charged. Only what it leaves out is estimated. */
export function usageOf(request: unknown, response: unknown, price: Price): { tokens: Price; usd: number } {
  const usage = Reported.safeParse(response).data?.usage;
  const tokens = {
    input: usage?.input_tokens ?? usage?.prompt_tokens ?? estimateTokens(request),
    output: usage?.output_tokens ?? usage?.completion_tokens ?? estimateTokens(response),
  };
  return { tokens, usd: usage?.cost ?? costOf(tokens, price) };
}
