import type { Socket } from 'node:net';
import pTimeout from 'p-timeout';
import type { Confirmation } from '../../core/act/actor.ts';
import { faultOf } from '../../core/errors.ts';
import type { Run, RunEvent, RunRequest } from '../../core/run/events.ts';
import type { Host } from '../host.ts';
import { claim, socketPath } from '../local-socket.ts';
import { packageVersion } from '../paths.ts';
import type { Caller } from '../service.ts';
import { type FromApp, FromCaller, Line } from './messages.ts';

/** A caller does not wait for ever on a user who is away. The question stays in the panel. */
const ALLOW_WAIT_MS = 15_000;

/** The app's side of serving the command line, MCP and the library. */
export interface Panel {
  /** Asks the user whether others may go through the app. The answer is kept in the settings. */
  allow(): Promise<boolean>;
  /** Asks about a single move, for a caller with no way to reach the user. Withdrawn when `signal` aborts. */
  confirm(confirmation: Confirmation, signal: AbortSignal): Promise<boolean>;
  /** A caller started a run. Gives the listener for its events. */
  onRun(run: Run, request: RunRequest): (event: RunEvent) => void;
}

async function serveCall(host: Host, panel: Panel, line: Line<FromCaller, FromApp>): Promise<void> {
  const first = await line.next();
  if (first?.type !== 'call') return;
  const { call, pids, asker } = first;
  const gone = new AbortController();
  let run: Run | undefined;
  let confirmed = (_yes: boolean) => {};
  void (async () => {
    for (let message = await line.next(); message; message = await line.next()) {
      if (message.type === 'command') run?.send(message.command);
      else if (message.type === 'confirmed') confirmed(message.yes);
    }
    gone.abort(new Error('The caller went away.'));
    confirmed(false);
  })();

  const confirmers: Record<typeof asker, Caller['confirm']> = {
    nobody: undefined,
    panel: (confirmation) => panel.confirm(confirmation, gone.signal),
    caller: (confirmation) =>
      new Promise((resolve) => {
        confirmed = resolve;
        if (gone.signal.aborted) resolve(false);
        line.send({ type: 'confirm', confirmation });
      }),
  };
  const notice = (text: string) => line.send({ type: 'notice', text });
  const caller = { pids, signal: gone.signal, notice, confirm: confirmers[asker] };
  if (call.method === 'observe') line.send({ type: 'snapshot', snapshot: await host.observe(call.request, caller) });
  else if (call.method === 'act') line.send({ type: 'effect', effect: await host.act(call.request, caller) });
  else {
    const request = { ...call.request, attended: asker !== 'nobody' };
    let show: ((event: RunEvent) => void) | undefined;
    const listener = (event: RunEvent) => {
      show?.(event);
      line.send({ type: 'event', event });
    };
    run = await host.run(request, listener, caller);
    show = panel.onRun(run, request);
    line.send({ type: 'started' });
    await run.ended;
  }
}

/** Listens on an owner-only local socket, never a port. Gives the function that stops it. */
export async function serveAgents(host: Host, panel: Panel): Promise<() => Promise<void>> {
  const sockets = new Set<Socket>();
  let asking: Promise<boolean> | null = null;

  async function allowed(line: Line<FromCaller, FromApp>): Promise<boolean> {
    const { allowAgents } = await host.settings.load();
    const { problem } = host.settings;
    // No answer could be kept. Working alone, the caller reads the same file and is told what is wrong with it.
    if (problem && (problem.blocks || allowAgents === 'ask')) return false;
    if (allowAgents !== 'ask') return allowAgents === 'yes';
    asking ??= panel
      .allow()
      .then(async (yes) => (await host.settings.update({ allowAgents: yes ? 'yes' : 'no' })).allowAgents === 'yes')
      .finally(() => {
        asking = null;
      });
    line.send({ type: 'notice', text: 'Farthing is running, and asks in its panel whether this may go through it.' });
    return pTimeout(asking, { milliseconds: ALLOW_WAIT_MS, fallback: () => false });
  }

  async function serve(line: Line<FromCaller, FromApp>): Promise<void> {
    const hello = await line.next();
    if (hello?.type !== 'hello') return;
    const version = packageVersion();
    if (hello.version !== version) {
      const reason = `The running Farthing is version ${version} and this is ${hello.version}, so this works alone: update the older one.`;
      line.send({ type: 'declined', reason });
    } else if (await allowed(line)) {
      line.send({ type: 'welcome' });
      await serveCall(host, panel, line);
    } else line.send({ type: 'declined', reason: null });
  }

  const server = await claim(await socketPath('app', host.env), (socket) => {
    sockets.add(socket.once('close', () => sockets.delete(socket)));
    const line = new Line<FromCaller, FromApp>(socket, FromCaller);
    void serve(line)
      .catch((error) => {
        const { kind, message } = faultOf(error);
        line.send({ type: 'fault', kind, message });
      })
      .finally(() => line.close());
  });
  return async () => {
    for (const socket of sockets) socket.destroy();
    if (server) await new Promise((resolve) => server.close(resolve));
  };
}
