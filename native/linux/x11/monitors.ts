import { contains } from '../../geometry.ts';
import type { Point, Rect, Result } from '../../protocol.ts';
import { type Display, ifClosed, words } from './display.ts';

type Monitor = Result<'displays'>['displays'][number];

const GET_MONITORS = 42;
/** A pointer thrown into a corner can bounce back by a pixel or two. */
const CORNER_SIZE = 3;

export async function listMonitors(display: Display): Promise<Monitor[]> {
  const randr = await display.extension('randr');
  const ask = (major: number) =>
    display.ask<Buffer>((done) => display.send(major, GET_MONITORS, words(display.root, 1), done));
  const reply = randr && (await ask(randr.majorOpcode).catch(ifClosed(null)));
  const monitors: Monitor[] = [];
  for (let at = 24; reply && monitors.length < reply.readUInt32LE(4); at += 24 + 4 * reply.readUInt16LE(at + 6)) {
    const [x, y] = [reply.readInt16LE(at + 8), reply.readInt16LE(at + 10)];
    const bounds = { x, y, width: reply.readUInt16LE(at + 12), height: reply.readUInt16LE(at + 14) };
    monitors.push({ id: reply.readUInt32LE(at), bounds, scale: 1, primary: reply[at + 4] === 1 });
  }
  const [first] = monitors;
  if (!first) return [{ id: 0, bounds: await screenBounds(display), scale: 1, primary: true }];
  if (!monitors.some(({ primary }) => primary)) first.primary = true;
  return monitors;
}

export async function screenBounds(display: Display): Promise<Rect> {
  const { width, height } = await display.geometry(display.root);
  return { x: 0, y: 0, width, height };
}

/** True in a corner that stops the pointer. Where two displays meet, it only passes through. */
export function inCorner({ x, y }: Point, displays: Rect[]): boolean {
  const wall = (point: Point) => !displays.some((display) => contains(display, point));
  const steps = [-CORNER_SIZE, CORNER_SIZE];
  return steps.some((step) => wall({ x: x + step, y })) && steps.some((step) => wall({ x, y: y + step }));
}
