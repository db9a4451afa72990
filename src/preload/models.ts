import type { ProviderStatus, Rung } from '../core/planners/model/providers.ts';

export interface ModelsStatus {
  providers: Record<Rung, ProviderStatus>;
  today: { usd: number; calls: number };
  /** How many icons vision has named. */
  icons: number;
}
