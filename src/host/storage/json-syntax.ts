import { type JSONPath, type Node, type ParseError, parseTree, printParseErrorCode, visit } from 'jsonc-parser';

const OPTIONS = { allowTrailingComma: true, allowEmptyContent: true };

export interface SyntaxSlip {
  offset: number;
  /** Of the last key before it. */
  path: JSONPath;
  text: string;
}

/** The parser's own names do not say what to fix. */
function adviceOn(text: string, { error, offset, length }: ParseError): string {
  const what = printParseErrorCode(error);
  const token = text.slice(offset, offset + Math.min(length, 20));
  if (/^\d,\d/.test(text.slice(offset - 2, offset + 1))) return 'a number has a comma in it (write 0.5, or 1000)';
  if (what !== 'InvalidSymbol') return what.replace(/\B[A-Z]/g, ' $&').toLowerCase();
  if (/['“”„‘’«»]/.test(token)) return `${token} needs straight double quotes (")`;
  const shown = token.replace(
    /[\p{C}\p{Z}]/gu,
    (unseen) => `<U+${unseen.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}>`,
  );
  return `invalid symbol '${shown}'`;
}

/** JSON with comments and trailing commas. One slip trips the parser several times, so each key gets its first. */
export function parseSyntax(text: string): { tree: Node | undefined; slips: SyntaxSlip[] } {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, OPTIONS);
  const slips: SyntaxSlip[] = [];
  if (errors.length === 0) return { tree, slips };
  let path: JSONPath = [];
  visit(
    text,
    {
      onObjectProperty(name, _offset, _length, _line, _column, parentPath) {
        path = [...parentPath(), name];
      },
      onError(error, offset, length) {
        if (slips.at(-1)?.path !== path) slips.push({ offset, path, text: adviceOn(text, { error, offset, length }) });
      },
    },
    OPTIONS,
  );
  return { tree, slips };
}
