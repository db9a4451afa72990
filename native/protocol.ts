/**
 * What a native helper serves, on both systems. Helpers hold primitives only; roles, pruning, ids and the choice of
 * what to read live in `src/core`. The protocol is internal and free to change.
 *
 * Coordinates are screen points from the primary display's top left, and can be negative. On X11 a point is a pixel.
 * A field named `pixels` crosses as the binary part of a frame (see `frames.ts`).
 */
import { z } from 'zod';
import type { Attributes } from './attributes.ts';

export const PROTOCOL_VERSION = 1;

/** `Platform` names the conventions that a helper speaks, which for a fixture helper is not the system it runs on. */
export const Platform = z.enum(['linux', 'darwin']);
export type Platform = z.infer<typeof Platform>;

export const Point = z.object({ x: z.number(), y: z.number() });
export type Point = z.infer<typeof Point>;

export const Rect = Point.extend({ width: z.number(), height: z.number() });
export type Rect = z.infer<typeof Rect>;

export const WindowInfo = z.object({
  id: z.number(),
  /** 0 when the window has no known owner. */
  pid: z.number(),
  /** The name a person would use: `Chromium`, `TextEdit`. */
  app: z.string(),
  /** Bundle id on macOS, `WM_CLASS` instance on X11. */
  appId: z.string(),
  title: z.string(),
  /** The area that `capture` returns. */
  bounds: Rect,
  /** Pixels per point in a capture of this window. */
  scale: z.number(),
  /**
   * `popup` is a menu, a drop-down list or a bubble; `tooltip` is also any overlay that only shows something; `system`
   * is the Dock, a panel, menu bar extras or Control Centre.
   */
  kind: z.enum(['normal', 'dialog', 'popup', 'tooltip', 'system', 'desktop']),
  /** The window that a dialog, sheet or popup belongs to. */
  owner: z.number().nullable(),
  modal: z.boolean(),
  focused: z.boolean(),
  minimized: z.boolean(),
  /** It stays above other windows and has not the keyboard, so its place in front says nothing of what the user means. */
  floating: z.boolean().optional(),
});
export type WindowInfo = z.infer<typeof WindowInfo>;

export const RawState = z.enum([
  'showing',
  'disabled',
  'focusable',
  'focused',
  'editable',
  'readonly',
  'multiline',
  'secure',
  'checkable',
  'checked',
  'mixed',
  'pressed',
  'selectable',
  'selected',
  'multiselectable',
  'expandable',
  'expanded',
  'haspopup',
  'modal',
  'busy',
  'required',
  'invalid',
  'default',
  'vertical',
]);
export type RawState = z.infer<typeof RawState>;

/** UTF-16 units of a node's whole text. An empty range is the caret. */
export const TextRange = z.object({ start: z.number(), end: z.number() });
export type TextRange = z.infer<typeof TextRange>;

export const RawNode = z.object({
  /** The same element keeps the same handle until it is released or the helper restarts. */
  handle: z.string(),
  parent: z.string().nullable(),
  /** The children that this read returned, in order. `childCount` is larger when some were left out. */
  children: z.array(z.string()),
  childCount: z.number(),
  /** Of a window: differs once its children are others, which an app can swap one for one without an event. */
  childrenKey: z.string().optional(),
  /** As the system names it: `push button` in AT-SPI, `AXButton` on macOS. */
  role: z.string(),
  subrole: z.string().optional(),
  name: z.string(),
  description: z.string().optional(),
  /** Text content or value, cut at `MAX_NODE_TEXT`. Never read from a `secure` node. */
  value: z.string().optional(),
  /** Of a value that was cut: how many characters the whole has, where the system says. */
  characters: z.number().optional(),
  /** Of a long list: every row that holds one of these words is among its children. */
  searched: z.array(z.string()).optional(),
  /** It was named as `known`, and what is under it was not read. */
  skipped: z.boolean().optional(),
  /** Of a page, a document or the focused text: what is selected, cut likewise, and the node in which that starts. */
  selection: z
    .object({
      text: z.string(),
      from: z.string().optional(),
      /** Its format: `bold`, `partly italic`, `centred`, `12 pt`, a font. */
      format: z.array(z.string()).optional(),
    })
    .optional(),
  range: z.object({ min: z.number(), max: z.number(), now: z.number(), step: z.number() }).optional(),
  states: z.array(RawState),
  /** Null when the element has no place, as in a closed menu. */
  bounds: Rect.nullable(),
  /** As the system names them: `click`, `AXPress`. */
  actions: z.array(z.string()),
  labelledBy: z.array(z.string()).optional(),
  /** An element of a web page, where only real input reaches the page's scripts. Bare text may lack the mark. */
  web: z.boolean().optional(),
  /** It is scrolled away, and `bounds` is only a sliver on the edge past which it lies. */
  clipped: z.boolean().optional(),
  attributes: (z.record(z.string(), z.string()) as z.ZodType<Attributes>).optional(),
});
export type RawNode = z.infer<typeof RawNode>;

