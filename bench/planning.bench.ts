/** How long the keyless planners take over a first plan, once the model is loaded and the program has been seen. */
import { progressOf } from '../src/core/ports.ts';
import { createEmbeddedPlanner, createFollower } from '../src/core/run/planning.ts';
import { Settings } from '../src/core/settings.ts';
import { LocalEncoder } from '../src/host/encoder.ts';
import { loadProgram } from './jobs/load.ts';
import { loadSweeps } from './knowledge/sweeps.ts';
import { median } from './perception/rig.ts';
import { loadHowTos } from './train/reader/sources.ts';

const encoder = new LocalEncoder();
const follower = createFollower({
  embedded: createEmbeddedPlanner({ encoder }),
  knowledge: { language: () => encoder.language(), howTos: loadHowTos() },
  floor: Settings.parse({}).floor,
});

const times: number[] = [];
for (const [id, { start }] of loadSweeps()) {
  const program = await loadProgram(id);
  for (const [at, { say }] of program.jobs.entries()) {
    // Each goal is new, and so is each snapshot, as on a live screen.
    const when = { now: Date.now(), locale: 'en-US', timeZone: 'UTC' };
    const situation = {
      goal: say,
      platform: 'linux' as const,
      ...when,
      guidance: [],
      history: [],
      snapshot: structuredClone(start),
    };
    const began = performance.now();
    await follower.decide(situation, undefined, progressOf());
    if (at > 0) times.push(performance.now() - began);
  }
}
await encoder.close();

const slow = times.toSorted((a, b) => a - b)[Math.floor(0.9 * times.length)] ?? 0;
console.log('| Goals | Median | 90th percentile |\n|---|---|---|');
console.log(`| ${times.length} | ${median(times).toFixed(0)} ms | ${slow.toFixed(0)} ms |`);
