import { appendFile, mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { Fault } from '../../core/errors.ts';
import type { Picture } from '../../core/perceive/perceiver.ts';
import type { Recorder, RunHeader } from '../../core/run/record.ts';
import { errorCode, FILE_MODE, FOLDER_MODE, makePrivateFolder, writeFault, writePrivate } from './private-files.ts';
import { HEADER_FILE, LEFT_FILE, MAX_STEPS_BYTES, STEPS_FILE } from './run-reader.ts';

/** Past this a run goes on without pictures. */
const MAX_PICTURE_BYTES = 256 * 1024 * 1024;
/** Raw pictures are megabytes each, so steps that outrun the encoder go without rather than fill memory. */
const MAX_PICTURES_WAITING = 16;

async function makeFolder(runs: string, startedAt: number): Promise<string> {
  makePrivateFolder(runs);
  for (let time = startedAt; ; time++) {
    const folder = join(runs, new Date(time).toISOString().replace(/[:.]/g, '-'));
    try {
      await mkdir(folder, { mode: FOLDER_MODE });
      return folder;
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw writeFault(error, runs);
    }
  }
}

export async function startRecord(
  runs: string,
  header: RunHeader,
  toPng: (picture: Picture) => Promise<Uint8Array>,
): Promise<Recorder> {
  const folder = await makeFolder(runs, header.startedAt);
  const writeHeader = (value: RunHeader) =>
    writePrivate(join(folder, HEADER_FILE), `${JSON.stringify(value, null, 2)}\n`, { durable: false });
  await writeHeader(header).catch(async (error) => {
    await rm(folder, { recursive: true, force: true });
    throw error;
  });

  const waiting = new Set<Promise<void>>();
  let pictures = 0;
  let pictureBytes = 0;
  let stepBytes = 0;
  return {
    folder,
    async append(entry) {
      const line = Buffer.from(`${JSON.stringify(entry)}\n`);
      stepBytes += line.length;
      if (stepBytes > MAX_STEPS_BYTES) {
        throw new Fault('refused', "The run's record reached its limit of 256 MB: split the goal into smaller ones.");
      }
      const path = join(folder, STEPS_FILE);
      await appendFile(path, line, { mode: FILE_MODE }).catch((error) => {
        throw writeFault(error, path);
      });
    },
    keepPicture(picture) {
      if (pictureBytes > MAX_PICTURE_BYTES || waiting.size >= MAX_PICTURES_WAITING) return null;
      const name = `picture-${String(++pictures).padStart(3, '0')}.png`;
      const path = join(folder, name);
      const written = toPng(picture)
        .then((png) => {
          pictureBytes += png.length;
          return writeFileAtomic(path, Buffer.from(png), { mode: FILE_MODE, fsync: false });
        })
        // Readers expect a picture to be missing now and then.
        .catch(() => {})
        .finally(() => waiting.delete(written));
      waiting.add(written);
      return name;
    },
    async finish(end, left) {
      await Promise.all([
        // An agent is not told where the record is, and waits for its answer.
        ...(header.request.byAgent ? [] : waiting),
        left && writePrivate(join(folder, LEFT_FILE), JSON.stringify(left), { durable: false }),
      ]);
      await writeHeader({ ...header, end });
    },
  };
}