/** Longer text is fetched with `text`, so that one large document does not weigh on every read. */
export const MAX_NODE_TEXT = 4000;
/** With more children than this, a list is searched rather than read whole. */
export const LONG_LIST = 4000;
/** The most to ask of `text`: well inside what one message can carry. */
export const MAX_TEXT = 16_000_000;

export const Modifier = z.enum(['control', 'shift', 'alt', 'meta']);
export type Modifier = z.infer<typeof Modifier>;

export const Grant = z.enum(['granted', 'denied', 'unknown']);
export type Grant = z.infer<typeof Grant>;

const Pixels = z.custom<Uint8Array>((value) => value instanceof Uint8Array);
const Empty = z.object({});
const OnNode = z.object({ node: z.string() });
const OnWindow = z.object({ window: z.number() });
const Budget = z.object({
  /** `visible` does not descend into what is off screen or closed; `all` does, the menu bar included. */
  scope: z.enum(['visible', 'all']),
  maxNodes: z.number(),
  budgetMs: z.number(),
  /** With `all`: of a list past `LONG_LIST`, a helper may read only the first rows and those that hold any of these. */
  sought: z.array(z.string()).optional(),
  /** Menu bars that the caller has read. A helper may skip those it passes, in a program that tells of each change there. */
  known: z.array(z.string()).optional(),
});
/** Parents come before their children. `truncated` says that a budget ended the read, or that an element did not answer. */
const Nodes = z.object({ nodes: z.array(RawNode), truncated: z.boolean() });
/** False when the element does not take this. True only means that the call returned, which is not an effect. */
const Accepted = z.object({ accepted: z.boolean() });

export const RecognizedLine = z.object({
  text: z.string(),
  /** From 0 to 1. */
  confidence: z.number(),
  /** In pixels of the image that was sent. */
  bounds: Rect,
  words: z.array(z.object({ text: z.string(), confidence: z.number(), bounds: Rect })),
});
export type RecognizedLine = z.infer<typeof RecognizedLine>;

