import type { Effect, Move } from '../core/act/move.ts';
import { MAX_VALUE_LENGTH } from '../core/act/validate.ts';
import type { Verb } from '../core/act/verb.ts';
import { Fault } from '../core/errors.ts';
import type { Item, Reach, Snapshot } from '../core/perceive/snapshot.ts';
import type { ActRequest } from './service.ts';

type Need = 'needed' | 'optional' | 'none';

export const OPERANDS: Record<Verb, { id: Need; value: Need; example: string }> = {
  press: { id: 'needed', value: 'none', example: '<item id>' },
  'double-press': { id: 'needed', value: 'none', example: '<item id>' },
  'context-menu': { id: 'needed', value: 'none', example: '<item id>' },
  hover: { id: 'needed', value: 'none', example: '<item id>' },
  type: { id: 'optional', value: 'needed', example: '[<item id>] <text>' },
  select: { id: 'needed', value: 'optional', example: '<item id> [<option>]' },
  set: { id: 'needed', value: 'needed', example: '<item id> on|off|<number>|<date>' },
  key: { id: 'optional', value: 'needed', example: '[<item id>] <chord>' },
  scroll: { id: 'optional', value: 'optional', example: '[<item id>] [up|down|left|right|top|bottom]' },
  drag: { id: 'needed', value: 'needed', example: '<item id> <id to drop it on>' },
  open: { id: 'none', value: 'needed', example: '<app, window or address>' },
  window: { id: 'none', value: 'needed', example: 'minimise|close' },
  script: { id: 'none', value: 'needed', example: '<recipe> [name=value…]' },
  wait: { id: 'none', value: 'none', example: '' },
};

export function wrongOperands(verb: Verb): Fault {
  return new Fault(
    'usage',
    `That is not how '${verb}' is used: write \`${`${verb} ${OPERANDS[verb].example}`.trim()}\`.`,
  );
}

/** Refuses a request that could never be a move, before anything is started. */
export function checkActRequest({ verb, id, value }: ActRequest): void {
  const fits = (need: Need, given: string | undefined) =>
    need === 'optional' || (need === 'needed') === (given !== undefined);
  if (!fits(OPERANDS[verb].id, id) || !fits(OPERANDS[verb].value, value)) throw wrongOperands(verb);
  if (verb === 'scroll' && id === undefined && value === undefined) throw wrongOperands(verb);
  if (value && value.length > MAX_VALUE_LENGTH) {
    throw new Fault(
      'usage',
      `The value has ${value.length} characters and the limit is ${MAX_VALUE_LENGTH}: shorten it.`,
    );
  }
}

function refusal(reason: string): Effect {
  return { effect: 'refused', changes: [], refusal: 'stale', reason };
}

/** Finds the item by its id, in view or beyond. A stale or ambiguous id is refused, never guessed. */
export async function resolveMove(
  { verb, id, value, args }: ActRequest,
  observe: (reach: Reach) => Promise<Snapshot>,
): Promise<{ move: Move; snapshot: Snapshot } | Effect> {
  const matches = ({ items }: Snapshot): Item[] => items.filter((item) => item.id === id);
  let snapshot = await observe('view');
  if (id !== undefined && matches(snapshot).length === 0) snapshot = await observe('all');
  const [item = null, ...others] = matches(snapshot);
  if (id !== undefined && (!item || others.length > 0)) {
    const twins = snapshot.items.filter((twin) => twin.id === id || twin.id.startsWith(`${id}-`));
    return refusal(
      twins.length > 1
        ? `The id ${id} now fits ${twins.length} items: observe again and name one of them.`
        : `No item in ${snapshot.app || 'view'} has the id ${id}: observe again for the current ids.`,
    );
  }
  return { move: { verb, item, value: value ?? null, args }, snapshot };
}
