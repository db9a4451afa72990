import type { Snapshot } from '../../src/core/perceive/snapshot.ts';
import type { Host } from '../../src/host/host.ts';

/** Ends the wait on a window that never stands still, such as a player's. */
const MOST_LOOKS = 6;

/** Looks until two looks agree, for a program that has only just been started. */
export async function settledView(host: Host): Promise<Snapshot> {
  let last = '';
  for (let look = 1; ; look++) {
    const snapshot = await host.observe({ reach: 'view', limit: Number.MAX_SAFE_INTEGER }).catch((error) => {
      // A window that is still finding its size can fail a look.
      if (look === MOST_LOOKS) throw error;
      return null;
    });
    if (!snapshot) continue;
    const ids = snapshot.items.map((item) => item.id).join();
    if (look === MOST_LOOKS || (ids !== '' && ids === last && !snapshot.loading)) return snapshot;
    last = ids;
  }
}
