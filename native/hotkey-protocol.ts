/** What the app and the process that holds its hotkey on X11 (`linux/hotkey`) say to each other. */

/** `refused`: another program has the keys. `unsupported`: the holder knows no such key, or has no display. */
export type Taking = 'taken' | 'refused' | 'unsupported';

export type ToHolder =
  /** Answered once, and sent only after the last one was. The keys held before are kept unless these are taken. */
  | { type: 'take'; accelerator: string }
  | { type: 'release' }
  /** The keys that have waited since this press may go on, as soon as this window has the focus. */
  | { type: 'ready'; press: number; window: number }
  /** Answered with `left`, unless the window has the focus again or keys are waiting for it. */
  | { type: 'blurred'; window: number };

export type FromHolder = { type: 'answer'; taking: Taking } | { type: 'pressed'; press: number } | { type: 'left' };
