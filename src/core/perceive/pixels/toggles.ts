/** Tells tick boxes, radio buttons and switches from icons, and whether they are on. */
import type { Rect } from '../../../../native/protocol.ts';
import { intersection } from '../../geometry.ts';
import { type Bitmap, encloses, extent, grown, shifted } from './bitmap.ts';
import type { Box } from './boxes.ts';
import { cut, DRAWN, groundsOf, type Ink, inkOf, normalised, tight } from './ink.ts';

export interface ToggleState {
  /** `box` is a tick box or a radio button. */
  kind: 'box' | 'switch';
  on: boolean;
}

/** `u` and `v` run from -1 to 1. */
interface Sample {
  u: number;
  v: number;
  amount: number;
}

/** Amounts of ink this far apart are different colours. */
const DISTINCT = 70;

function samplesOf({ width, height, data }: Ink): Sample[] {
  return Array.from(data, (amount, at) => ({
    u: (2 * (at % width) + 1) / width - 1,
    v: (2 * Math.floor(at / width) + 1) / height - 1,
    amount,
  }));
}

function median(samples: Sample[]): number {
  return samples.map(({ amount }) => amount).sort((a, b) => a - b)[samples.length >> 1] ?? 0;
}

/** The one colour of these samples, or null if they have several. */
function even(samples: Sample[]): number | null {
  const usual = median(samples);
  return samples.every(({ amount }) => Math.abs(amount - usual) < DISTINCT) ? usual : null;
}

/** Whether the ink reaches at least to the outline of a pill that fills `rect`, which for a square is a circle. */
function fillsPill(ink: Ink, rect: Rect): boolean {
  return Array.from({ length: rect.height }).every((_, y) => {
    const row = tight(ink, { ...rect, y: rect.y + y, height: 1 }, DRAWN / 4);
    const v = (2 * y + 1) / rect.height - 1;
    const curve = (rect.height / 2) * (1 - Math.sqrt(1 - v * v));
    return row && Math.max(row.x - rect.x, rect.x + rect.width - row.x - row.width) <= curve + 1.5;
  });
}

/** A tick box or a radio button, ticked or not: its outline is a square or a circle. */
export function isToggle(ink: Ink, rect: Rect): boolean {
  return rect.height >= 10 && Math.abs(rect.width - rect.height) <= 0.1 * rect.height + 1 && fillsPill(ink, rect);
}

/** A tick has a short arm down to its lowest point and a long one up to the right, and nothing between or under them. */
function holdsTick(samples: Sample[]): boolean {
  const inside = samples.filter(({ u, v }) => Math.max(Math.abs(u), Math.abs(v)) < 0.72);
  const ground = median(inside);
  const mark = inside.filter(({ amount }) => Math.abs(amount - ground) >= DISTINCT);
  const arm = ({ u, v }: Sample) => Math.abs(v - (0.42 - 1.1 * Math.abs(u + 0.17)));
  const shareOf = (test: (sample: Sample) => boolean) => mark.filter(test).length / mark.length;
  return (
    shareOf((sample) => arm(sample) < 0.48) > 0.9 &&
    shareOf(({ u }) => u < -0.25) > 0.1 &&
    shareOf(({ u, v }) => u > 0.2 && v < 0) > 0.15
  );
}

/** Its colour goes by the distance from its middle alone, and the dot there stands out from a ring around it. */
function holdsDot(samples: Sample[]): boolean {
  const ring = (from: number, to: number) =>
    samples.filter(({ u, v }) => Math.hypot(u, v) >= from && Math.hypot(u, v) < to);
  const dot = even(ring(0, 0.28));
  if (dot === null) return false;
  const quarter = (part: Sample[], a: number, b: number) => {
    const within = part.filter(({ u, v }) => u * a >= 0 && v * b >= 0);
    return within.reduce((sum, { amount }) => sum + amount, 0) / within.length;
  };
  const quarters = [1, -1].flatMap((a) => [1, -1].map((b) => quarter(ring(0, 0.85), a, b)));
  if (Math.max(...quarters) - Math.min(...quarters) > DISTINCT / 2) return false;
  // A dot that is the ground showing through needs a broad ring, or it is only the inside of a small O.
  const radii = dot < DRAWN ? [0.55] : [0.5, 0.58, 0.66, 0.74];
  return radii.some((radius) => Math.abs(median(ring(radius - 0.06, radius + 0.06)) - dot) >= 1.5 * DISTINCT);
}

/** A switch is a pill with a knob at one end. The knob is the end that is unlike the track between them. */
function switchOf(ink: Ink, samples: Sample[]): ToggleState | null {
  const aspect = ink.width / ink.height;
  const disc = (across: number, down: number, radius: number) =>
    even(samples.filter(({ u, v }) => Math.hypot(u * aspect - across, v - down) < radius));
  const [left, right] = [disc(1 - aspect, 0, 0.4), disc(aspect - 1, 0, 0.4)];
  const track = disc(0, -0.65, 0.14);
  if (left === null || right === null || track === null || Math.abs(left - right) < DISTINCT) return null;
  return { kind: 'switch', on: Math.abs(right - track) > Math.abs(left - track) };
}

/** Null for an empty tick box, which is found as a box, and for anything that is no toggle. */
export function toggleOf(ink: Ink): ToggleState | null {
  const { width, height } = ink;
  if (height < 10 || height > 72 || width > 2.5 * height || !fillsPill(ink, extent(ink))) return null;
  const samples = samplesOf(ink);
  const square = samples.some(({ u, v, amount }) => Math.hypot(u, v) > 1.12 + 1 / height && amount >= DRAWN);
  if (width >= 1.5 * height) return switchOf(ink, samples);
  // A tick in a circle says that something went well.
  const on = isToggle(ink, extent(ink)) && (square ? holdsTick(samples) : holdsDot(samples));
  return on ? { kind: 'box', on } : null;
}

/** A large switch is taken for a frame around a round box, and is never cut out as writing is. */
export function findSwitches(bitmap: Bitmap, boxes: Box[], figures: Rect[]): (ToggleState & { bounds: Rect })[] {
  const knobs = boxes.filter(({ blank, radius, width }) => blank && radius > 0.35 * width);
  return knobs.flatMap((knob) => {
    const track = [...figures, ...boxes].find(
      (rect) =>
        rect.height < 2 * knob.height &&
        rect.width >= 1.5 * rect.height &&
        rect.width <= 2.5 * rect.height &&
        encloses(rect, knob),
    );
    const rect = track && intersection(grown(track, 2), extent(bitmap));
    if (!rect) return [];
    const ink = normalised(inkOf(bitmap, rect, groundsOf(bitmap, rect)));
    const drawn = tight(ink, extent(ink), DRAWN / 2);
    const state = drawn && toggleOf(cut(ink, drawn));
    return state ? { ...state, bounds: shifted(drawn, rect.x, rect.y) } : [];
  });
}
