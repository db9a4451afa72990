import { CircleCheck, TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { tell } from '../bridge.ts';
import { useApp, useFailure } from '../store.ts';
import { Button, IconButton } from './controls.tsx';

function Banner({ children, isGood, onClose }: { children: ReactNode; isGood?: boolean; onClose(): void }) {
  return (
    <div className="banner" role="alert">
      {isGood ? <CircleCheck size={15} className="good" /> : <TriangleAlert size={15} className="warn" />}
      <p>{children}</p>
      <IconButton icon={X} label="Dismiss" onClick={onClose} />
    </div>
  );
}

export function FailureBanner() {
  const text = useFailure((state) => state.text);
  return text && <Banner onClose={() => useFailure.setState({ text: null })}>{text}</Banner>;
}

export function Notices() {
  return useApp((state) => state.notices).map(({ id, text, remedy, isGood }) => (
    <Banner key={id} isGood={isGood} onClose={() => tell('notice:dismiss', { id })}>
      {text}{' '}
      {remedy === 'settings' && (
        <Button tone="link" onClick={() => tell('library:open', { page: 'settings' })}>
          Open Settings
        </Button>
      )}
      {remedy === 'automation' && (
        <Button tone="link" onClick={() => tell('permission:automation', {})}>
          Open Automation settings
        </Button>
      )}
    </Banner>
  ));
}
