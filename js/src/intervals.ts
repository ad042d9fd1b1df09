// The twin of `effective_size` and `wilson` in nbeval/core/intervals.py, pinned by test/cases.json.
import { type Formula, scalar, type Values } from "./formula";

export const Z = 1.9599639845400536;
export const CELLS = ["TP", "FP", "FN", "TN"] as const;

export interface Proportion {
  hits: Formula;
  misses: Formula;
  to_measure: Formula;
}

export function wilson(share: number, size: number, z = Z): [number, number] {
  const pull = (z * z) / size;
  const reach = Math.sqrt(pull * share * (1 - share) + (pull * pull) / 4);
  const limit = (sign: number) => (share + pull / 2 + sign * reach) / (1 + pull);
  return [share === 0 ? 0 : limit(-1), share === 1 ? 1 : limit(1)];
}

/** A proportion's share, and how many equal rows it is worth. */
export function shareAndSize({ hits, misses }: Proportion, values: Values): [number, number] {
  const squares: Values = {};
  for (const cell of CELLS) squares[cell] = values[`squared ${cell}`] ?? values[cell];
  const total = scalar(hits, values) + scalar(misses, values);
  const share = scalar(hits, values) / total;
  const [hitSquares, missSquares] = [scalar(hits, squares), scalar(misses, squares)];
  const spread = hitSquares * (1 - share) ** 2 + missSquares * share ** 2;
  const kish = total ** 2 / (hitSquares + missSquares);
  return [share, spread ? Math.min(kish, (share * (1 - share) * total ** 2) / spread) : kish];
}

export const toMeasure = (proportion: Proportion, shares: number[]) =>
  shares.map((share) => scalar(proportion.to_measure, { share }));
