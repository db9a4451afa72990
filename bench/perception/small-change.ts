import type { Site } from '../../e2e/harness/pages.ts';
import type { Session } from '../../e2e/perceive/session.ts';
import type { Snapshot } from '../../src/core/perceive/snapshot.ts';
import { PROGRAMS, type Program } from './programs.ts';
import { fullWalk, medianOf, ms, printTable, reaction, timed, times, wholeWindowOcr } from './rig.ts';

const ROUNDS = 5;
/** Only ends a hang. */
const GIVE_UP_MS = 30_000;

/** Makes a program's small change again and again, and times the snapshots that show it. */
export class Changes {
  readonly #session: Session;
  readonly #program: Program;
  #screen: Snapshot;
  #round = 0;

  constructor(session: Session, program: Program, screen: Snapshot) {
    this.#session = session;
    this.#program = program;
    this.#screen = screen;
  }

  /** The look alone, once the program has reacted. */
  read(): Promise<number> {
    return medianOf(ROUNDS, async () => {
      await this.#change();
      await reaction();
      return timed(() => this.#untilShown());
    });
  }

  /** From the input on, with the program's own reaction. */
  fromInput(): Promise<number> {
    return medianOf(ROUNDS, async () => {
      await reaction();
      return timed(() => this.#change().then(() => this.#untilShown()));
    });
  }

  #change(): Promise<unknown> {
    return this.#program.change(this.#session, this.#screen, ++this.#round);
  }

  async #untilShown(): Promise<void> {
    const deadline = performance.now() + GIVE_UP_MS;
    do {
      if (performance.now() > deadline) throw new Error(`No snapshot of ${this.#program.name} showed the change.`);
      this.#screen = await this.#session.observe();
    } while (!this.#program.shows(this.#screen, this.#round));
  }
}

export async function smallChanges(session: Session, site: Site): Promise<void> {
  const rows = [];
  for (const program of PROGRAMS) {
    const opened = await program.open(session, site);
    const screen = await session.lookAt(opened.window, program.ready);
    const changes = new Changes(session, program, screen);
    const [fromInput, read] = [await changes.fromInput(), await changes.read()];
    await session.perceiver.detach();
    const walk = await fullWalk(session, screen.target);
    const baseline = walk.ms + (program.drawn ? await wholeWindowOcr(session.helper, screen.target) : 0);
    rows.push([program.name, walk.nodes, ms(baseline), ms(read), times(baseline / read), ms(fromInput)]);
    await opened.close();
  }
  printTable(
    'From one small change to a snapshot that shows it (target: 100×)',
    ['Window', 'Nodes', 'pyatspi, ms', 'Snapshot, ms', 'Speed', 'From the input, ms'],
    rows,
    `A click or a key changes one thing, and once the program has reacted a snapshot is timed, as the median of ${ROUNDS}, against one pyatspi walk of every node (with whole-window OCR for the canvas). The last column starts at the input, so it includes the program's own reaction.`,
  );
}
