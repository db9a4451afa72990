import { CircleAlert, CircleCheck, CircleHelp, CircleStop, Eye, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { StepEvent } from '../../core/run/events.ts';
import { describeMs, describeOcrArea, describeUsd } from '../../core/run/format.ts';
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

const SOURCES = { ax: 'controls', ocr: 'pixels', 'ax+ocr': 'controls and pixels', vision: 'vision', script: 'recipe' };
const DECIDERS: Record<StepEvent['decidedBy'], string> = {
  routine: 'your routine',
  embedded: 'planned here',
  systemone: 'System One',
  writer: 'the model',
  vision: 'the model',
  user: 'your choice',
};
const EFFECTS = { changed: null, unchanged: 'nothing changed', refused: 'refused' };

/** `all`: every move that was made for it, whose time and cost it shows. */
export function StepFacts({ step, all = [step] }: { step: StepEvent; all?: StepEvent[] }) {
  const source = step.target?.source ?? step.layer;
  const effect = step.effect ? EFFECTS[step.effect] : 'not made';
  const sum = (part: (move: StepEvent) => number) => all.reduce((total, move) => total + part(move), 0);
  const ocr = {
    seconds: sum(({ ocr }) => ocr.seconds),
    fraction: Math.min(
      1,
      sum(({ ocr }) => ocr.fraction),
    ),
    rects: sum(({ ocr }) => ocr.rects),
  };
  const map = all.findLast((move) => move.ocr.rects > 0)?.ocrMap;
  return (
    <>
      <span className="facts">
        <span className="tag" data-source={source} title="How it was read">
          {SOURCES[source]}
        </span>
        <span title="Who decided">{DECIDERS[step.decidedBy]}</span>
        {effect && <span data-effect={step.effect}>{effect}</span>}
        <span>{describeMs(sum(({ ms }) => ms.total))}</span>
        <span>{describeUsd(sum(({ usd }) => usd))}</span>
        {ocr.rects === 0 && <span>no OCR needed</span>}
      </span>
      {ocr.rects > 0 && (
        <span className="ocr-cost">
          {map && <OcrMap {...map} />}
          OCR {describeMs(ocr.seconds * 1000)} ({describeOcrArea(ocr)})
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
