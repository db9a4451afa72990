import { isDeepStrictEqual } from 'node:util';
import { Fault, messageOf } from '../../core/errors.ts';
import type { KeyProvider } from '../../core/planners/model/key-forms.ts';
import { CHAT_PRESETS } from '../../core/planners/model/providers.ts';
import {
  OLLAMA_MODEL,
  OPENROUTER_MODEL,
  type PullProgress,
  type SetUpStage,
} from '../../core/planners/model/set-up.ts';
import { Settings } from '../../core/settings.ts';
import { hasModel, ollamaAddress, pullModel } from '../../models/remote/ollama.ts';
import type { SettingsFile } from '../storage/settings-file.ts';
import type { Models } from './models.ts';
import { VARIABLES } from './servers.ts';

const NO_WRITER = Settings.parse({}).writer;
/** Ollama loads the model at the first question, and may read the prompt with no graphics card. */
const OLLAMA_TIMEOUT_SECONDS = 180;
/** Ollama reports many times a second, and a bar shows no finer steps than these. */
const BAR_STEPS = 500;

interface Parts {
  models: Models;
  settings: SettingsFile;
  env: NodeJS.ProcessEnv;
}

/** Sets the writer up from one choice. It outlives the window, so that a download does. Each call ends the last. */
export class WriterSetUp {
  readonly #parts: Parts;
  readonly #changed: (stage: SetUpStage) => void;
  #stage: SetUpStage = { at: 'idle' };
  #work = new AbortController();

  constructor(parts: Parts, changed: (stage: SetUpStage) => void) {
    this.#parts = parts;
    this.#changed = changed;
    let { writer } = parts.settings.value;
    parts.settings.subscribe((now) => {
      if (!isDeepStrictEqual(now.writer, writer)) this.forgetOutcome();
      writer = now.writer;
    });
  }

  /** Rejects when nothing was set up. How the test went is a stage. */
  async useKey(provider: KeyProvider, key: string): Promise<void> {
    await this.#requireChangeable();
    await this.#parts.models.keepKey(CHAT_PRESETS[provider].url, key);
    await this.#adopt({ provider, model: provider === 'openrouter' ? OPENROUTER_MODEL : '' }, this.#begin('idle'));
  }

  findOllama(): Promise<void> {
    return this.#withOllama(async (address, signal) => {
      if (await hasModel(address, OLLAMA_MODEL.name, signal)) await this.#adoptOllama(address, signal);
      else this.#show({ at: 'offered', host: new URL(address).host }, signal);
    });
  }

  pullIntoOllama(): Promise<void> {
    return this.#withOllama(async (address, signal) => {
      let shown: number | null | undefined;
      const report = (progress: PullProgress | null) => {
        const step = progress && Math.floor((BAR_STEPS * progress.done) / (progress.total || 1));
        if (step !== shown) this.#show(progress ? { at: 'pulling', ...progress } : { at: 'verifying' }, signal);
        shown = step;
      };
      this.#show({ at: 'pulling', done: 0, total: OLLAMA_MODEL.bytes }, signal);
      await pullModel(address, OLLAMA_MODEL, report, signal);
      await this.#adoptOllama(address, signal);
    });
  }

  async test(): Promise<void> {
    const signal = this.#begin('testing');
    const result = await this.#parts.models.test('writer', signal).then(
      (text) => ({ ok: true, text }),
      (error) => ({ ok: false, text: messageOf(error) }),
    );
    this.#show({ at: 'tested', ...result }, signal);
  }

  /** The writer or its key has changed, so how the last try went says nothing of it. */
  forgetOutcome(): void {
    if (['offered', 'failed', 'testing', 'tested'].includes(this.#stage.at)) this.cancel();
  }

  cancel(): void {
    this.#begin('idle');
  }

  /** Vision goes off too if it uses the writer, and the key is forgotten unless another rung has the same server. */
  async turnOff(): Promise<void> {
    const { models, settings } = this.#parts;
    await this.#requireChangeable();
    this.cancel();
    const { url } = await models.status('writer');
    const { vision } = settings.value;
    const blinded = vision.on && vision.provider === 'writer' && (await models.status('vision')).setBy === null;
    await settings.update({ writer: NO_WRITER, ...(blinded && { vision: { ...vision, on: false } }) });
    if (url) await models.forgetUnusedKey(url);
  }

  async #requireChangeable(): Promise<void> {
    const { settings, env } = this.#parts;
    const { url } = VARIABLES.writer;
    if (env[url]?.trim()) throw new Fault('usage', `${url} chooses the model: start Farthing without it first.`);
    await settings.load();
    if (settings.problem) throw settings.problem.fault;
  }

  async #withOllama(work: (address: string, signal: AbortSignal) => Promise<void>): Promise<void> {
    const signal = this.#begin('looking');
    try {
      await this.#requireChangeable();
      await work(ollamaAddress(this.#parts.env), signal);
    } catch (error) {
      this.#show({ at: 'failed', text: messageOf(error) }, signal);
    }
  }

  #adoptOllama(address: string, signal: AbortSignal): Promise<void> {
    const writer = { url: `${address}/v1`, model: OLLAMA_MODEL.name, timeoutSeconds: OLLAMA_TIMEOUT_SECONDS };
    return this.#adopt({ provider: 'ollama', ...writer }, signal);
  }

  /** An address or a price that was set for an earlier server does not carry over. */
  async #adopt(writer: Partial<Settings['writer']>, signal: AbortSignal): Promise<void> {
    signal.throwIfAborted();
    await this.#parts.settings.update({ writer: { ...NO_WRITER, ...writer } });
    if (!signal.aborted) await this.test();
  }

  #begin(at: 'idle' | 'looking' | 'testing'): AbortSignal {
    this.#work.abort();
    this.#work = new AbortController();
    this.#show({ at }, this.#work.signal);
    return this.#work.signal;
  }

  #show(stage: SetUpStage, work: AbortSignal): void {
    if (work.aborted) return;
    this.#stage = stage;
    this.#changed(stage);
  }
}
