import { Worker } from 'node:worker_threads';
import { HelperError } from '../../../native/protocol.ts';
import type { PixelReader } from '../../core/perceive/pixels/pixel-reader.ts';
import type { Desktop } from '../../core/ports.ts';
import { builtEntry } from '../paths.ts';
import { Link } from './link.ts';
import { desktopService, type ReaderService } from './services.ts';

/** A `PixelReader` on a thread of its own, which starts on first use and again after a crash. */
export function createPixelReader(desktop: Desktop): PixelReader & { close(): Promise<void> } {
  let running: { worker: Worker; link: Link<ReaderService> } | null = null;

  function start() {
    const worker = new Worker(builtEntry('pixels.worker'), { execArgv: [] });
    const link = new Link<ReaderService>(worker, desktopService(desktop));
    const ended = (cause: string) => {
      if (running?.worker === worker) running = null;
      link.fail(new HelperError('failed', `The pixel reader ended (${cause}).`));
    };
    worker.on('error', (error) => ended(error.message));
    worker.on('exit', (code) => ended(`exit code ${code}`));
    return { worker, link };
  }

  /** The thread keeps the process alive only while it is being waited for. */
  async function ask<T>(question: (link: Link<ReaderService>) => Promise<T>): Promise<T> {
    running ??= start();
    const { worker, link } = running;
    worker.ref();
    try {
      return await question(link);
    } finally {
      if (!link.busy) worker.unref();
    }
  }

  return {
    refresh: (window, damage, { signal }) => ask((link) => link.call('refresh', signal, window, damage)),
    read: (request, { signal }) => ask((link) => link.call('read', signal, request)),
    stillThere: (window, bounds, { signal }) => ask((link) => link.call('stillThere', signal, window, bounds)),
    picture: async (within) => running && ask((link) => link.call('picture', undefined, within)),
    forget() {
      // A thread that has died has forgotten too.
      if (running) ask((link) => link.call('forget', undefined)).catch(() => {});
    },
    async close() {
      const worker = running?.worker;
      running = null;
      await worker?.terminate();
    },
  };
}
