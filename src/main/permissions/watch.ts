import type { PermissionCard } from '../../preload/state.ts';
import { linuxCards, macCards } from './cards.ts';
import type { MacAccess, MacPermission, Probe } from './mac-access.ts';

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
  #ticks: Record<MacPermission, boolean | null> | null = null;
  #cards: PermissionCard[] = [];
  #captured = false;
  /** Consent to scripts has no tick that could be read, so once its pane has been opened it may change at any time. */
  #automationShown = false;
  #checking: Promise<void> | null = null;

  constructor(options: WatchOptions) {
    this.#options = options;
  }

  /** `afresh` asks a new helper even though no tick has changed, since a tick can be stale or unknown. */
  check({ afresh = false } = {}): Promise<void> {
    this.#checking ??= this.#check(afresh).finally(() => {
      this.#checking = null;
    });
    return this.#checking;
  }

  /** The permission that has lost its tick since the last check. It costs no call to the helper. */
  revoked(): PermissionCard | undefined {
    return this.#cards.find(({ id }) => id !== 'ocr' && this.#ticks?.[id] && this.#options.mac?.ticked(id) === false);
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
    await this.#checkAgain();
  }

  async repair(id: PermissionCard['id']): Promise<void> {
    const { mac } = this.#options;
    if (!mac || id === 'ocr') return;
    await mac.reset(id);
    mac.prompt(id);
    this.#prompted.add(id);
    await this.#checkAgain();
  }

  async openAutomation(): Promise<void> {
    this.#automationShown = true;
    await this.#options.mac?.openPane('automation');
  }

  /** A check that is under way began before the button was pressed. */
  async #checkAgain(): Promise<void> {
    await this.#checking;
    await this.check({ afresh: true });
  }

  async #check(afresh: boolean): Promise<void> {
    const { mac, probe, restartHelper, busy, changed } = this.#options;
    // The ticks are read first: one that was set just after the probe would look like a dead grant.
    const ticks = { accessibility: mac?.ticked('accessibility') ?? null, screen: mac?.ticked('screen') ?? null };
    if (this.#ticks && (afresh || JSON.stringify(ticks) !== JSON.stringify(this.#ticks))) {
      if (busy()) return;
      await restartHelper();
    } else if (this.#automationShown && !busy()) await restartHelper();
    const facts = (id: MacPermission) => ({ ticked: ticks[id], prompted: this.#prompted.has(id) });
    const cards = mac
      ? macCards(await mac.probe(), { accessibility: facts('accessibility'), screen: facts('screen') })
      : linuxCards(await probe());
    this.#ticks = ticks;
    if (mac && !this.#captured && !busy() && cards.some(({ id, status }) => id === 'screen' && status === 'granted')) {
      this.#captured = true;
      // Better now than in the middle of a goal. A run says for itself when captures fail.
      mac.captureOnce().catch(() => {});
    }
    if (JSON.stringify(cards) === JSON.stringify(this.#cards)) return;
    this.#cards = cards;
    changed(cards);
  }
}
