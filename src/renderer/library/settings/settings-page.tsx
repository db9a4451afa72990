import { Hand, Layers, ScrollText, SlidersHorizontal } from 'lucide-react';
import { useState } from 'react';
import { Chooser } from '../chooser.tsx';
import { General, Privacy } from './general.tsx';
import { Models } from './models.tsx';
import { Recipes } from './recipes.tsx';

const PANES = [
  { title: 'General', icon: SlidersHorizontal, Pane: General },
  { title: 'Models', icon: Layers, Pane: Models },
  { title: 'Recipes', icon: ScrollText, Pane: Recipes },
  { title: 'Privacy', icon: Hand, Pane: Privacy },
];

export function SettingsPage() {
  const [selected, select] = useState(0);
  const Pane = PANES[selected]?.Pane ?? General;
  return (
    <div className="split">
      <div className="side">
        <Chooser label="Settings panes" className="panes" rows={PANES} selected={selected} onSelect={select}>
          {({ title, icon: Icon }) => (
            <>
              <Icon size={15} className="accent" />
              {title}
            </>
          )}
        </Chooser>
      </div>
      <div className="sheet" key={selected}>
        <Pane />
      </div>
    </div>
  );
}
