import { namesSecret } from '../perceive/items/secrets.ts';
import { rewritePlan, type ValuePlace } from '../plan/rewrite.ts';
import { keysOf, type Plan } from '../plan/schema.ts';
import { MASK, withTexts } from './mask.ts';
import { canBe, namingOf } from './names.ts';
import type { Secrets } from './secrets.ts';

/** The format's own words, and the names that values are kept under. */
const OWN = new Set(['do', 'role', 'is', 'at', 'as', 'from']);

/** What a step's target says of the value that the step puts there: it is never typed, or typed and not kept. */
function secrecyOf(value: string, { key, step }: ValuePlace): 'withheld' | 'typed' | null {
  if (key !== 'value' || !(step?.do === 'set' || step?.do === 'type') || /^(?:on|off|)$/.test(value)) return null;
  const { name, role, column } = keysOf(step.on ?? '');
  if (role === 'password' || (typeof name === 'string' && namesSecret(name))) return 'withheld';
  const namings = [name, column].map((label) => (typeof label === 'string' ? namingOf(label) : null));
  return namings.some((naming) => naming && canBe(naming, value)) ? 'typed' : null;
}

/** The values that only their step's target shows to be secrets. */
export function secretsPlacedBy(plan: Plan): Set<string> {
  const found = new Set<string>();
  rewritePlan(plan, (value, place) => {
    if (typeof value === 'string' && !value.includes(MASK) && secrecyOf(value, place)) found.add(value);
    return value;
  });
  return found;
}

/** Every text is looked at before any is masked, since a check may repeat a value that only its step gives away. */
export function maskPlan(plan: Plan, secrets: Secrets): Plan {
  for (const value of secretsPlacedBy(plan)) secrets.add(value);
  const typable = rewritePlan(plan, (value, place) =>
    typeof value === 'string' && secrecyOf(value, place) === 'withheld' ? MASK : value,
  );
  const placed = secretsPlacedBy(typable);
  const mask = (text: string) => (placed.has(text) ? secrets.standInFor(text) : secrets.mask(text));
  withTexts(typable, mask, OWN);
  return withTexts(typable, mask, OWN);
}
