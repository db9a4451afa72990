/** The models' side of a replay: their answers come from the record, and nothing leaves the machine. */

import type { Sight } from '../../core/planners/ladder.ts';
import { ModelFailure, type Transport } from '../../core/planners/model/endpoint.ts';
import type { RunRecord } from '../../core/run/record.ts';

export function recordedTransport({ turns }: RunRecord): Transport {
  const calls = turns.flatMap(({ decision }) => decision.calls);
  return async (_endpoint, request) => {
    const asked = JSON.stringify(request);
    const call = calls.findLast((one) => JSON.stringify(one.request) === asked);
    if (!call) throw new ModelFailure('useless', 'was not asked this in the recorded run');
    if (call.tokens.input > 0) return call.response;
    // A smaller request may have followed one that was turned away, and it is looked for in the same way.
    throw new ModelFailure('rejected', 'did not answer this in the recorded run');
  };
}

/** A record has the names that vision gave in its snapshots, and what it picked in its decisions. */
export function recordedSight({ turns }: RunRecord): Sight {
  return async (situation) => {
    const { decision } = turns.find(({ snapshot }) => snapshot === situation.snapshot) ?? {};
    return decision?.decidedBy === 'vision' ? (decision.course?.planned ?? null) : null;
  };
}
