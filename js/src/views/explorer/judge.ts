// The twin of `judge` in nbeval/core/decisions/slices.py, pinned by test/cases.json.
import { scalar, type Values } from "../../formula";
import { type Proportion, shareAndSize, toMeasure, wilson } from "../../intervals";

export function judge(proportion: Proportion, higherIsBetter: boolean, slices: Values[], z: number) {
  const sum = (part: Proportion["hits"]) => slices.reduce((total, values) => total + scalar(part, values), 0);
  const overall = sum(proportion.hits) / (sum(proportion.hits) + sum(proportion.misses));
  const kind = higherIsBetter ? 1 : -1;
  const standings = slices.map((values, index) => {
    const [share, size] = shareAndSize(proportion, values);
    const [low, high] = wilson(share, size);
    const wide = wilson(Math.max(0, Math.min(1, share + kind / size)), size, z);
    const lags = higherIsBetter ? wide[1] < overall : wide[0] > overall;
    const rank = Number.isNaN(share) ? 9 : (higherIsBetter ? high : -low) - (lags ? 3 : 0);
    return { index, lags, rank, reading: toMeasure(proportion, [share, low, high]) };
  });
  const order = [...standings].sort((a, b) => a.rank - b.rank).map(({ index }) => index);
  return { standings, order, overall: toMeasure(proportion, [overall])[0] };
}
