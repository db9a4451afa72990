import { type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Spinner } from '../parts/controls.tsx';

export function Blank({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children: ReactNode }) {
  return (
    <div className="blank">
      <Icon size={34} strokeWidth={1.3} />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** What stands in for an answer that has not come. */
export function Pending({ error, doing, failed }: { error: string | undefined; doing: string; failed: string }) {
  if (error) {
    return (
      <Blank icon={TriangleAlert} title={failed}>
        <p role="alert" className="selectable">
          {error}
        </p>
      </Blank>
    );
  }
  return (
    <div className="blank" role="status">
      <p className="row">
        <Spinner /> {doing}
      </p>
    </div>
  );
}
