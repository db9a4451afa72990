import type { PixelReader } from '../../core/perceive/pixels/pixel-reader.ts';
import type { Desktop } from '../../core/ports.ts';
import { Thread } from '../threads/thread.ts';
import { desktopService, type ReaderService } from './services.ts';

/** A `PixelReader` on a thread of its own. */
export function createPixelReader(desktop: Desktop): PixelReader & Pick<Thread<ReaderService>, 'wake' | 'close'> {
  const thread = new Thread<ReaderService>('pixels.worker', desktopService(desktop));
  return {
    refresh: (window, damage, { signal }) => thread.call('refresh', signal, window, damage),
    read: (request, { signal }) => thread.call('read', signal, request),
    stillThere: (window, bounds, { signal }) => thread.call('stillThere', signal, window, bounds),
    picture: async (within) => (thread.isRunning ? thread.call('picture', undefined, within) : null),
    forget() {
      // A thread that has died has forgotten too.
      if (thread.isRunning) thread.call('forget', undefined).catch(() => {});
    },
    wake: () => thread.wake(),
    close: () => thread.close(),
  };
}
