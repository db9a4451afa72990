import { availableParallelism } from 'node:os';
import { Engine } from './tesseract.ts';

/** An engine holds about 30 MB for each language. Node's pool has four threads, and one is left for other work. */
export const MOST_ENGINES = Math.min(3, availableParallelism());

interface Slot {
  key: string;
  engine: Engine | null;
}

const idle: Slot[] = Array.from({ length: MOST_ENGINES }, () => ({ key: '', engine: null }));
const waiting: ((slot: Slot) => void)[] = [];

function take(key: string): Slot | Promise<Slot> {
  const warm = idle.findIndex((slot) => slot.key === key);
  return idle.splice(Math.max(warm, 0), 1)[0] ?? new Promise((resolve) => waiting.push(resolve));
}

/** Lends an engine with these languages loaded. Engines stay warm, and the one used longest ago gives way. */
export async function withEngine<T>(dataNames: string[], work: (engine: Engine) => Promise<T>): Promise<T> {
  const key = dataNames.join('+');
  const slot = await take(key);
  try {
    if (slot.key !== key || !slot.engine) {
      slot.engine?.close();
      slot.engine = null;
      slot.engine = await Engine.load(dataNames);
      slot.key = key;
    }
    return await work(slot.engine);
  } finally {
    const next = waiting.shift();
    if (next) next(slot);
    else idle.push(slot);
  }
}
