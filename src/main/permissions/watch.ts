import type { PermissionCard } from '../../preload/state.ts';
import { linuxCards, macCards, type Probe } from './cards.ts';
import type { MacAccess, MacPermission } from './mac-access.ts';

export interface WatchOptions {
  mac: MacAccess | null;
  probe(): Promise<Probe>;
  /** A process keeps the first answer that macOS gave it, so only a new helper learns of a grant. */
  restartHelper(): Promise<void>;
  /** The helper is in use, and must not be restarted. */
  busy(): boolean;
  changed(cards: PermissionCard[]): void;
}

/** Works out the permission cards, and carries out what their buttons say. */
export class PermissionWatch {
  readonly #options: WatchOptions;
  readonly #prompted = new Set<MacPermission>();
  #cards: PermissionCard[] = [];
  #checking: Promise<PermissionCard[]> | null = null;

  constructor(options: WatchOptions) {
    this.#options = options;
  }

  check(): Promise<PermissionCard[]> {
    this.#checking ??= this.#check().finally(() => {
      this.#checking = null;
    });
    return this.#checking;
  }

  /** The permission that was in force at the last check and has lost its tick since. It costs no call to the helper. */
  revoked(): PermissionCard | undefined {
    return this.#cards.find(({ id, status }) => id !== 'ocr' && status === 'granted' && this.#lostTick(id));
  }

  async grant(id: PermissionCard['id']): Promise<void> {
    const { mac } = this.#options;
    const status = this.#cards.find((card) => card.id === id)?.status;
    if (mac && id !== 'ocr') {
      if (status === 'relaunch') return mac.relaunch();
      if (status === 'dead') return this.repair(id);
      if (this.#prompted.has(id)) await mac.openPane(id);
      else mac.prompt(id);
      this.#prompted.add(id);
    }
    await this.#checking;
    await this.check();
  }

  async repair(id: PermissionCard['id']): Promise<void> {
    const { mac } = this.#options;
    if (!mac || id === 'ocr') return;
    await mac.reset(id);
    mac.prompt(id);
    this.#prompted.add(id);
    await this.#checking;
    await this.check();
  }

  readonly #wasTicked = new Set<MacPermission>();

  /** Screen Recording can read as unticked while it works, so only a tick that was seen can be lost. */
  #lostTick(id: MacPermission): boolean {
    return this.#wasTicked.has(id) && this.#options.mac?.ticked(id) === false;
  }

  async #check(): Promise<PermissionCard[]> {
    const { mac, probe, restartHelper, busy, changed } = this.#options;
    const doubted = this.#cards.some(({ status }) => status !== 'granted') || this.revoked();
    // The ticks are read first: one set a moment after the probe would look like a dead grant.
    const facts = (id: MacPermission) => ({ ticked: mac?.ticked(id) ?? null, prompted: this.#prompted.has(id) });
    const known = { accessibility: facts('accessibility'), screen: facts('screen') };
    if (doubted && !busy()) await restartHelper();
    const probed = await probe();
    for (const id of ['accessibility', 'screen'] as const) {
      if (known[id].ticked) this.#wasTicked.add(id);
      else this.#wasTicked.delete(id);
    }
    const cards = mac ? macCards(probed, known) : linuxCards(probed);
    if (JSON.stringify(cards) !== JSON.stringify(this.#cards)) changed(cards);
    this.#cards = cards;
    return cards;
  }
}
