/** A program's data as lines, so that a check can name all that may change and nothing else. */
import { ok } from 'node:assert';
import { execFileSync } from 'node:child_process';

type Fact = string | RegExp;

export interface Facts {
  /** Throws unless exactly these facts are new, and exactly those are gone, since the start. */
  changed(added?: Fact[], gone?: Fact[]): void;
}

const fits = (line: string, fact: Fact) => (typeof fact === 'string' ? line === fact : fact.test(line));
const listed = (facts: Fact[]) => facts.join('; ').replaceAll('\n', '\\n') || 'nothing';

export function watchFacts(read: () => string[]): Facts {
  const before = read();
  return {
    changed(added = [], gone = []) {
      const now = read();
      const sides = [
        ['New', now.filter((line) => !before.includes(line)), added],
        ['Gone', before.filter((line) => !now.includes(line)), gone],
      ] as const;
      for (const [side, found, wanted] of sides) {
        const same = found.length === wanted.length && wanted.every((fact) => found.some((line) => fits(line, fact)));
        ok(same, `${side}: ${listed(found)}. Expected: ${listed(wanted)}.`);
      }
    },
  };
}

/** The rows that these statements give, with `|` between columns. */
export function sqliteRows(file: string, sql: string): string[] {
  const flags = ['-cmd', '.timeout 10000', '-newline', '\x1e', '-nullvalue', 'NULL'];
  return execFileSync('sqlite3', [...flags, file, sql], { encoding: 'utf8' })
    .split('\x1e')
    .filter(Boolean);
}
