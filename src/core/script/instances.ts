import type { Instance } from './machine.ts';
import { nameKey } from './sites.ts';

/** `vlc.instance4021` is `vlc`. */
export function programOf({ name }: Instance): string {
  return name.replace(/\.instance.*$/, '');
}

/** The one that is meant: the only one, else the one in front, else the only one in use. Null when that cannot be told. */
export function pickInstance(instances: Instance[], name: string | null, frontPid?: number): Instance | null {
  const exact = instances.find((instance) => instance.name === name && programOf(instance) !== name);
  const named = instances.filter((instance) => name === null || nameKey(programOf(instance)).includes(nameKey(name)));
  const groups = [named, named.filter(({ pid }) => pid === frontPid), named.filter(({ active }) => active)];
  return exact ?? groups.find((group) => group.length === 1)?.[0] ?? null;
}
