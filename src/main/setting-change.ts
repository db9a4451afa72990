import type { z } from 'zod';
import { Fault } from '../core/errors.ts';

function advice(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'invalid_type' && issue.expected === 'int') return 'Enter a whole number';
  if (issue.code === 'too_big' && issue.origin === 'number') return `Enter ${issue.maximum} or less`;
  if (issue.code !== 'too_small' || issue.origin !== 'number') return undefined;
  return issue.inclusive ? `Enter ${issue.minimum} or more` : `Enter more than ${issue.minimum}`;
}

/** Settings with a change from a window applied. A refusal is worded to stand under the field. */
export function withChange<S extends z.ZodObject>(
  schema: S,
  now: z.infer<S>,
  change: Record<string, unknown>,
): z.infer<S> {
  const unknown = Object.keys(change).find((name) => !Object.hasOwn(schema.shape, name));
  if (unknown) throw new Fault('usage', `There is no setting '${unknown}'.`);
  const merged = schema.safeParse({ ...now, ...change }, { error: advice });
  if (!merged.success) throw new Fault('usage', `${merged.error.issues[0]?.message.replace(/\.$/, '')}.`);
  return merged.data;
}
