// The twin of nbeval/core/wording.py, pinned to it by test/cases.json.

export const UNDEFINED = "–";

export function fixed(value: number, digits: number): string {
  if (Number.isNaN(value)) return UNDEFINED;
  if (!Number.isFinite(value)) return value > 0 ? "∞" : "−∞";
  const units = Math.floor(Math.abs(value) * 10 ** digits + 0.5);
  const [whole, fraction] = (units / 10 ** digits).toFixed(digits).split(".");
  return (
    (value < 0 && units ? "−" : "") + whole.replace(/\B(?=(\d{3})+$)/g, ",") + (digits ? `.${fraction}` : "")
  );
}

const fromEnds = (size: number) => Math.min(Math.abs(size), Math.abs(1 - size));

export function number(value: number, least = 3): string {
  const size = Math.abs(value);
  if (size >= 10) return fixed(value, size >= 1000 ? 0 : 1);
  let digits = least;
  while (fromEnds(size) > 5e-8 && fromEnds(size) * 10 ** digits <= 0.5) digits++;
  return fixed(value, digits);
}

export function count(value: number): string {
  if (value % 1 === 0 || Math.abs(value) >= 1000) return fixed(value, 0);
  return Math.abs(value) >= 10 ? fixed(value, 1) : number(value, 2);
}

export function percent(share: number): string {
  if (Number.isNaN(share)) return UNDEFINED;
  let digits = 0;
  while (digits < 5 && fromEnds(share) > 0 && fromEnds(share) * 10 ** (digits + 2) < 0.95) digits++;
  return `${fixed(share * 100, digits)}%`;
}

export function interval(low: number, high: number): string {
  if (Number.isNaN(low) || Number.isNaN(high)) return "";
  const digits = high - low >= 0.02 ? 2 : high - low >= 0.002 ? 3 : 4;
  return `${number(low, digits)}${low < 0 ? " to " : "–"}${number(high, digits)}`;
}

export const FORMATS = { number, short: (value: number) => number(value, 2), count, percent, text: String };

export function thresholdText(value: number): string {
  if (!Number.isFinite(value)) return fixed(value, 0);
  const size = Math.abs(value);
  const plain = size <= 1 && Number(value.toFixed(2)) === value ? value.toFixed(2) : String(value);
  const text = size === 0 || (size >= 1e-4 && size < 1e15) ? plain : value.toExponential().replace("+", "");
  return text.replaceAll("-", "−");
}

/** What someone typed, as a number, or NaN. Decimal commas, real minus signs and percentages are taken. */
export function parseNumber(typed: string): number {
  const text = typed.trim().replaceAll("−", "-").replace("∞", "Infinity");
  // "1,000" could be one or a thousand, so only a comma that can't be a separator of thousands is read.
  const plain = /^-?[1-9]\d{0,2},\d{3}$/.test(text) ? text : text.replace(",", ".");
  if (plain.endsWith("%")) return Number(`${plain.slice(0, -1).trim() || "x"}e-2`);
  return plain === "" ? Number.NaN : Number(plain);
}
