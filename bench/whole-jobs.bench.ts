/** A job of the real-program bench by its plan, against its own input events with no looking. FARTHING_SLICE takes other jobs. */
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { attempt } from './jobs/attempt.ts';
import { timeInput } from './jobs/blind.ts';
import { install } from './jobs/install.ts';
import { loadProgram, sliceOf } from './jobs/load.ts';
import { ms, printTable, quantile, times } from './perception/rig.ts';

/** Of every toolkit, and all from Debian. */
const PROGRAMS = [
  ...[
    'mousepad',
    'geany',
    'thunar',
    'gnumeric',
    'homebank',
    'gimp',
    'inkscape',
    'nautilus',
    'calculator',
    'text-editor',
  ],
  ...['kate', 'dolphin', 'okular', 'sqlitebrowser', 'writer', 'calc', 'impress', 'chromium', 'firefox', 'dokuwiki'],
];
const SLICE = Number(process.env.FARTHING_SLICE ?? 0);

const programs = await Promise.all(PROGRAMS.map(async (id) => ({ id, program: await loadProgram(id) })));
await install(programs.map(({ program }) => program));
const folder = mkdtempSync(join(tmpdir(), 'farthing-bench-'));
const measured: { id: string; events: number; blind: number; whole: number }[] = [];
const failed: string[] = [];
try {
  for (const { id: name, program } of programs) {
    const acting = program.jobs.filter(({ check, impossible }) => check && !impossible);
    const job = sliceOf(name, acting, SLICE);
    const id = `${name}/${job.id}`;
    let blind = { ms: 0, events: 0 };
    // It goes first, so that the code is as warm as in a running app.
    const held = await attempt(id, program, job, { folder, prepare: ({ desktop }) => (blind = timeInput(desktop)) });
    const run = await attempt(id, program, job, { folder });
    if (held.failed || run.failed) failed.push(id);
    else measured.push({ id, events: blind.events, blind: blind.ms, whole: run.seconds * 1000 });
  }
} finally {
  rmSync(folder, { recursive: true });
}

const ratios = measured.map(({ whole, blind }) => whole / blind);
const summary = (name: string, share: number) => [
  name,
  ...(['events', 'blind', 'whole'] as const).map((key) =>
    Math.round(
      quantile(
        measured.map((job) => job[key]),
        share,
      ),
    ),
  ),
  times(quantile(ratios, share)),
];
printTable(
  'A whole job (target: within 2× at the median, 4× at the 90th percentile)',
  ['Job', 'Input events', 'Blind, ms', 'By its plan, ms', 'Ratio'],
  [
    ...measured.map(({ id, events, blind, whole }) => [id, events, ms(blind), ms(whole), times(whole / blind)]),
    summary('Median of each column', 0.5),
    summary('90th percentile', 0.9),
  ],
  `Each job is run twice. In one run only its input events are timed, each until no thread of the desktop is at work and any window that it opens is there. Failed, and left out: ${failed.join(', ') || 'none'}.`,
);
