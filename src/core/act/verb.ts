import { z } from 'zod';

/**
 * | Verb | Item | Value |
 * |---|---|---|
 * | `press`, `double-press`, `context-menu`, `hover` | yes | |
 * | `type` | the field, or none for the focused one | the text |
 * | `select` | a dropdown, list, tree or autocomplete; or the row itself | the option's label, or none for a row |
 * | `set` | a toggle, slider or date | `on`, `off`, a number, or an ISO date or time |
 * | `key` | optional: focused first | a chord: `Enter`, `Control+s`; `Mod` is Command on macOS, else Control |
 * | `scroll` | optional | `up`, `down`, `left`, `right`, `top`, `bottom`; none brings the item into view |
 * | `drag` | what is dragged | the id of the item to drop it on |
 * | `open` | | an app, a window's title or an http(s) address |
 * | `window` | | `minimise`, `close` |
 * | `script` | | the recipe's id, with `args` |
 * | `wait` | | |
 */
export const Verb = z.enum([
  'press',
  'double-press',
  'context-menu',
  'hover',
  'type',
  'select',
  'set',
  'key',
  'scroll',
  'drag',
  'open',
  'window',
  'script',
  'wait',
]);
export type Verb = z.infer<typeof Verb>;
