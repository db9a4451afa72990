import type { Server } from '@modelcontextprotocol/sdk/server/index.js';
import type { ElicitRequestFormParams } from '@modelcontextprotocol/sdk/types.js';
import type { Command, Prompt, RunEvent } from '../../core/run/events.ts';

/** A person may be away from the desk, and the SDK's default would give up after a minute. */
const ANSWER_WITHIN_MS = 10 * 60_000;

type Fields = ElicitRequestFormParams['requestedSchema']['properties'];

/** Puts questions to the user through the client's own interface, which the calling model cannot answer. */
export class Elicitor {
  readonly #server: Server;

  constructor(server: Server) {
    this.#server = server;
  }

  get available(): boolean {
    return this.#server.getClientCapabilities()?.elicitation?.form !== undefined;
  }

  async confirm(
    { text, reason, covers }: Omit<Extract<Prompt, { kind: 'confirm' }>, 'kind'>,
    signal: AbortSignal,
  ): Promise<boolean> {
    const moves = (covers.length > 1 ? covers : [text]).join('\n');
    return this.#agrees(`Farthing asks before it does this. ${reason}\n${moves}`, 'Do it?', signal);
  }

  async answer(event: Extract<RunEvent, { type: 'prompt' | 'paused' }>, signal: AbortSignal): Promise<Command> {
    const resume = async (text: string): Promise<Command> =>
      (await this.#agrees(text, 'Go on?', signal)) ? { type: 'resume' } : { type: 'stop' };
    if (event.type === 'paused') return resume(`Farthing is paused. ${event.reason}`);
    const { id, prompt } = event;
    switch (prompt.kind) {
      case 'confirm':
        return { type: 'confirm', id, yes: await this.confirm(prompt, signal) };
      case 'hand-over':
        return resume(prompt.text);
      case 'question': {
        const text = (await this.#ask(prompt.text, { answer: { type: 'string' } }, signal))?.answer;
        return typeof text === 'string' ? { type: 'reply', id, text } : { type: 'stop', reason: 'You gave no answer.' };
      }
      case 'pick': {
        const moves = prompt.candidates.map(({ text }, index) => `${index + 1}. ${text}`);
        const move = (await this.#ask(prompt.text, { move: { type: 'string', enum: moves } }, signal))?.move;
        const index = moves.indexOf(String(move));
        return { type: 'pick', id, index: index < 0 ? null : index };
      }
    }
  }

  /**
   * Some clients accept by themselves a form that requires nothing, and some fill in defaults, so only a chosen value
   * counts. No comes first, for a client that starts on the first choice.
   */
  async #agrees(text: string, question: string, signal: AbortSignal): Promise<boolean> {
    const fields: Fields = { proceed: { type: 'string', title: question, enum: ['No', 'Yes'] } };
    return (await this.#ask(`${text}\n${question}`, fields, signal))?.proceed === 'Yes';
  }

  /** Null unless the form is accepted. */
  async #ask(message: string, properties: Fields, signal: AbortSignal): Promise<Record<string, unknown> | null> {
    const requestedSchema = { type: 'object' as const, properties, required: Object.keys(properties) };
    const result = await this.#server
      .elicitInput({ message, requestedSchema }, { signal, timeout: ANSWER_WITHIN_MS })
      .catch(() => null);
    return result?.action === 'accept' ? (result.content ?? {}) : null;
  }
}
