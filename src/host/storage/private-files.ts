import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { Fault, messageOf } from '../../core/errors.ts';

/** What Farthing stores shows the user's screen and words, so only the user may read it. */
export const FILE_MODE = 0o600;
export const FOLDER_MODE = 0o700;

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

export function writeFault(error: unknown, path: string): Fault {
  const code = errorCode(error);
  if (code === 'ENOSPC' || code === 'EDQUOT') {
    return new Fault('not-ready', `The disk is full, so ${path} could not be written: free some space.`);
  }
  const cause = code ?? messageOf(error);
  return new Fault(
    'not-ready',
    `${path} could not be written (${cause}): fix that, or set FARTHING_HOME to another folder.`,
  );
}

/** Readers see the old content or the new, never a part. `durable` also holds through a power cut. */
export async function writePrivate(path: string, content: string, { durable = true } = {}): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true, mode: FOLDER_MODE });
    await writeFileAtomic(path, content, { mode: FILE_MODE, fsync: durable });
  } catch (error) {
    throw writeFault(error, path);
  }
}
