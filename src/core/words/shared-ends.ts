/** How many characters two texts have in common at their start, and then at their end. */
export function sharedEnds(a: string, b: string): [start: number, end: number] {
  let [start, end] = [0, 0];
  const shorter = Math.min(a.length, b.length);
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a.at(-1 - end) === b.at(-1 - end)) end++;
  return [start, end];
}
