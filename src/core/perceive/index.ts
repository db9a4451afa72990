import { LivePerceiver, type PerceiverParts } from './live-perceiver.ts';
import type { Perceiver } from './perceiver.ts';

export type { PerceiverParts } from './live-perceiver.ts';
export { candidateWindows, type OwnProcesses } from './target/choice.ts';

export function createPerceiver(parts: PerceiverParts): Perceiver {
  return new LivePerceiver(parts);
}
