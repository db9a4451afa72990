/** How long a caller waits for an answer. FARTHING_ONLY names one measure. */
import { coldStart } from './latency/cold-start.ts';
import { keystroke } from './latency/keystroke.ts';
import { previews } from './latency/previews.ts';

for (const [name, measure] of Object.entries({ keystroke, previews, coldStart }))
  if ((process.env.FARTHING_ONLY ?? name) === name) await measure();
