import { Accessibility, Check, Monitor, ScanText } from 'lucide-react';
import { useEffect } from 'react';
import type { PermissionCard } from '../../preload/state.ts';
import { tell } from '../bridge.ts';
import { Button } from './controls.tsx';

/** No system tells of a grant, so it is looked for while a card is waiting for one. */
const CHECK_EVERY_MS = 1500;
const ICONS = { accessibility: Accessibility, screen: Monitor, ocr: ScanText };

function Card({ card, first }: { card: PermissionCard; first: boolean }) {
  const { id, status } = card;
  const Icon = ICONS[id];
  const granted = status === 'granted';
  return (
    <li className="permission" aria-label={card.title} data-status={status}>
      <span className="badge">
        <Icon size={17} />
      </span>
      <div>
        <div className="spread">
          <strong>{card.title}</strong>
          {granted ? (
            <span className="good row small">
              <Check size={13} /> Ready
            </span>
          ) : (
            <span className="quiet small">{card.required ? 'Required' : 'Optional'}</span>
          )}
        </div>
        <p className="quiet">{granted ? card.why : `${card.why} ${card.without}`}</p>
        {!granted && card.remedy && <p className="selectable">{card.remedy}</p>}
        {!granted && card.button && (
          <div className="row">
            <Button tone={first ? 'primary' : undefined} onClick={() => tell('permission:grant', { id })}>
              {card.button}
            </Button>
            {card.repairable && (
              <Button tone="link" onClick={() => tell('permission:repair', { id })}>
                Ticked? Repair it
              </Button>
            )}
          </div>
        )}
      </div>
    </li>
  );
}

export function PermissionCards({ cards }: { cards: PermissionCard[] }) {
  const first = cards.find((card) => card.status !== 'granted');
  const waiting = first !== undefined;
  useEffect(() => {
    if (!waiting) return;
    const timer = setInterval(() => tell('permission:check', {}), CHECK_EVERY_MS);
    return () => clearInterval(timer);
  }, [waiting]);
  return (
    <ul className="permissions">
      {cards.map((card) => (
        <Card key={card.id} card={card} first={card === first} />
      ))}
    </ul>
  );
}
