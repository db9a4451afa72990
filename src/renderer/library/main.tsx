import { useEffect } from 'react';
import { connect } from '../bridge.ts';
import { mount } from '../mount.tsx';
import { Segments } from '../parts/controls.tsx';
import { FailureBanner } from '../parts/notices.tsx';
import { useFailure } from '../store.ts';
import { HistoryPage } from './history-page.tsx';
import { usePlace } from './place.ts';
import { RoutinesPage } from './routines-page.tsx';
import { SettingsPage } from './settings/settings-page.tsx';
import { SightPage } from './sight-page.tsx';
import '../styles/steps.css';
import '../styles/library.css';
import '../styles/inspector.css';

const PAGES = [
  { value: 'history', label: 'History', Page: HistoryPage },
  { value: 'routines', label: 'Routines', Page: RoutinesPage },
  { value: 'sight', label: 'What do you see?', Page: SightPage },
  { value: 'settings', label: 'Settings', Page: SettingsPage },
] as const;

function Library() {
  const page = usePlace((place) => place.page);
  const { label, Page } = PAGES.find(({ value }) => value === page) ?? PAGES[0];
  useEffect(() => {
    document.title = `Farthing – ${label}`;
    useFailure.setState({ text: null });
  }, [label]);
  return (
    <div className="library">
      <nav className="toolbar">
        <Segments label="Page" value={page} options={PAGES} onChange={(page) => usePlace.setState({ page })} />
      </nav>
      <main>
        <h1 className="unseen">{label}</h1>
        <FailureBanner />
        <Page />
      </main>
    </div>
  );
}

window.addEventListener('keydown', (event) => {
  if (event.defaultPrevented || !(event.ctrlKey || event.metaKey)) return;
  const page = PAGES[Number(event.key) - 1]?.value;
  if (page) usePlace.setState({ page });
  else if (event.key === 'f') document.querySelector<HTMLElement>('.search')?.focus();
  else if (event.key === 'w') window.close();
});

await connect((push) => {
  if (push.type === 'show') usePlace.setState(push.place, true);
});
mount(<Library />);
