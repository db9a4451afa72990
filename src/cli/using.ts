import { Client } from '../host/agents/client.ts';
import { ancestorPids } from '../host/ancestors.ts';
import type { Host } from '../host/host.ts';
import type { Caller, Service } from '../host/service.ts';
import { tell } from './output.ts';
import { interruption } from './terminal.ts';

type Terminal = Caller & { signal: AbortSignal };

async function use<S extends Service>(service: S, work: (service: S, caller: Terminal) => Promise<number>) {
  try {
    process.exitCode = await work(service, { pids: ancestorPids(), signal: interruption(), notice: tell });
  } finally {
    await service.close();
  }
}

/** Does a command's work through the running app, or alone, and exits with the code that it gives. */
export async function usingService(work: (service: Service, caller: Terminal) => Promise<number>): Promise<void> {
  await use(new Client(), work);
}

/** The same, for work that is always done in this process. */
export async function usingHost(work: (host: Host, caller: Terminal) => Promise<number>): Promise<void> {
  const { createHost } = await import('../host/host.ts');
  await use(createHost(), work);
}
