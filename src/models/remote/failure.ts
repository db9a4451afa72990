import { z } from 'zod';
import { messageOf } from '../../core/errors.ts';
import { shorten, tidy } from '../../core/perceive/words.ts';
import { type FailureKind, ModelFailure } from '../../core/planners/model/endpoint.ts';
import type { Received } from './wire.ts';

const STATUSES: [matches: (status: number) => boolean, kind: FailureKind, words: string][] = [
  [(status) => status < 400, 'lasting', 'sent a redirect, which is never followed: set the final address'],
  [(status) => status === 401 || status === 403, 'lasting', 'did not accept the key'],
  [(status) => status === 402, 'lasting', 'has no credit left'],
  [(status) => status === 404 || status === 405, 'lasting', 'does not know that address or model'],
  [(status) => status === 501, 'lasting', 'cannot do this with its model'],
  [(status) => status === 429, 'passing', 'is throttling requests'],
  [(status) => status === 408 || status >= 500, 'passing', 'is overloaded or failing'],
];

/** Anthropic says so with 400, and OpenAI with 429. */
const NO_CREDIT = /credit balance is too low|insufficient_quota/i;
/** OpenRouter has sent 200 by the time that the model behind it fails. */
export const LateError = z.object({ error: z.object({ code: z.number().min(400).catch(502) }) });

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return shorten(text, 2000);
  }
}

/** Servers put their reason in `detail` or `error`, as a string, an object or a list. */
function reasonIn(body: unknown): string {
  if (typeof body === 'string') return body.startsWith('<') ? '' : body;
  if (typeof body !== 'object' || body === null) return '';
  if (Array.isArray(body)) return body.map(reasonIn).join('; ');
  const { detail, error, message, msg, code } = body as Record<string, unknown>;
  return reasonIn(detail ?? error ?? message ?? msg ?? code);
}

function pauseIn(headers: Headers): number | undefined {
  const after = headers.get('retry-after') ?? '';
  const pauses = [Number.parseFloat(headers.get('retry-after-ms') ?? ''), after ? Number(after) * 1000 : Number.NaN];
  return [...pauses, Date.parse(after) - Date.now()].find((ms) => ms >= 0);
}

/** Why no response came, such as `ECONNREFUSED`. */
export function rootCause(error: unknown): string {
  if (error instanceof Error && error.cause) return rootCause(error.cause);
  return error instanceof Error && 'code' in error && error.code ? String(error.code) : messageOf(error);
}

/** What went wrong with a call whose response came, and which the client would not take. */
export function failureOf({ status: sent, headers, text }: Received): ModelFailure {
  if (text === null) return new ModelFailure('useless', 'sent an answer of over 1 MB');
  const response = parsed(text);
  const late = LateError.safeParse(response).data?.error.code;
  if (sent < 300 && !late) return new ModelFailure('useless', 'gave an answer that is not JSON', { response });
  const status = sent < 300 && late ? late : sent;
  const meant = NO_CREDIT.test(text) ? 402 : status;
  const [, kind = 'rejected', words = 'turned the request away'] = STATUSES.find(([matches]) => matches(meant)) ?? [];
  const reason = shorten(tidy(reasonIn(response).replace(/\p{Cc}/gu, ' ')), 200);
  return new ModelFailure(kind, `${words} (${status}${reason && `: ${reason}`})`, {
    response,
    retryAfterMs: pauseIn(headers),
  });
}
