export { createLadder } from './ladder.ts';
export { Meter } from './meter.ts';
export { recordedSight, recordedTransport } from './recorded.ts';
export { tryEndpoint } from './trial.ts';
export { createSight } from './vision/sight.ts';
