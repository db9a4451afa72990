import { join } from 'node:path';
import { Fault } from '../../core/errors.ts';
import { describeFailure, isNearby, ModelFailure, type Rungs } from '../../core/planners/model/endpoint.ts';
import { mismatchOf } from '../../core/planners/model/key-forms.ts';
import { type ProviderStatus, RUNG_NAMES, Rung } from '../../core/planners/model/providers.ts';
import type { IconNames } from '../../core/planners/vision/marks.ts';
import { progressOf } from '../../core/ports.ts';
import { describeMs, describeUsd } from '../../core/run/format.ts';
import type { DeciderName, Settings } from '../../core/settings.ts';
import { Meter } from '../../models/remote/meter.ts';
import { remoteTransport } from '../../models/remote/transport.ts';
import { systemClock as clock } from '../clock.ts';
import { IconNameFile } from './icon-names.ts';
import { isKey, type Keyring, KeyStore } from './key-store.ts';
import { Ledger } from './ledger.ts';
import { type Server, serverFor, VARIABLES } from './servers.ts';

/** The remote models as this machine has them set up: servers, keys, spending and remembered icon names. */
export class Models {
  readonly ledger: Ledger;
  readonly icons: IconNameFile;
  readonly #keys: KeyStore;
  readonly #env: NodeJS.ProcessEnv;
  readonly #settings: () => Settings;

  constructor(home: string, env: NodeJS.ProcessEnv, settings: () => Settings, keyring?: Keyring) {
    this.ledger = new Ledger(join(home, 'ledger'));
    this.icons = new IconNameFile(join(home, 'icon-names.json'));
    this.#keys = new KeyStore(join(home, 'keys.json'), keyring);
    this.#env = env;
    this.#settings = settings;
  }

  /** Null while vision is off. */
  async iconNames(): Promise<IconNames | null> {
    return this.#settings().vision.on ? this.icons.load() : null;
  }

  async status(rung: Rung): Promise<ProviderStatus> {
    const { server, kept, problem } = await this.#open(rung);
    const { url = null, model = null, price = null } = server?.endpoint ?? {};
    return { url, model, price, setBy: server?.setBy ?? null, key: kept, problem };
  }

  /** For the server that the rung is set to now. Null forgets it. */
  async setKey(rung: Rung, key: string | null): Promise<void> {
    const { server, problem } = await this.#open(rung);
    if (!server) throw new Fault('usage', problem ?? 'Choose a provider first.');
    const { url } = server.endpoint;
    await (key === null ? this.#keys.set(url, null) : this.keepKey(url, key));
  }

  /** Refuses a key whose form shows that it is another provider's. */
  async keepKey(url: string, key: string): Promise<void> {
    const mismatch = mismatchOf(key, url);
    if (mismatch) throw new Fault('usage', mismatch);
    await this.#keys.set(url, key);
  }

  /** Forgets a server's key, unless a rung is still set to that server. */
  async forgetUnusedKey(url: string): Promise<void> {
    const statuses = await Promise.all(Rung.options.map((rung) => this.status(rung)));
    const used = statuses.some((status) => status.url && new URL(status.url).origin === new URL(url).origin);
    if (!used) await this.#keys.set(url, null);
  }

  /** Asks one made-up question, and says how it went. */
  async test(rung: Rung, signal?: AbortSignal): Promise<string> {
    const { server, key, problem } = await this.#open(rung);
    if (!server || problem) throw new Fault('usage', problem ?? 'Choose a provider first.');
    const { tryEndpoint } = await import('../../models/remote/trial.ts');
    const bill = this.#meter(new Map([[rung, key]]), Infinity).open(progressOf(signal));
    await tryEndpoint(bill, server.endpoint).catch((error) => {
      throw error instanceof ModelFailure ? new Fault('refused', describeFailure(server.endpoint, error)) : error;
    });
    const { ms = 0, usd = 0 } = bill.calls.at(-1) ?? {};
    return `${server.endpoint.model} answered in ${describeMs(ms)}, for ${describeUsd(usd)}.`;
  }

  /** The rungs for one run, with a meter of its own. `rungs` is null when there are none. */
  async forRun(name: DeciderName): Promise<{ rungs: Rungs | null; meter: Meter; problems: string[] }> {
    const { systemOne, vision, spendingCap } = this.#settings();
    const wanted = name === 'embedded' ? [] : Rung.options.filter((rung) => rung !== 'vision' || vision.on);
    const rungs: Rungs = { lead: 'embedded' };
    const keys = new Map<Rung, string | null>();
    const problems: string[] = [];
    for (const rung of wanted) {
      const { server, key, problem } = await this.#open(rung);
      if (rung === 'systemone' && name === 'systemone' && (problem || !server)) {
        const { key: variable, url } = VARIABLES.systemone;
        throw new Fault(
          'usage',
          problem ?? `System One is not set up: set ${variable} or ${url}, or choose it in Settings.`,
        );
      }
      if (problem) problems.push(problem);
      if (!server || problem) continue;
      rungs[rung] = server.endpoint;
      keys.set(rung, key);
    }
    if (rungs.systemone) rungs.lead = name === 'systemone' ? 'only' : systemOne.first ? 'systemone' : 'embedded';
    if (rungs.vision) await this.icons.load({ afresh: true });
    return { rungs: keys.size > 0 ? rungs : null, meter: this.#meter(keys, spendingCap), problems };
  }

  #meter(keys: Map<Rung, string | null>, cap: number): Meter {
    const transport = remoteTransport(({ rung }) => keys.get(rung) ?? null);
    return new Meter({ transport, clock, cap, book: (call) => this.ledger.book(call, clock.now()) });
  }

  async #open(rung: Rung) {
    const server = serverFor(rung, this.#settings(), this.#env);
    if (typeof server === 'string' || !server) return { server: null, key: null, kept: null, problem: server };
    const found = server.key
      ? { key: server.key, kept: 'environment' as const }
      : await this.#keys.find(server.endpoint.url);
    const flaw = keyFlaw(server, found?.key);
    return {
      server,
      key: found?.key ?? null,
      kept: found?.kept ?? null,
      problem: flaw && `${RUNG_NAMES[rung]} is off: ${flaw}.`,
    };
  }
}

function keyFlaw({ endpoint: { url, rung }, needsKey }: Server, key: string | undefined): string | null {
  const { host, protocol } = new URL(url);
  const names = VARIABLES[rung];
  if (!key) return needsKey ? `${host} needs a key. Add it in Settings, or set ${names.url} and ${names.key}` : null;
  if (!isKey(key)) return 'its key has a space or another character that no key has';
  return protocol === 'http:' && !isNearby(url)
    ? `its key would cross the network in the clear. Use https for ${host}`
    : null;
}
