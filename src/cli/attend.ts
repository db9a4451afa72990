import type { Command, Run, RunEvent, RunRequest } from '../core/run/events.ts';
import type { Caller, Service } from '../host/service.ts';

export interface Attendant {
  listener(event: RunEvent): void;
  /** Puts a prompt or a pause to the user. `withdrawn` aborts when it has been answered elsewhere. */
  answer?(event: Extract<RunEvent, { type: 'prompt' | 'paused' }>, withdrawn: AbortSignal): Promise<Command>;
}

/** Starts a run, and sends back the user's answer to whatever it waits for. */
export async function attend(
  service: Service,
  request: Omit<RunRequest, 'attended'>,
  caller: Caller,
  { listener, answer }: Attendant,
): Promise<Run> {
  let asking = new AbortController();
  const run: Run = await service.run(
    { ...request, attended: answer !== undefined },
    (event) => {
      if (['answered', 'resumed', 'end', 'prompt', 'paused'].includes(event.type)) asking.abort();
      listener(event);
      if (!answer || (event.type !== 'prompt' && event.type !== 'paused')) return;
      asking = new AbortController();
      const { signal } = asking;
      void answer(event, signal)
        .catch((): Command => ({ type: 'stop', reason: 'The question could not be put to you.' }))
        .then((command) => signal.aborted || run.send(command));
    },
    caller,
  );
  return run;
}
