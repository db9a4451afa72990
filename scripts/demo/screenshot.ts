import { writeFile } from 'node:fs/promises';
import x11, { type Setup } from 'x11';
import type { PngService } from '../../src/host/storage/png.worker.ts';
import { Thread } from '../../src/host/threads/thread.ts';

const Z_PIXMAP = 2;
const ALL_PLANES = 0xffffffff;

/** Pictures of a whole private desktop. The helper captures only a target, and never Farthing's own panel. */
export async function openCamera(display: string, width: number, height: number) {
  const { client, screen } = await new Promise<Setup>((resolve, reject) => {
    x11.createClient({ display }, (error, setup) => (error ? reject(error) : resolve(setup))).on('error', reject);
  });
  const png = new Thread<PngService>('png.worker');
  return async (file: string): Promise<void> => {
    const pixels = await new Promise<Buffer>((resolve, reject) => {
      client.GetImage(Z_PIXMAP, screen[0]?.root ?? 0, 0, 0, width, height, ALL_PLANES, (error, image) => {
        if (error) reject(error);
        else resolve(image.data);
        return true;
      });
    });
    await writeFile(
      file,
      await png.call('toPng', undefined, { bounds: { x: 0, y: 0, width, height }, width, height, pixels }),
    );
  };
}
