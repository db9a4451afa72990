import type { ModelCall } from '../../core/planners/decision.ts';
import type { Bill, Question } from '../../core/planners/model/endpoint.ts';
import { describeFailure, ModelFailure, routeOf, type Transport } from '../../core/planners/model/endpoint.ts';
import type { Rung } from '../../core/planners/model/providers.ts';
import type { Clock, Progress } from '../../core/ports.ts';
import { describeUsd } from '../../core/run/format.ts';
import { askForJson, askForText } from './chat.ts';
import { costOf, estimateTokens, usageOf } from './pricing.ts';

/** The policy of TypeSafe's own client, held to for every server. */
const RETRIES = 2;
const FIRST_BACKOFF_MS = 500;
/** A server that asks for a longer pause is passed over, since the user is waiting. */
const LONGEST_PAUSE_MS = 20_000;
/** A rung that fails this many questions in a row is left out of the rest of the run. */
const GIVE_UP_AFTER = 2;
/** After so many answers that cannot be used, a rung is left out of the run. */
const MOST_USELESS = 4;

export interface MeterParts {
  transport: Transport;
  clock: Clock;
  /** Dollars. */
  cap: number;
  /** Told of each call that a server answered. */
  book?(call: ModelCall): Promise<void>;
}

/** Every request of a run passes through here, to be held to the cap, retried, priced and recorded. */
export class Meter {
  /** Each attempt, from the moment that it is sent. */
  readonly calls: ModelCall[] = [];
  readonly #parts: MeterParts;
  readonly #failures = new Map<Rung, ModelFailure[]>();
  readonly #useless = new Map<string, ModelFailure[]>();

  constructor(parts: MeterParts) {
    this.#parts = parts;
  }

  readonly open = (progress: Progress): Bill => {
    const bill: Bill = {
      calls: [],
      progress,
      ask: (question) => this.#ask(question, bill),
      text: (...asked) => askForText(bill, ...asked),
      json: (...asked) => askForJson(bill, ...asked),
    };
    return bill;
  };

  async #ask<T>(question: Question<T>, bill: Bill): Promise<T> {
    const { rung } = question.endpoint;
    const failures = this.#failures.get(rung) ?? [];
    const last = failures.at(-1);
    if (last && (last.kind === 'lasting' || failures.length >= GIVE_UP_AFTER)) throw last;
    const [lastUseless] = (this.#useless.get(rung) ?? []).slice(MOST_USELESS - 1);
    if (lastUseless) throw lastUseless;
    for (let attempt = 0; ; attempt++) {
      try {
        const answer = await this.#attempt(question, bill);
        this.#failures.delete(rung);
        return answer;
      } catch (error) {
        if (error instanceof ModelFailure && error.kind === 'useless')
          this.#useless.set(rung, [...(this.#useless.get(rung) ?? []), error]);
        if (!(error instanceof ModelFailure) || error.kind === 'rejected' || error.kind === 'useless') throw error;
        const pause = error.retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** attempt;
        if (error.kind === 'lasting' || attempt >= RETRIES || pause > LONGEST_PAUSE_MS) {
          this.#failures.set(rung, [...failures, error]);
          throw error;
        }
        await this.#parts.clock.sleep(pause, bill.progress.signal);
      }
    }
  }

  async #attempt<T>({ endpoint, request, longest, read }: Question<T>, { calls, progress }: Bill): Promise<T> {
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
