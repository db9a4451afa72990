import { appendFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { ModelCall } from '../../core/planners/decision.ts';
import { FILE_MODE, makePrivateFolder, writeFault } from '../storage/private-files.ts';

const Line = z.object({ usd: z.number() });

function usdOf(line: string): number[] {
  try {
    return [Line.parse(JSON.parse(line)).usd];
  } catch {
    return [];
  }
}

/** A file for each local day and a line for each answered call. It holds no words, and outlives deleted runs. */
export class Ledger {
  readonly #folder: string;

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** One append, so that the app and the command can write at the same time. */
  async book({ rung, url, model, tokens, usd }: ModelCall, now: number): Promise<void> {
    const line = JSON.stringify({ at: new Date(now).toISOString(), rung, url, model, tokens, usd });
    const path = this.#fileOf(now);
    makePrivateFolder(this.#folder);
    try {
      await appendFile(path, `${line}\n`, { mode: FILE_MODE });
    } catch (error) {
      throw writeFault(error, path);
    }
  }

  async day(now: number): Promise<{ usd: number; calls: number }> {
    const amounts = (await readFile(this.#fileOf(now), 'utf8').catch(() => '')).split('\n').flatMap(usdOf);
    return { usd: amounts.reduce((a, b) => a + b, 0), calls: amounts.length };
  }

  #fileOf(now: number): string {
    const local = new Date(now - new Date(now).getTimezoneOffset() * 60_000);
    return join(this.#folder, `${local.toISOString().slice(0, 10)}.jsonl`);
  }
}
