import type { Rect } from '../../../../native/protocol.ts';

/** The stretches of one row, as start, end, start, end… with each end exclusive. */
export type Spans = number[];

/** Connected spans. `area` counts their pixels, and `hull` also those between them in each row. */
export interface Blob extends Rect {
  area: number;
  hull: number;
  /** Its first span, for `spansOf`. */
  first: number;
}

export interface Blobs {
  blobs: Blob[];
  spansOf(blob: Blob, visit: (y: number, start: number, end: number) => void): void;
}

export function rootOf(parents: Int32Array, index: number): number {
  let at = index;
  for (let up = parents[at] ?? at; up !== at; up = parents[at] ?? at) {
    parents[at] = parents[up] ?? up;
    at = up;
  }
  return at;
}

/** The lower index becomes the root, so a root always comes before its members. */
export function join(parents: Int32Array, a: number, b: number): void {
  const rootA = rootOf(parents, a);
  const rootB = rootOf(parents, b);
  if (rootA < rootB) parents[rootB] = rootA;
  else parents[rootA] = rootB;
}

/** Joins spans that share a column in neighbouring rows. `rows[0]` is at `top`. The cost is by span, not by pixel. */
export function findBlobs(rows: Spans[], top = 0): Blobs {
  const count = rows.reduce((sum, row) => sum + row.length / 2, 0);
  const store = new Int32Array(count * 6);
  const column = (index: number) => store.subarray(index * count, (index + 1) * count);
  const [starts, ends, ys, parents, next, owners] = [column(0), column(1), column(2), column(3), column(4), column(5)];
  let id = 0;
  let above = 0;
  for (let y = 0; y < rows.length; y++) {
    const row = rows[y] ?? [];
    const rowStart = id;
    for (let i = 0; i < row.length; i += 2, id++) {
      const start = row[i] ?? 0;
      const end = row[i + 1] ?? 0;
      starts[id] = start;
      ends[id] = end;
      ys[id] = y + top;
      parents[id] = id;
      while (above < rowStart && (ends[above] ?? 0) <= start) above++;
      for (let other = above; other < rowStart && (starts[other] ?? 0) < end; other++) join(parents, id, other);
    }
    above = rowStart;
  }

  const blobs: Blob[] = [];
  const lasts: number[] = [];
  for (let span = 0; span < count; span++) {
    const root = rootOf(parents, span);
    const start = starts[span] ?? 0;
    const end = ends[span] ?? 0;
    const y = ys[span] ?? 0;
    if (root === span) {
      owners[span] = blobs.length;
      blobs.push({ x: start, y, width: end - start, height: 1, area: end - start, hull: end - start, first: span });
      lasts.push(span);
      continue;
    }
    const owner = owners[root] ?? 0;
    const blob = blobs[owner] as Blob;
    const last = lasts[owner] ?? 0;
    const right = Math.max(blob.x + blob.width, end);
    blob.x = Math.min(blob.x, start);
    blob.width = right - blob.x;
    blob.height = y - blob.y + 1;
    blob.area += end - start;
    blob.hull += end - (ys[last] === y ? (ends[last] ?? 0) : start);
    next[last] = span;
    lasts[owner] = span;
  }
  return {
    blobs,
    spansOf(blob, visit) {
      let span = blob.first;
      do {
        visit(ys[span] ?? 0, starts[span] ?? 0, ends[span] ?? 0);
        span = next[span] ?? 0;
      } while (span > 0);
    },
  };
}
