/** Numbers as screens and goals write them. */

const MINUTES = { d: 1440, h: 60, m: 1, s: 1 / 60 };

export function numberIn(text: string): number | null {
  // No thousands come in twos, so this comma is a decimal mark.
  const decimal = text.replace(/\d[\d.]*,\d\d?(?![\d,.])/, (number) => number.replaceAll('.', '').replace(',', '.'));
  const found = /(?<![\p{L}\d])[-−]?\d[\d,]*(?:\.\d+)?\s?([kmgt](?=i?b\b|\b(?<=k)))?/iu.exec(
    decimal.replace(/([-−])\p{Sc}/u, '$1'),
  );
  if (!found) return null;
  const scale = 1000 ** ('kmgt'.indexOf(found[1]?.toLowerCase() ?? '?') + 1);
  return Number.parseFloat(found[0].replace('−', '-').replaceAll(',', '')) * scale;
}

/** In minutes. */
export function durationIn(text: string): number | null {
  const parts = [
    ...text.matchAll(/(\d+(?:\.\d+)?)\s?(d|h|m|s)(?:ays?|ours?|rs?|in(?:ute)?s?|ec(?:ond)?s?)?(?![a-z])/gi),
  ];
  if (parts.length > 0) {
    return parts.reduce(
      (sum, [, n, unit]) => sum + Number(n) * MINUTES[unit?.toLowerCase() as keyof typeof MINUTES],
      0,
    );
  }
  const clock = /(?:^|\s)(\d+):(\d\d)$/.exec(text.trim());
  return clock ? Number(clock[1]) + Number(clock[2]) / 60 : null;
}

export function dayNumber(iso: string | null | undefined): number | null {
  return iso ? Date.parse(iso.length > 10 ? `${iso.slice(0, 16)}Z` : iso) : null;
}

/** What the keys come to: by the rules of precedence, or left to right as a pocket calculator has it. */
export function evaluate(keys: string[], precedence: boolean): number {
  let at = 0;
  const operand = (): number => {
    const key = keys[at++];
    let value = key === '(' ? series(0) : Number(key);
    if (key === '(') at++;
    if (keys[at] === '√') {
      at++;
      value = Math.sqrt(value);
    }
    return value;
  };
  const series = (level: number): number => {
    const operators = precedence ? (level === 0 ? '+-' : '*/') : '+-*/';
    const part = () => (precedence && level === 0 ? series(1) : operand());
    let value = part();
    while (keys[at] && operators.includes(keys[at] as string)) {
      const [operator, other] = [keys[at++], part()];
      value =
        operator === '+'
          ? value + other
          : operator === '-'
            ? value - other
            : operator === '*'
              ? value * other
              : value / other;
    }
    return value;
  };
  return series(0);
}
