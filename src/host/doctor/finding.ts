import { messageOf } from '../../core/errors.ts';

export interface Finding {
  name: string;
  /** `skipped`: there was nothing to try it on, or trying it would change something. */
  status: 'ok' | 'warning' | 'failed' | 'skipped';
  detail: string;
  ms: number;
}

/** What has been tried, in order. Only counts are told, never a title or a label, so that it can be shared. */
export class Findings {
  readonly all: Finding[] = [];

  get ok(): boolean {
    return this.all.every(({ status }) => status !== 'failed');
  }

  note(name: string, status: Finding['status'], detail: string): void {
    this.all.push({ name, status, detail, ms: 0 });
  }

  async attempt(name: string, work: () => Promise<string>, otherwise: Finding['status'] = 'failed'): Promise<void> {
    const start = performance.now();
    const outcome = await work().then(
      (detail) => ({ status: 'ok' as const, detail }),
      (error) => ({ status: otherwise, detail: messageOf(error) }),
    );
    this.all.push({ name, ...outcome, ms: Math.round(performance.now() - start) });
  }
}
