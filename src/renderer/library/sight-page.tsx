import { AppWindow, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { count } from '../../core/run/format.ts';
import { windowName } from '../format.ts';
import { Button, Spinner } from '../parts/controls.tsx';
import { useApp } from '../store.ts';
import { Blank, Pending } from './blank.tsx';
import { Chooser } from './chooser.tsx';
import { SightPicture } from './sight-picture.tsx';
import { useAnswer } from './use-answer.ts';

/** "What do you see?": the present window, as a run would read it. */
export function SightPage() {
  const targets = useApp((state) => state.targets);
  const [window, setWindow] = useState<number | null>(null);
  const [looks, setLooks] = useState(0);
  const [filter, setFilter] = useState('');
  const [marked, setMarked] = useState<string>();
  const open = targets.some(({ id }) => id === window) ? window : null;
  const { value: sight, error, loading } = useAnswer('sight:look', { window: open }, looks);
  const items = (sight?.items ?? []).filter(({ role, label, value }) =>
    `${role} ${label} ${value ?? ''}`.toLowerCase().includes(filter.toLowerCase()),
  );
  return (
    <div className="split">
      <div className="side">
        <input
          className="field search"
          type="search"
          aria-label="Filter items"
          placeholder={`Filter ${count(sight?.items.length ?? 0, 'item')}`}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
        {items.length > 0 && (
          <Chooser
            label="Items"
            className="items"
            rows={items}
            selected={items.findIndex(({ id }) => id === marked)}
            onSelect={(index) => setMarked(items[index]?.id)}
          >
            {({ role, label, value, source }) => (
              <>
                <span className="role clipped quiet small">{role}</span>
                <span className="clipped grow">{[label, value].filter(Boolean).join(': ')}</span>
                <span className="tag" data-source={source}>
                  {source}
                </span>
              </>
            )}
          </Chooser>
        )}
      </div>
      <div className="detail">
        <div className="row">
          <select
            className="field window-choice"
            aria-label="Window to look at"
            value={open ?? ''}
            onChange={(event) => setWindow(event.target.value ? Number(event.target.value) : null)}
          >
            <option value="">The front window{open === null && sight?.bounds ? ` (${sight.app})` : ''}</option>
            {targets.map((target) => (
              <option key={target.id} value={target.id}>
                {windowName(target)}
              </option>
            ))}
          </select>
          <Button onClick={() => setLooks(looks + 1)}>
            {loading ? <Spinner /> : <RefreshCw size={13} />} Look again
          </Button>
        </div>
        {!sight && <Pending error={error} failed="The window cannot be read" doing="Reading the window…" />}
        {sight?.bounds && <SightPicture sight={sight} marked={marked} />}
        {sight && !sight.bounds && (
          <Blank icon={AppWindow} title="No window to look at">
            <p>Open a program, then press Look again.</p>
          </Blank>
        )}
      </div>
    </div>
  );
}
