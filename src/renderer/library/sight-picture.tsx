import { describeOcr } from '../../core/run/format.ts';
import type { Sight } from '../../preload/records.ts';

/** The window with each item boxed in its source's colour, what OCR read shaded, and one item marked. */
export function SightPicture({ sight, marked }: { sight: Sight; marked: string | undefined }) {
  const { bounds, picture, items, ocrRegions } = sight;
  if (!bounds) return <p className="quiet">No window was open.</p>;
  const sources = Object.entries(
    items.reduce<Record<string, number>>(
      (counts, { source }) => Object.assign(counts, { [source]: (counts[source] ?? 0) + 1 }),
      {},
    ),
  );
  const target = items.find(({ id }) => id === marked);
  return (
    <figure className="sight">
      <svg
        viewBox={`${bounds.x} ${bounds.y} ${bounds.width} ${bounds.height}`}
        style={{ maxHeight: `min(var(--tallest), ${bounds.height}px)` }}
        role="img"
        aria-label={`${sight.app}, with ${items.length} items boxed`}
      >
        <rect className="ground" {...bounds} />
        {picture && <image href={picture} preserveAspectRatio="none" {...bounds} />}
        {ocrRegions.map((region) => (
          <rect key={Object.values(region).join()} className="read" {...region} />
        ))}
        {items.map((item) => (
          <rect key={item.id} className="item" data-source={item.source} {...item.bounds}>
            <title>{`${item.role} '${item.label}'`}</title>
          </rect>
        ))}
        {target && <rect className="marked" {...target.bounds} />}
      </svg>
      <figcaption className="row quiet small">
        {sources.map(([source, count]) => (
          <span key={source} className="tag" data-source={source}>
            {source} {count}
          </span>
        ))}
        <span className="grow">{!picture && 'No picture was kept.'}</span>
        {ocrRegions.length > 0 && <span className="swatch" />}
        {describeOcr(sight.ocr)}
      </figcaption>
    </figure>
  );
}
