import { describeConfirmation } from '../core/act/actor.ts';
import type { Panel } from '../host/agents/server.ts';
import type { AgentAsk } from '../preload/state.ts';
import type { SharedState } from './shared-state.ts';

/** The questions that other programs put to the user, shown one at a time. */
export class AgentAsks implements Pick<Panel, 'allow' | 'confirm'> {
  readonly #state: SharedState;
  readonly #waiting = new Map<number, AgentAsk & { resolve(yes: boolean): void }>();
  #nextId = 1;

  constructor(state: SharedState) {
    this.#state = state;
  }

  readonly allow: Panel['allow'] = () => this.#ask({ kind: 'allow' });

  readonly confirm: Panel['confirm'] = (asked, signal) =>
    this.#ask({ kind: 'confirm', ...describeConfirmation(asked) }, signal);

  /** An answer to a question that has been withdrawn is dropped, so that it cannot allow the next one. */
  answer(id: number, yes: boolean): void {
    this.#waiting.get(id)?.resolve(yes);
    if (this.#waiting.delete(id)) this.#showFirst();
  }

  async #ask(prompt: AgentAsk['prompt'], withdrawn?: AbortSignal): Promise<boolean> {
    if (withdrawn?.aborted) return false;
    const id = this.#nextId++;
    withdrawn?.addEventListener('abort', () => this.answer(id, false));
    return new Promise((resolve) => {
      this.#waiting.set(id, { id, prompt, resolve });
      this.#showFirst();
    });
  }

  #showFirst(): void {
    const [first] = this.#waiting.values();
    this.#state.set({ agentAsk: first ? { id: first.id, prompt: first.prompt } : null });
  }
}
