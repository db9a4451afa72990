/** What setting up the writer in one choice recommends, and how far it has come. The settings page reads this too. */

/** The largest of its family that leaves a laptop with 8 GB room to work. */
export const OLLAMA_MODEL = { name: 'qwen3.5:4b', bytes: 3.4e9 };

/** OpenRouter has no default of its own. This is the model that an OpenAI key gets. */
export const OPENROUTER_MODEL = 'openai/gpt-4.1-mini';

/** In bytes. */
export interface PullProgress {
  done: number;
  total: number;
}

export type SetUpStage =
  | { at: 'idle' | 'looking' | 'verifying' | 'testing' }
  /** Ollama runs there and lacks the model. Nothing is downloaded until the user says so. */
  | { at: 'offered'; host: string }
  | ({ at: 'pulling' } & PullProgress)
  /** Ollama could not be used, and nothing was set up. */
  | { at: 'failed'; text: string }
  | { at: 'tested'; ok: boolean; text: string };

export const gigabytes = (bytes: number) => `${(bytes / 1e9).toFixed(1)} GB`;
