/** Writes a PDF of plain lines, and reads back the annotations that Poppler appends to such a file. */

const PAGE_HEIGHT = 842;
/** The catalogue, the page tree and the font come first. Then each page is followed by its content. */
const pageObject = (index: number) => 4 + index * 2;
/** How far above the foot of the page a line stands. The heading is line 0. */
export const baseline = (line: number) => PAGE_HEIGHT - 90 - line * 40;

/** A4 pages, each a heading and lines of ASCII without brackets. It has no title. */
export function plainPdf(pages: string[][]): string {
  const kids = pages.map((_, index) => `${pageObject(index)} 0 R`).join(' ');
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Kids [${kids}] /Count ${pages.length} >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
    ...pages.flatMap((lines, index) => {
      const text = lines
        .map((line, at) => `BT /F1 ${at ? 14 : 22} Tf 72 ${baseline(at)} Td (${line}) Tj ET`)
        .join('\n');
      const sheet = `/MediaBox [0 0 595 ${PAGE_HEIGHT}] /Resources << /Font << /F1 3 0 R >> >>`;
      return [
        `<< /Type /Page /Parent 2 0 R ${sheet} /Contents ${pageObject(index) + 1} 0 R >>`,
        `<< /Length ${text.length} >>\nstream\n${text}\nendstream`,
      ];
    }),
  ];
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [index, object] of objects.entries()) {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
  }
  return `${file}${table}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
}

export interface Annotation {
  /** `Highlight`, `Text` for a pop-up note, `FreeText` for an inline one. */
  kind: string;
  page: number;
  text: string;
  /** Left, bottom, right and top. */
  box: number[];
  /** Red, green and blue, from 0 to 1. */
  colour: number[];
}

/** `file` has one character a byte. An object that is written again replaces the earlier one. */
export function annotationsIn(file: string): Annotation[] {
  const objects = new Map([...file.matchAll(/(\d+) 0 obj(.*?)endobj/gs)].map(([, id, body = '']) => [id, body]));
  return [...objects.values()]
    .filter((body) => /\/Type\s*\/Annot\b/.test(body) && !/\/Subtype\s*\/Popup/.test(body))
    .map((body) => {
      const numbers = (key: string) => new RegExp(`/${key}\\s*\\[([^\\]]*)`).exec(body)?.[1]?.trim().split(/\s+/) ?? [];
      return {
        kind: /\/Subtype\s*\/(\w+)/.exec(body)?.[1] ?? '',
        page: (Number(/\/P (\d+) 0 R/.exec(body)?.[1]) - pageObject(0)) / 2 + 1,
        // Poppler writes UTF-16, of which ASCII is what is left without the mark and the zeros.
        text: contentsOf(body)
          .replace(/[^ -~]/g, '')
          .trim(),
        box: numbers('Rect').map(Number),
        colour: numbers('C').map(Number),
      };
    });
}

function contentsOf(body: string): string {
  const [, plain, hex = ''] = /\/Contents\s*(?:\((.*?)\)|<(\w*)>)/s.exec(body) ?? [];
  return plain ?? Buffer.from(hex, 'hex').toString('latin1');
}
