/** Card numbers, with the expiry and the code that follow them. */
import type { SecretSpan } from './mask.ts';

/** By issuer and length. One number in ten passes the check digit, so these keep most order numbers out. */
const ISSUED = /^(?:(?:[456]\d|2[2-7]|35)\d{14}|3[47]\d{13}|3[068]\d{12}|[46]\d{18})$/;
/** As cards print them. Nineteen digits in one run are far more often an id. */
const GROUPINGS = ['\\d{4}(?:_\\d{4}){3}_\\d{3}', '\\d{4}(?:_\\d{4}){3}', '\\d{4}_\\d{6}_\\d{4,5}', '\\d{14,16}'].map(
  (groups) => new RegExp(`${groups.replaceAll('_', '[\\s.–-]{1,3}')}(?![\\p{Script=Latin}\\d])`, 'uy'),
);
const BEGINNING = /(?<![\p{Script=Latin}\d]|\d\.)[2-6]\d{3}/gu;
/** What says that the number is another kind, or the middle of an IBAN. */
const OTHER_NUMBER =
  /(?:\b(?:order|invoice|tracking|parcel|shipment|serial|reference|ref|ticket|imei|id)(?: (?:number|no|id))?[\s.:#-]*|\b[A-Z]{2}\d\d(?: [A-Z\d]{4})* )$/i;
const LOOKED_BACK = 40;

const GAP = '[\\s,;|/-]{1,4}(?:(?:and|with|the|its) ){0,2}';
const EXPIRY = `${GAP}(?:(?:exp\\w*\\.?|valid (?:thru|until|to))(?: date| on)?(?: is|:)? ?)?((?:0?[1-9]|1[0-2]) ?[/|.-] ?(?:20)?\\d\\d(?![/.-]\\d\\d(?!\\d))|(?:0[1-9]|1[0-2]) ?(?:20)?[2-4]\\d)`;
const CODE = `${GAP}(?:(?:cv[vc]2?|csc|cid|(?:security )?code)(?: is|:)? ?)?(\\d{3,4})(?![.,]\\d)`;
const DETAILS = [EXPIRY, CODE].map((source) => new RegExp(`${source}(?![\\p{L}\\d])`, 'diuy'));

/** Whether the whole text is a card's number. */
export function isCardNumber(text: string): boolean {
  const digits = text.replace(/[\s.–-]/g, '');
  if (!ISSUED.test(digits)) return false;
  const doubled = (digit: number) => digit * 2 - (digit > 4 ? 9 : 0);
  return [...digits].reverse().reduce((sum, digit, at) => sum + (at % 2 ? doubled(+digit) : +digit), 0) % 10 === 0;
}

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | null {
  pattern.lastIndex = at;
  return pattern.exec(text);
}

/** The expiry and the code, in either order. */
function detailsAt(text: string, at: number, wanted = DETAILS): SecretSpan[] {
  for (const pattern of wanted) {
    const [start, end] = matchAt(pattern, text, at)?.indices?.[1] ?? [];
    const others = wanted.filter((other) => other !== pattern);
    if (start && end) return [{ start, end, kind: 'code' }, ...detailsAt(text, end, others)];
  }
  return [];
}

export function cardsIn(text: string): SecretSpan[] {
  const spans: SecretSpan[] = [];
  for (const { index: start } of text.matchAll(BEGINNING)) {
    if (start < (spans.at(-1)?.end ?? 0)) continue;
    const number = GROUPINGS.map((grouping) => matchAt(grouping, text, start)?.[0] ?? '').find(isCardNumber);
    if (!number || OTHER_NUMBER.test(text.slice(Math.max(0, start - LOOKED_BACK), start))) continue;
    const end = start + number.length;
    spans.push({ start, end, kind: 'code' }, ...detailsAt(text, end));
  }
  return spans;
}
