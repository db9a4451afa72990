import { z } from 'zod';
import { Rect, WindowInfo } from '../../../native/protocol.ts';
import { Verb } from '../act/verb.ts';
import { Role } from '../plan/role.ts';

export { Role };

export const State = z.enum([
  'disabled',
  'focused',
  'checked',
  /** A toggle known to be off. One with neither `checked` nor `unchecked` does not show its state. */
  'unchecked',
  'mixed',
  'selected',
  'expanded',
  'collapsed',
  'readonly',
  'required',
  'invalid',
  'busy',
  'default',
  'multiselect',
  'editable',
  /** A password, one-time code or card field. Its value is never read. */
  'secret',
  'covered',
  'offscreen',
  'in-closed-menu',
]);
export type State = z.infer<typeof State>;

export const Source = z.enum(['ax', 'ocr', 'ax+ocr', 'vision']);
export type Source = z.infer<typeof Source>;

/** What models get wrong, computed from the item's text. */
export const Facts = z.object({
  /** ISO date or date and time, and its distance from the snapshot: `in 9 days`, `today`, `3 days ago (past)`. */
  date: z.object({ iso: z.string(), days: z.number(), relative: z.string() }).optional(),
  amount: z.object({ value: z.number(), currency: z.string().nullable() }).optional(),
});
export type Facts = z.infer<typeof Facts>;

export const Item = z.object({
  id: z.string(),
  role: Role,
  label: z.string(),
  value: z.string().nullable(),
  states: z.array(State),
  /** A ninth of the window (`top-right`, `centre`), or for an item out of view `above`, `below` or `menu`. */
  where: z.string(),
  source: Source,
  actions: z.array(Verb),
  /** Screen points. All zero for an item with no place. */
  bounds: Rect,

  /** Other words for it: placeholder, tooltip, the class or file name of an icon. */
  hints: z.array(z.string()).optional(),
  /** Named containers, outermost first: form, section, tab panel, and the menus or tree items above it. */
  groups: z.array(z.string()).optional(),
  /** The title of the dialog that holds it; empty for an untitled one. */
  dialog: z.string().optional(),
  /** Part of the program's own frame (toolbar, tab strip, menu bar) rather than of the document or page in it. */
  chrome: z.boolean().optional(),
  /** Its row in a table, list or run of like cards. `list` tells lists apart, and `index` counts from 0. */
  row: z.object({ list: z.string(), index: z.number(), count: z.number(), text: z.string() }).optional(),
  column: z.string().optional(),
  /** Items with the same `form` are submitted together. */
  form: z.string().optional(),
  coveredBy: z.string().optional(),
  /** A dropdown's or list's choices, where they can be read without opening it. */
  options: z.array(z.string()).optional(),
  range: z.object({ min: z.number(), max: z.number(), step: z.number() }).optional(),
  /** Only the start of its text is here, and the later lines that hold any of the words `searched` for. */
  cut: z.object({ searched: z.array(z.string()) }).optional(),
  /** The length of a long text, where the system tells it. */
  characters: z.number().optional(),
  /** The words that are selected in its text. */
  selection: z.string().optional(),
  /** The selection's format: `bold`, `partly italic`, `centred`, `12 pt`, a font. */
  format: z.array(z.string()).optional(),
  url: z.string().optional(),
  shortcut: z.string().optional(),
  /** An entry of a menu that is built only when it opens, known from the last time that it was. Its state is not known. */
  remembered: z.boolean().optional(),
  facts: Facts.optional(),
  /** A secret in its text has been masked, and it is painted over in pictures. */
  masked: z.boolean().optional(),
  /** The helper's handle. It means nothing to another process. */
  handle: z.string().optional(),
});
export type Item = z.infer<typeof Item>;

export const OcrCost = z.object({ seconds: z.number(), fraction: z.number(), rects: z.number() });
export type OcrCost = z.infer<typeof OcrCost>;

/** `view`: what is on screen. `all`: also what is scrolled away and what closed menus hold. */
export const Reach = z.enum(['view', 'all']);
export type Reach = z.infer<typeof Reach>;

export const Snapshot = z.object({
  app: z.string(),
  /** The window's title. */
  window: z.string(),
  url: z.string().nullable(),
  /** Null when no window is open, which leaves only `open` and `script`. */
  target: WindowInfo.nullable(),
  /** The other windows that could become the target, front to back. */
  others: z.array(WindowInfo),
  reach: Reach,
  /** In reading order. */
  items: z.array(Item),
  /** How many items were left out for a limit. */
  omitted: z.number(),
  /** What was left out is rows of a long list, and none of them holds any of these words. */
  searched: z.array(z.string()).optional(),
  /** OCR passed over what the tree seemed to explain. A look with OCR `always` may show more. */
  skimmed: z.boolean().optional(),
  /** The window says that it is still loading. */
  loading: z.boolean(),
  ocr: OcrCost,
  /** The rectangles that OCR read for this snapshot, in screen points. */
  ocrRegions: z.array(Rect),
});
export type Snapshot = z.infer<typeof Snapshot>;
