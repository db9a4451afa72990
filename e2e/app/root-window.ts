import x11 from 'x11';
import type { Rect } from '../../native/protocol.ts';
import type { PrivateDesktop } from '../harness/desktop.ts';

const Z_PIXMAP = 2;
const ALL_PLANES = 0xffffffff;

/** What is really on the screen, as BGRA rows, read without the product and without starting a program each time. */
export async function watchScreen(desktop: PrivateDesktop) {
  const { client, screen } = await new Promise((resolve, reject) =>
    x11.createClient({ display: desktop.variables.DISPLAY }, (error, display) =>
      error ? reject(error) : resolve(display),
    ),
  );
  return {
    read: ({ x, y, width, height }: Rect) =>
      new Promise<Buffer>((resolve, reject) =>
        client.GetImage(Z_PIXMAP, screen[0].root, x, y, width, height, ALL_PLANES, (error, image) =>
          error ? reject(error) : resolve(image.data),
        ),
      ),
    close: () => client.terminate(),
  };
}
