import type { ModelCall } from '../decide/decider.ts';
import type { Clock, Progress } from '../ports.ts';
import { describeUsd } from '../run/format.ts';
import { type Endpoint, ModelFailure, routeOf, type Transport } from './endpoint.ts';
import { costOf, estimateTokens, usageOf } from './pricing.ts';
import { RUNG_NAMES, type Rung } from './providers.ts';

/** The policy of TypeSafe's own client, held to for every server. */
const RETRIES = 2;
const FIRST_BACKOFF_MS = 500;
/** A server that asks for a longer pause is passed over, since the user is waiting. */
const LONGEST_PAUSE_MS = 20_000;
/** A rung that fails this many questions in a row is left out of the rest of the run. */
const GIVE_UP_AFTER = 2;

export interface MeterParts {
  transport: Transport;
  clock: Clock;
  /** Dollars. */
  cap: number;
  /** Told of each call that a server answered. */
  book?(call: ModelCall): Promise<void>;
}

export interface Question<T> {
  endpoint: Endpoint;
  request: object;
  /** The most tokens that the answer may take. */
  longest: number;
  /** Throws a `ModelFailure` for an answer that is of no use. */
  read(response: unknown): T;
}

/** The calls of one decision. */
export interface Tab {
  readonly calls: ModelCall[];
  readonly progress: Progress;
  ask<T>(question: Question<T>): Promise<T>;
}

export function describeFailure({ rung, url }: Endpoint, failure: ModelFailure): string {
  return `${RUNG_NAMES[rung]} (${new URL(url).host}) ${failure.message.replace(/[.\s]+$/, '')}.`;
}

/** Every request of a run passes through here, to be held to the cap, retried, priced and recorded. */
export class Meter {
  /** Each attempt, from the moment that it is sent. */
  readonly calls: ModelCall[] = [];
  readonly #parts: MeterParts;
  readonly #failures = new Map<Rung, ModelFailure[]>();

  constructor(parts: MeterParts) {
    this.#parts = parts;
  }

  open(progress: Progress): Tab {
    const tab: Tab = { calls: [], progress, ask: (question) => this.#ask(question, tab) };
    return tab;
  }

  async #ask<T>(question: Question<T>, tab: Tab): Promise<T> {
    const { rung } = question.endpoint;
    const failures = this.#failures.get(rung) ?? [];
    const last = failures.at(-1);
    if (last && (last.kind === 'lasting' || failures.length >= GIVE_UP_AFTER)) throw last;
    for (let attempt = 0; ; attempt++) {
      try {
        const answer = await this.#attempt(question, tab);
        this.#failures.delete(rung);
        return answer;
      } catch (error) {
        if (!(error instanceof ModelFailure) || error.kind === 'rejected' || error.kind === 'useless') throw error;
        const pause = error.retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** attempt;
        if (error.kind === 'lasting' || attempt >= RETRIES || pause > LONGEST_PAUSE_MS) {
          this.#failures.set(rung, [...failures, error]);
          throw error;
        }
        await this.#parts.clock.sleep(pause, tab.progress.signal);
      }
    }
  }

  async #attempt<T>({ endpoint, request, longest, read }: Question<T>, { calls, progress }: Tab): Promise<T> {
    const { transport, clock, cap, book } = this.#parts;
    await progress.checkpoint();
    const spent = this.calls.reduce((sum, { usd }) => sum + usd, 0);
    const atMost = costOf({ input: estimateTokens(request), output: longest }, endpoint.price);
    if (atMost > 0 && spent + atMost > cap) {
      throw new ModelFailure('lasting', `was not asked, as that could pass the spending cap of ${describeUsd(cap)}`);
    }
    const call: ModelCall = {
      rung: endpoint.rung,
      url: routeOf(endpoint),
      model: endpoint.model,
      request,
      response: null,
      error: 'The run ended before it was answered.',
      tokens: { input: 0, output: 0 },
      usd: 0,
      ms: 0,
    };
    calls.push(call);
    this.calls.push(call);
    const start = clock.now();
    try {
      call.response = (await transport(endpoint, request, progress.signal)) ?? null;
      Object.assign(call, usageOf(request, call.response, endpoint.price), { error: undefined });
      await book?.(call);
      return read(call.response);
    } catch (error) {
      if (error instanceof ModelFailure) {
        call.error = describeFailure(endpoint, error);
        call.response ??= error.response;
      }
      throw error;
    } finally {
      call.ms = Math.round(clock.now() - start);
    }
  }
}
