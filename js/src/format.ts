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
  while (digits < 7 && fromEnds(size) > 0 && fromEnds(size) * 10 ** digits <= 0.5) digits++;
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
