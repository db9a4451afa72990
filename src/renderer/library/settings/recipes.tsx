import { ArrowDown, ArrowUp } from 'lucide-react';
import { useEffect, useState } from 'react';
import { count } from '../../../core/run/format.ts';
import { type AppListing, stateOf } from '../../../core/script/listing.ts';
import { ask, showFailure, tell } from '../../bridge.ts';
import { Button, IconButton } from '../../parts/controls.tsx';
import { useApp } from '../../store.ts';
import { Pending } from '../blank.tsx';
import { useAnswer } from '../use-answer.ts';
import { Group, Row, ToggleRow } from './rows.tsx';

interface AppRowProps {
  app: AppListing;
  /** Left out at either end of the list. */
  onUp?(): void;
  onDown?(): void;
  onAllow(allowed: boolean): void;
}

function AppRow({ app, onUp, onDown, onAllow }: AppRowProps) {
  const name = app.name.charAt(0).toUpperCase() + app.name.slice(1);
  return (
    <div className="setting">
      <details className="grow">
        <summary>
          {name}{' '}
          <span className="quiet small">
            {count(app.recipes.length, 'recipe')}, {app.allowed ? stateOf(app) : 'turned off'}
          </span>
        </summary>
        {app.recipes.map(({ id, does, undoable }) => (
          <p key={id} className="quiet small">
            {does}
            {!undoable && ' (asks first)'}
          </p>
        ))}
      </details>
      <IconButton icon={ArrowUp} label={`Try ${name} earlier`} disabled={!onUp} onClick={onUp} />
      <IconButton icon={ArrowDown} label={`Try ${name} later`} disabled={!onDown} onClick={onDown} />
      <input
        type="checkbox"
        className="switch"
        aria-label={`Script ${name}`}
        checked={app.allowed}
        onChange={(event) => onAllow(event.target.checked)}
      />
    </div>
  );
}

export function Recipes() {
  const platform = useApp((state) => state.platform);
  const [changes, setChanges] = useState(0);
  const { value, error } = useAnswer('recipes:status', {}, changes);
  // Files are edited, and consent is given, in other windows.
  useEffect(() => {
    const refresh = () => setChanges((before) => before + 1);
    window.addEventListener('focus', refresh);
    return () => window.removeEventListener('focus', refresh);
  }, []);
  if (!value) return <Pending error={error} failed="The recipes cannot be read" doing="Looking for apps…" />;

  const { apps, on, problems, folder } = value;
  const saved = (change: Promise<unknown>) => change.then(() => setChanges((before) => before + 1), showFailure);
  const allow = (id: string) => (allowed: boolean) => saved(ask('recipes:allow', { id, allowed }));
  function mover(id: string, to: number) {
    const others = apps.map((app) => app.id).filter((other) => other !== id);
    const order = [...others.slice(0, to), id, ...others.slice(to)];
    return to >= 0 && to < apps.length ? () => saved(ask('recipes:reorder', { order })) : undefined;
  }
  return (
    <>
      <Group title="Recipes" note="A recipe asks an app directly, in one step, for what would take several clicks.">
        <ToggleRow label="Use recipes" on={on} onChange={allow('*')} />
        {platform === 'darwin' && (
          <Row
            label="Automation"
            hint="macOS asks once for each app. To change an answer, turn the app on under Farthing in Privacy & Security > Automation."
          >
            <Button onClick={() => tell('permission:automation', {})}>Open Settings</Button>
          </Row>
        )}
        <Row label="Your own recipes" hint={<span className="selectable">JSON files in {folder}</span>}>
          <Button onClick={() => tell('recipes:open-folder', {})}>Open folder</Button>
        </Row>
        {problems.map((problem) => (
          <p key={problem} className="setting bad small selectable" role="alert">
            {problem}
          </p>
        ))}
      </Group>
      {on && (
        <Group title="Apps" note="When the goal names none of them and none is in front, the first that fits is used.">
          {apps.map((app, at) => (
            <AppRow
              key={app.id}
              app={app}
              onUp={mover(app.id, at - 1)}
              onDown={mover(app.id, at + 1)}
              onAllow={allow(app.id)}
            />
          ))}
        </Group>
      )}
    </>
  );
}