export const methods = {
  hello: { params: Empty, result: z.object({ protocol: z.number(), platform: Platform, pid: z.number() }) },
  /** On Linux, `accessibility` is the AT-SPI bus and `screen` is an X11 display that is not Wayland's. */
  permissions: {
    /** With `grantsOnly` a helper may list no languages, which spares it loading its OCR engine. */
    params: z.object({ grantsOnly: z.boolean().optional() }),
    result: z.object({ accessibility: Grant, screen: Grant, ocrLanguages: z.array(z.string()) }),
  },
  /** Consent to send Apple Events to an app. `unknown` while it is not running or has not been asked. */
  automation: { params: z.object({ appId: z.string(), ask: z.boolean() }), result: z.object({ consent: Grant }) },

  displays: {
    params: Empty,
    result: z.object({
      displays: z.array(z.object({ id: z.number(), bounds: Rect, scale: z.number(), primary: z.boolean() })),
    }),
  },
  /** Running apps, those with no window included. */
  apps: {
    params: Empty,
    result: z.object({
      apps: z.array(z.object({ pid: z.number(), name: z.string(), appId: z.string(), front: z.boolean() })),
    }),
  },
  /** Front to back, popups included. Never waits on an app. */
  windows: { params: Empty, result: z.object({ windows: z.array(WindowInfo) }) },
  /** `raise` also gives the window the keyboard focus. */
  window: { params: OnWindow.extend({ op: z.enum(['raise', 'minimize', 'close']) }), result: Empty },
  /** Starts an installed app by its name or id. Fails with `not-found`. */
  launch: { params: z.object({ app: z.string() }), result: z.object({ name: z.string(), appId: z.string() }) },

  /** The window's tree; `roots` is empty when it has none. Open popups and the menu bar can be further roots. */
  tree: { params: OnWindow.extend(Budget.shape), result: Nodes.extend({ roots: z.array(z.string()) }) },
  /** Reads nodes again, with what is under them when `deep`. Those that no longer exist are listed in `gone`. */
  nodes: {
    params: Budget.extend({ handles: z.array(z.string()), deep: z.boolean() }),
    result: Nodes.extend({ gone: z.array(z.string()) }),
  },
  /** All of a node's text, with that of its links and paragraphs but not of fields in it. Fails with `refused` on a secure node. */
  text: { params: OnNode.extend({ maxLength: z.number() }), result: z.object({ text: z.string() }) },
  /** Null when the node has neither a selection nor the caret. Fails with `refused` on a secure node. */
  selection: { params: OnNode, result: z.object({ range: TextRange.nullable() }) },
  /** Another cell of the table that this one is in, counted from 0; null beyond the table's edge. */
  cell: {
    params: OnNode.extend({ row: z.number(), column: z.number() }),
    result: z.object({ node: z.string().nullable() }),
  },
  hitTest: { params: OnWindow.extend(Point.shape), result: z.object({ node: z.string().nullable() }) },
  /** Where keys would go now. */
  focused: { params: Empty, result: z.object({ window: z.number().nullable(), node: z.string().nullable() }) },
  release: { params: z.object({ handles: z.array(z.string()) }), result: Empty },

  perform: { params: OnNode.extend({ action: z.string() }), result: Accepted },
  /** Text for an editable node, a number for one with a range. Fails with `refused` on a secure node. */
  setValue: { params: OnNode.extend({ value: z.union([z.string(), z.number()]) }), result: Accepted },
  focus: { params: OnNode, result: Accepted },
  /** Selects a row, option or icon in its container. */
  select: { params: OnNode.extend({ add: z.boolean() }), result: Accepted },
  /** -1 is the end. A range that runs on into another element may be selected only as far as that. */
  selectText: { params: OnNode.extend(TextRange.shape), result: Accepted },
  reveal: { params: OnNode, result: Accepted },

  /** Starts `node`, `damage` and `windows` events for this window and its popups; null ends them all. */
  watch: {
    params: z.object({ window: z.number().nullable() }),
    /** Without `damage` events, a caller has to compare captures to learn what changed. */
    result: z.object({ damage: z.boolean() }),
  },
  /** Starts or ends `input` events, which tell of the user's own input and never of the helper's. */
  watchInput: { params: z.object({ on: z.boolean() }), result: Empty },
  /** Starts or ends `key` and `button` events, for a demonstration. `now` is on the clock of their `time`. */
  recordInput: { params: z.object({ on: z.boolean() }), result: z.object({ now: z.number() }) },

  /**
   * The window with its popups and sheets, and nothing that lies over it. `rects` are screen points, and null is the
   * whole window. `pixels` holds each part in turn as BGRA rows with no padding; `width` and `height` are pixels.
   */
  capture: {
    params: OnWindow.extend({ rects: z.array(Rect).nullable() }),
    result: z.object({
      bounds: Rect,
      scale: z.number(),
      parts: z.array(z.object({ rect: Rect, width: z.number(), height: z.number() })),
      pixels: Pixels,
    }),
  },
  /** Reads rectangles of an 8-bit grey image, and answers with one list of lines for each. Languages are BCP 47. */
  recognize: {
    params: z.object({
      width: z.number(),
      height: z.number(),
      pixels: Pixels,
      rects: z.array(Rect),
      /** `line`: each rectangle holds one line. `block`: the engine finds the lines. */
      layout: z.enum(['line', 'block']),
      languages: z.array(z.string()),
    }),
    result: z.object({ results: z.array(z.array(RecognizedLine)) }),
  },

  // Input is never retried. A cancelled request stops before its next event and lets go of what it holds.
  pointer: { params: Empty, result: Point.extend({ userIdleMs: z.number().nullable() }) },
  movePointer: { params: Point, result: Empty },
  click: {
    params: Point.extend({ button: z.enum(['left', 'right']), count: z.number(), modifiers: z.array(Modifier) }),
    result: Empty,
  },
  drag: { params: z.object({ from: Point, to: Point }), result: Empty },
  /** In wheel notches; positive is down and right. */
  scroll: { params: Point.extend({ dx: z.number(), dy: z.number() }), result: Empty },
  /** `key` is one character, or a name from the DOM's `KeyboardEvent.key`: `Enter`, `ArrowUp`, `F2`. */
  chord: { params: z.object({ key: z.string(), modifiers: z.array(Modifier) }), result: Empty },
  /** Any Unicode text on any layout. A linefeed is sent as Return. */
  typeText: { params: z.object({ text: z.string() }), result: Empty },
  /** Lets go of every key and button that a helper, this one or one that died, may hold. */
  releaseInput: { params: Empty, result: Empty },
} as const;

