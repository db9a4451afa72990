import { cp, readdir, readFile, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Fault, messageOf } from '../../core/errors.ts';
import type { RunHeader, RunRecord } from '../../core/run/record.ts';
import type { Settings } from '../../core/settings.ts';
import { readHeader, readRun } from './run-reader.ts';

const RUN_NAME = /^\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d-\d{3}Z$/;
const DAY_MS = 86_400_000;

/** `id` is the folder's name. A damaged run has `problem` in place of its header. */
export type RunSummary = { id: string; folder: string } & ({ header: RunHeader } | { problem: string });

function startOf(id: string): number {
  return Date.parse(id.replace(/T(\d\d)-(\d\d)-(\d\d)-/, 'T$1:$2:$3.'));
}

async function sizeOf(folder: string): Promise<number> {
  const names = await readdir(folder).catch(() => []);
  const found = await Promise.all(names.map((name) => stat(join(folder, name)).catch(() => null)));
  return found.reduce((sum, file) => sum + (file?.size ?? 0), 0);
}

/** The history of runs. It touches only folders that are named as runs are. */
export class RunStore {
  readonly folder: string;
  /** A finished run does not grow, so each is measured once. */
  readonly #sizes = new Map<string, number>();

  constructor(folder: string) {
    this.folder = folder;
  }

  /** Newest first. */
  async list(limit = Number.POSITIVE_INFINITY): Promise<RunSummary[]> {
    const summaries: RunSummary[] = [];
    for (const id of (await this.#ids()).slice(0, limit)) {
      const folder = this.pathOf(id);
      const read = await readHeader(folder).then(
        (header) => ({ header }),
        (error) => ({ problem: messageOf(error) }),
      );
      summaries.push({ id, folder, ...read });
    }
    return summaries;
  }

  pathOf(id: string): string {
    if (!RUN_NAME.test(id)) throw new Fault('usage', `'${id}' is not the name of a run.`);
    return join(this.folder, id);
  }

  open(id: string): Promise<RunRecord> {
    return readRun(this.pathOf(id));
  }

  /** PNG bytes, or null when the picture was not kept. */
  picture(id: string, name: string): Promise<Uint8Array | null> {
    return readFile(join(this.pathOf(id), basename(name))).catch(() => null);
  }

  /** Copies a run into another folder, from where `replay` can still read it. */
  async export(id: string, into: string): Promise<string> {
    const copy = join(into, `farthing-run-${id}`);
    await cp(this.pathOf(id), copy, { recursive: true, force: false, errorOnExist: true });
    return copy;
  }

  async remove(id: string): Promise<void> {
    await rm(this.pathOf(id), { recursive: true, force: true });
    this.#sizes.delete(id);
  }

  /** Gives how many were removed. */
  async removeAll(): Promise<number> {
    const ids = await this.#ids();
    for (const id of ids) await this.remove(id);
    return ids.length;
  }

  /** Removes the oldest runs until the rest are within the limits. The newest always stays. */
  async prune({ retentionDays, retentionMegabytes }: Settings, now: number): Promise<void> {
    let total = 0;
    for (const [index, id] of (await this.#ids()).entries()) {
      const size = this.#sizes.get(id) ?? (await sizeOf(this.pathOf(id)));
      // The newest may still be getting its last pictures.
      if (index > 0) this.#sizes.set(id, size);
      total += size;
      const expired = now - startOf(id) > retentionDays * DAY_MS || total > retentionMegabytes * 1024 * 1024;
      if (expired && index > 0) await this.remove(id);
    }
  }

  async #ids(): Promise<string[]> {
    const names = await readdir(this.folder).catch(() => []);
    return names
      .filter((name) => RUN_NAME.test(name))
      .sort()
      .reverse();
  }
}
