import { Action } from './schema.ts';

/** The format in few enough words for a prompt or a tool's description. */
export const PLAN_GUIDE = [
  'A plan is {steps, expect?: [check], never?: [ref], answer?: value}. Name what, never how: tabs, menus and scrolling are handled.',
  `A step is {do, on?: ref, value?, if?: [check], expect?: [check]}; do is one of ${Action.options.join(', ')}.`,
  'command: value "File > Save As" (with on: its context menu). set: a whole text, option, on/off, number, date or cell. type: adds at the caret, or at: "start"|"end". select: words, cells or rows. key: value "Mod+s". drag: on, to. open: app or URL. read, ask: keep as: "name". wait: until expect. each: steps for every row of on, as: "name". script: recipe, args.',
  'A ref is a label, or {name, role, in: words of its row, group or dialog, column, cell: "A1:B5", text: words in a document or page, whole: "line"|"paragraph", where: [{column, equals|contains|above|below}], pick: "first"|"last"|"all"|n|{least|greatest: column}, except: [ref]}.',
  'A value is a string, {from: name}, {join: [value]}, {count: ref}, {sum: ref}, {calc: [value|operator]} or {write: instruction, using: [value]}.',
  'A word such as ••••secret1 stands for a hidden text: as a value, it enters that text.',
  'A check is {on: ref} with is: present|absent|on|off|selected, or equals, contains, above or below, or for selected text format: "bold". Roles dialog and window check a title.',
].join('\n');
