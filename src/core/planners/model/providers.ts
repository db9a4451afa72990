/** Which servers the user has chosen. The settings page reads this too, so it imports nothing heavy. */
import { z } from 'zod';

export const Rung = z.enum(['systemone', 'writer', 'vision']);
export type Rung = z.infer<typeof Rung>;

export const Protocol = z.enum(['systemone', 'openai', 'anthropic']);
export type Protocol = z.infer<typeof Protocol>;

export const RUNG_NAMES: Record<Rung, string> = {
  systemone: 'System One',
  writer: 'The writer',
  vision: 'The vision model',
};

export interface Preset {
  name: string;
  protocol: Protocol;
  /** Empty where the user has to give it. */
  url: string;
  model: string;
  needsKey?: boolean;
  /** It runs on the user's own hardware. */
  free?: boolean;
  /** The most options that a question may have. */
  options?: number;
  /** It takes an option with no description. */
  bareOptions?: boolean;
  /** Its models reason at length before they answer, unless the request turns that off. */
  thinksUnlessTold?: boolean;
}

const hosted = { protocol: 'systemone', needsKey: true, options: 255, bareOptions: true } as const;
const own = { protocol: 'systemone', free: true } as const;

export const DECISION_PRESETS = {
  typesafe: { ...hosted, name: 'TypeSafe', url: 'https://api.typesafe.ai', model: 'jev-latest' },
  openrouter: { ...hosted, name: 'OpenRouter', url: 'https://openrouter.ai/api', model: '' },
  ollama: { ...own, name: 'Ollama', url: 'http://localhost:11434', model: '', options: 26 },
  llamacpp: { ...own, name: 'llama.cpp', url: 'http://127.0.0.1:8080', model: 'default', options: 52 },
  custom: { name: 'Another server', protocol: 'systemone', url: '', model: 'jev-latest' },
} satisfies Record<string, Preset>;

export const CHAT_PRESETS = {
  openai: {
    name: 'OpenAI',
    protocol: 'openai',
    url: 'https://api.openai.com/v1',
    model: 'gpt-4.1-mini',
    needsKey: true,
  },
  anthropic: {
    name: 'Anthropic',
    protocol: 'anthropic',
    url: 'https://api.anthropic.com',
    model: 'claude-haiku-4-5',
    needsKey: true,
  },
  openrouter: {
    name: 'OpenRouter',
    protocol: 'openai',
    url: 'https://openrouter.ai/api/v1',
    model: '',
    needsKey: true,
  },
  ollama: {
    name: 'Ollama',
    protocol: 'openai',
    url: 'http://localhost:11434/v1',
    model: '',
    free: true,
    thinksUnlessTold: true,
  },
  llamacpp: { name: 'llama.cpp', protocol: 'openai', url: 'http://127.0.0.1:8080/v1', model: 'default', free: true },
  custom: { name: 'Another OpenAI-compatible server', protocol: 'openai', url: '', model: 'default' },
  'custom-anthropic': { name: 'Another Anthropic-compatible server', protocol: 'anthropic', url: '', model: '' },
} satisfies Record<string, Preset>;

export function presetsOf(rung: Rung): Record<string, Preset> {
  return rung === 'systemone' ? DECISION_PRESETS : CHAT_PRESETS;
}

/** Addresses are recorded and shown, so one may not carry a secret. */
export function isServerAddress(text: string): boolean {
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) return false;
  const { username, password, search, hash } = new URL(text);
  return !username && !password && !search && !hash;
}

export const ADDRESS_ADVICE = 'Enter an http or https address with no password or query in it';

const namesOf = <T extends object>(presets: T) => Object.keys(presets) as (keyof T & string)[];
const PerMillion = z.number().min(0).nullable().default(null);

/** Empty and null stand for the preset's own. */
const server = {
  url: z
    .string()
    .trim()
    .refine((text) => text === '' || isServerAddress(text), ADDRESS_ADVICE)
    .default(''),
  model: z.string().trim().max(200).default(''),
  inputPrice: PerMillion,
  outputPrice: PerMillion,
  timeoutSeconds: z.number().positive().max(600).nullable().default(null),
};

export const ProviderSettings = z.object({
  systemOne: z
    .object({
      provider: z.enum(['off', ...namesOf(DECISION_PRESETS)]).default('off'),
      ...server,
      /** Asked before the embedded planner's choice is taken, rather than only when that is unsure. */
      first: z.boolean().default(false),
      maxOptions: z.number().int().min(2).max(255).nullable().default(null),
    })
    .prefault({}),
  writer: z.object({ provider: z.enum(['off', ...namesOf(CHAT_PRESETS)]).default('off'), ...server }).prefault({}),
  vision: z
    .object({
      on: z.boolean().default(false),
      provider: z.enum(['writer', ...namesOf(CHAT_PRESETS)]).default('writer'),
      ...server,
    })
    .prefault({}),
});
export type ProviderSettings = z.infer<typeof ProviderSettings>;

export const SETTING_OF = { systemone: 'systemOne', writer: 'writer', vision: 'vision' } as const;

/** All that may be shown of a provider. */
export interface ProviderStatus {
  url: string | null;
  model: string | null;
  price: { input: number; output: number } | null;
  /** The variable that chose it, if the settings did not. */
  setBy: string | null;
  key: 'environment' | 'keyring' | 'memory' | null;
  /** Why it cannot be used. */
  problem: string | null;
}
