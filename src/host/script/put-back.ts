import { rename, rm, rmdir } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join } from 'node:path';
import type { ScriptResult } from '../../core/act/scripts.ts';
import { causeOf, errorCode } from '../storage/private-files.ts';
import { entryAt } from './file-watch.ts';

/** Moves the very file that a run moved back to `to`, or with no `to` removes the folder that it made, if that is empty. */
export async function putBack({ file = '', inode, to }: Record<string, string>, trash: string): Promise<ScriptResult> {
  const refuse = (reason: string): ScriptResult => ({ ok: false, reason });
  if (!isAbsolute(file) || !isAbsolute(to ?? '/')) return refuse('It takes whole paths.');
  const [now, taken] = await Promise.all([entryAt(file), to ? entryAt(to) : null]);
  if (to ? taken?.inode === inode : !now) return { ok: true, changes: [], verified: true };
  if (now?.inode !== inode) return refuse('It has been moved, replaced or deleted since.');
  if (taken) return refuse(`Another '${basename(taken.path)}' is in its old place.`);
  try {
    await (to ? rename(file, to) : rmdir(file));
  } catch (error) {
    return refuse(errorCode(error) === 'ENOTEMPTY' ? 'It is not empty.' : `It could not be moved: ${causeOf(error)}.`);
  }
  if (dirname(file) === trash && basename(trash) === 'files')
    await rm(join(trash, '..', 'info', `${basename(file)}.trashinfo`), { force: true });
  const did = to
    ? `put '${basename(to)}' back in '${basename(dirname(to))}'`
    : `removed the empty folder '${basename(file)}'`;
  return { ok: true, changes: [did], verified: true };
}
