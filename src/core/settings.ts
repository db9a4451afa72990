import { z } from 'zod';
import { ProviderSettings } from './planners/model/providers.ts';

/** Held only while a run is going or paused, or a job is being shown. */
export const STOP_HOTKEY = 'Alt+Shift+X';

export const DeciderName = z.enum(['auto', 'embedded', 'systemone']);
export type DeciderName = z.infer<typeof DeciderName>;

/** What the user can set. Every field has a default, so a file from an earlier release stays valid. Keys are not here. */
export const Settings = z.object({
  hotkey: z.string().min(1).default('Alt+Shift+Space'),
  launchAtLogin: z.boolean().default(false),
  /** Under this confidence nothing is done. */
  floor: z.number().min(0).max(1).default(0.4),
  maxSteps: z.number().int().min(1).max(10_000).default(100),
  /** Dollars that one run may spend. */
  spendingCap: z.number().min(0).default(0.25),
  /** BCP 47 tags, read beside those that the goal's script calls for. */
  ocrLanguages: z.array(z.string().trim()).default(['en']),
  /** Never read or touched, beside the built-in list of password vaults and permission dialogs. */
  ignoredApps: z.array(z.string()).default([]),
  keepPictures: z.boolean().default(true),
  retentionDays: z.number().positive().default(30),
  retentionMegabytes: z.number().positive().default(500),
  learnRoutines: z.boolean().default(true),
  /** Whether the command line and MCP may go through the running app. */
  allowAgents: z.enum(['ask', 'yes', 'no']).default('ask'),
  ...ProviderSettings.shape,
});
export type Settings = z.infer<typeof Settings>;

/** Retention is among these because nothing is pruned while any setting is faulty. */
const HARMLESS: (keyof Settings)[] = ['hotkey', 'launchAtLogin', 'ocrLanguages', 'retentionDays', 'retentionMegabytes'];

/** Whether a setting limits what Farthing reads, does, keeps, spends or sends. A new one does, until it is listed. */
export function isProtection(name: string): boolean {
  return !HARMLESS.some((harmless) => harmless === name);
}
