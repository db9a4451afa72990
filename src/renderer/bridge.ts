import { messageOf } from '../core/errors.ts';
import type { Bridge, Payload, Push, Reply, RequestName } from '../preload/channels.ts';
import { applyPush, useApp, useFailure } from './store.ts';

declare global {
  interface Window {
    farthing: Bridge;
  }
}

/** Rejects with one sentence for the user. */
export async function ask<N extends RequestName>(name: N, payload: Payload<N>): Promise<Reply<N>> {
  const answer = await window.farthing.request(name, payload);
  if ('error' in answer) throw new Error(answer.error);
  return answer.value as Reply<N>;
}

let failed: RequestName | undefined;

/** For a request whose answer is not needed. A failure is shown in the banner, until the same request succeeds. */
export function tell<N extends RequestName>(name: N, payload: Payload<N>): void {
  ask(name, payload).then(
    () => name === failed && useFailure.setState({ text: null }),
    (error) => {
      failed = name;
      showFailure(error);
    },
  );
}

export function showFailure(error: unknown): void {
  useFailure.setState({ text: messageOf(error) });
}

/** Keeps the store in step with the main process, and resolves once it is filled. */
export async function connect(onPush: (push: Push) => void): Promise<void> {
  await new Promise<void>((filled) => {
    window.farthing.listen((push) => {
      useApp.setState((state) => applyPush(state, push));
      onPush(push);
      if (useApp.getState().platform) filled();
    });
    tell('window:ready', {});
  });
  document.documentElement.dataset.platform = useApp.getState().platform;
}
