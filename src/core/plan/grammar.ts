/** The plan's schema as a model's server takes it. */

import { z } from 'zod';
import { Action, Check, Plan, Reference, Step, Value } from './schema.ts';
import { TAKES } from './validate.ts';

type Node = z.core.JSONSchema.BaseSchema;

const NAMED = new Map<unknown, string>([
  [Value, 'value'],
  [Reference, 'ref'],
  [Check, 'check'],
  [Step, 'step'],
]);
/** Only the embedded planner leaves words unread, and a model is shown no recipes. */
const NOT_A_MODELS = ['unread', 'args'];
const ACTIONS = Action.options.filter((action) => action !== 'script');
/** A small model that may go on does, until it is cut off in the middle of its plan. */
export const MOST = { items: 12, characters: 300 };

function generated(adjust: (node: Node) => void): Node {
  const metadata = z.registry<{ id: string }>();
  for (const [schema, id] of NAMED) metadata.add(schema as z.ZodType, { id });
  const { $schema: _dialect, ...root } = z.toJSONSchema(Plan, { io: 'input', metadata });
  return JSON.parse(JSON.stringify(root), (key, node) => {
    if (NOT_A_MODELS.includes(key) || /^(?:id|minLength|minimum|maximum|exclusiveM.*)$/.test(key)) return undefined;
    if (key === 'do') return { enum: ACTIONS };
    if (node?.type || node?.anyOf) adjust(node);
    // A number or a switch is as good in quotes.
    return key === 'anyOf' ? node.filter((one: Node) => !one.anyOf) : node;
  });
}

/** One form for each kind of step, with the keys that it needs. */
function byAction({ properties = {} }: Node): Node {
  const forms = ACTIONS.map((action) => {
    const { needs, may = [] } = TAKES[action];
    const keys = [...needs, ...may, 'expect'].filter((key) => key in properties);
    return {
      type: 'object' as const,
      properties: { do: { const: action }, ...Object.fromEntries(keys.map((key) => [key, properties[key]])) },
      required: ['do', ...needs],
      additionalProperties: false,
    };
  });
  return { anyOf: forms };
}

/** One form for each way to check a thing, so that none lacks its comparison. */
function byComparison({ properties: { on = {}, ...comparisons } = {} }: Node): Node {
  const forms = Object.entries(comparisons).map(([key, node]) => ({
    type: 'object' as const,
    properties: { on, [key]: node },
    required: ['on', key],
    additionalProperties: false,
  }));
  return { anyOf: forms };
}

/** In few tokens, for a service that charges for them. */
export const briefGrammar = (): Node => generated((node) => delete node.additionalProperties);

/** For a server that holds each token to it, at no cost. */
export function fullGrammar(): Node {
  const root = generated((node) => {
    if (node.type === 'array') node.maxItems = MOST.items;
    if (node.type === 'string' && !node.enum) node.maxLength = MOST.characters;
  });
  const { step = {}, check = {} } = root.$defs ?? {};
  return { ...root, $defs: { ...root.$defs, step: byAction(step), check: byComparison(check) } };
}
