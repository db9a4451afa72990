import { createInterface } from 'node:readline';
import type { Command, Prompt, RunEvent } from '../core/run/events.ts';
import { plain, tell } from './output.ts';

export function hasTerminal(): boolean {
  return process.stdin.isTTY === true;
}

/** One line from the user, or null when the question is withdrawn or the input ends. Ctrl-C stays a signal. */
export function askLine(question: string, signal: AbortSignal): Promise<string | null> {
  process.stderr.write(plain(question));
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  return new Promise<string | null>((resolve) => {
    lines.once('line', resolve).once('close', () => resolve(null));
  }).finally(() => lines.close());
}

export async function askYes(
  { text, reason, covers }: Omit<Extract<Prompt, { kind: 'confirm' }>, 'kind'>,
  signal: AbortSignal,
): Promise<boolean> {
  tell([reason, ...(covers.length > 1 ? covers : [text]).map((move) => `  ${move}`)].join('\n'));
  return /^y(es)?$/i.test((await askLine('Allow it? [y/N] ', signal))?.trim() ?? '');
}

/** Puts a prompt or a pause to the user, and gives the command that answers it. */
export async function answer(
  event: Extract<RunEvent, { type: 'prompt' | 'paused' }>,
  signal: AbortSignal,
): Promise<Command> {
  const resume = async (text: string): Promise<Command> =>
    (await askLine(`${text} Press Enter to go on, or Ctrl-C to stop. `, signal)) === null
      ? { type: 'stop' }
      : { type: 'resume' };
  if (event.type === 'paused') return resume(`Paused: ${event.reason}`);
  const { id, prompt } = event;
  switch (prompt.kind) {
    case 'confirm':
      return { type: 'confirm', id, yes: await askYes(prompt, signal) };
    case 'hand-over':
      return resume(prompt.text);
    case 'question': {
      const text = await askLine(`${prompt.text} `, signal);
      return text?.trim() ? { type: 'reply', id, text } : { type: 'stop', reason: 'You gave no answer.' };
    }
    case 'pick': {
      const rows = prompt.candidates.map(({ text, p }, index) => `  ${index + 1}. ${text} (${p.toFixed(2)})`);
      tell([prompt.text, ...rows].join('\n'));
      const index = Number(await askLine('Its number, or Enter for none: ', signal)) - 1;
      return { type: 'pick', id, index: prompt.candidates[index] ? index : null };
    }
  }
}

/** Aborted by Ctrl-C or a request to end. A second one ends the process at once. */
export function interruption(): AbortSignal {
  const interrupted = new AbortController();
  const interrupt = () => {
    if (interrupted.signal.aborted) process.exit(1);
    interrupted.abort(new Error('You stopped it.'));
  };
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, interrupt);
  return interrupted.signal;
}
