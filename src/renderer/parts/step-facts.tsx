import { CircleAlert, CircleCheck, CircleHelp, CircleStop, Eye, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { StepEvent } from '../../core/run/events.ts';
import { describeMs, describeOcr, describeUsd } from '../../core/run/format.ts';
import type { RunRow } from '../../preload/records.ts';
import { percent } from '../format.ts';

export function ConfidenceBar({ confidence, floor }: { confidence: number; floor: number }) {
  const label = `Confidence ${percent(confidence)}, floor ${percent(floor)}`;
  return (
    <span className={`confidence ${confidence < floor ? 'low' : ''}`} role="img" aria-label={label} title={label}>
      <span className="track">
        <span className="fill" style={{ width: percent(confidence) }} />
        <span className="floor" style={{ left: percent(floor) }} />
      </span>
      {confidence.toFixed(2)}
    </span>
  );
}

/** The window in small, with the rectangles that OCR read. */
function OcrMap({ window, regions }: NonNullable<StepEvent['ocrMap']>) {
  const viewBox = `${window.x} ${window.y} ${window.width} ${window.height}`;
  return (
    <svg className="ocr-map" viewBox={viewBox} role="img" aria-label="The parts of the window that were read">
      <rect className="window" {...window} />
      {regions.map((region) => (
        <rect key={Object.values(region).join()} {...region} />
      ))}
    </svg>
  );
}

export function StepFacts({ step }: { step: StepEvent }) {
  const read = step.ocr.rects > 0;
  const source = step.target?.source ?? step.layer;
  return (
    <>
      <span className="facts">
        <span className="tag" data-source={source} title={`Layer: ${step.layer}`}>
          {source}
        </span>
        <span title="Who decided">{step.decidedBy}</span>
        <span data-effect={step.effect}>{step.effect ?? 'not made'}</span>
        <span>{describeMs(step.ms.total)}</span>
        <span>{describeUsd(step.usd)}</span>
      </span>
      {read && (
        <span className="ocr-cost">
          {step.ocrMap && <OcrMap {...step.ocrMap} />}
          {describeOcr(step.ocr)}
        </span>
      )}
    </>
  );
}

const OUTCOME_ICONS: Partial<Record<RunRow['outcome'], [LucideIcon, string]>> = {
  done: [CircleCheck, 'good'],
  unverified: [CircleHelp, 'warn'],
  preview: [Eye, 'accent'],
  aborted: [CircleStop, 'quiet'],
  'needs-user': [CircleHelp, 'warn'],
  error: [TriangleAlert, 'bad'],
};

export function OutcomeIcon({ outcome }: Pick<RunRow, 'outcome'>) {
  const [Icon, tone] = OUTCOME_ICONS[outcome] ?? [CircleAlert, 'warn'];
  return <Icon size={16} className={tone} />;
}
