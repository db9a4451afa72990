import { existsSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import writeFileAtomic from 'write-file-atomic';
import { Fault, messageOf } from '../../core/errors.ts';

/** What Farthing stores shows the user's screen and words, so only the user may read it. */
export const FILE_MODE = 0o600;
export const FOLDER_MODE = 0o700;

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** The system's own words, such as `read-only file system (EROFS)`. */
export function causeOf(error: unknown): string {
  const known = error instanceof Error && 'errno' in error && getSystemErrorMap().get(Number(error.errno));
  return known ? `${known[1]} (${known[0]})` : messageOf(error);
}

export function writeFault(error: unknown, path: string): Fault {
  const code = errorCode(error);
  if (code === 'ENOSPC' || code === 'EDQUOT') {
    return new Fault('not-ready', `The disk is full, so ${path} could not be written: free some space.`);
  }
  return new Fault(
    'not-ready',
    `${path} could not be written: ${causeOf(error)}. Fix that, or set FARTHING_HOME to another folder.`,
  );
}

/** One level at a time, because Node's recursive `mkdir` reports a read-only disk as ENOENT. */
export function makePrivateFolder(path: string): void {
  if (existsSync(path)) return;
  makePrivateFolder(dirname(path));
  try {
    mkdirSync(path, { mode: FOLDER_MODE });
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw writeFault(error, path);
  }
}

/** Readers see the old content or the new, never a part. `durable` also holds through a power cut. */
export async function writePrivate(path: string, content: string, { durable = true } = {}): Promise<void> {
  makePrivateFolder(dirname(path));
  try {
    await writeFileAtomic(path, content, { mode: FILE_MODE, fsync: durable });
  } catch (error) {
    throw writeFault(error, path);
  }
}