export type Method = keyof typeof methods;
export type Params<M extends Method> = z.infer<(typeof methods)[M]['params']>;
export type Result<M extends Method> = z.infer<(typeof methods)[M]['result']>;

export const HelperEvent = z.discriminatedUnion('event', [
  z.object({
    event: z.literal('node'),
    handle: z.string(),
    change: z.enum(['children', 'state', 'name', 'value', 'bounds', 'focus', 'selection', 'loaded', 'destroyed']),
  }),
  z.object({ event: z.literal('damage'), window: z.number(), rects: z.array(Rect) }),
  /** A window opened, closed, moved, was retitled or took the focus. */
  z.object({ event: z.literal('windows') }),
  /** `corner` is the pointer thrown into a corner of a display. Which key was pressed is never told. */
  z.object({ event: z.literal('input'), kind: z.enum(['key', 'button', 'corner']), at: Point }),
  /**
   * A key went down. It is named as for `chord`, and a character is the one that Shift and the layout make of it, unless
   * Control, Meta or (on Linux) Alt is held. Modifiers alone and dead keys are not told. `time` is in milliseconds.
   */
  z.object({ event: z.literal('key'), key: z.string(), modifiers: z.array(Modifier), time: z.number() }),
  z.object({
    event: z.literal('button'),
    button: z.enum(['left', 'right']),
    down: z.boolean(),
    at: Point,
    modifiers: z.array(Modifier),
    time: z.number(),
  }),
  z.object({ event: z.literal('lost'), what: z.enum(['display', 'accessibility']) }),
]);
export type HelperEvent = z.infer<typeof HelperEvent>;

export const ErrorCode = z.enum([
  'bad-request',
  'cancelled',
  /** The deadline passed, or the app does not answer. */
  'timeout',
  /** The window or element no longer exists. */
  'gone',
  'not-found',
  'refused',
  'unsupported',
  'no-display',
  'no-accessibility',
  'no-screen',
  'no-ocr',
  /** The helper itself ended. Raised by the caller's side. */
  'helper-died',
  'failed',
]);
export type ErrorCode = z.infer<typeof ErrorCode>;

export class HelperError extends Error {
  override readonly name = 'HelperError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** To the helper. Requests are served concurrently, and each is answered once, within `timeoutMs`. */
export const Request = z.union([
  z.object({ id: z.number(), method: z.string(), params: z.record(z.string(), z.unknown()), timeoutMs: z.number() }),
  z.object({ cancel: z.number() }),
]);
export type Request = z.infer<typeof Request>;

/** From the helper. */
export const Reply = z.union([
  z.object({ id: z.number(), result: z.record(z.string(), z.unknown()) }),
  z.object({ id: z.number(), error: z.object({ code: ErrorCode, message: z.string() }) }),
  HelperEvent,
]);
export type Reply = z.infer<typeof Reply>;
