// From stored counts to live values. The twin of `Scene.values` and `costs.values` in nbeval/views/explorer.
import { thresholdText } from "../../format";
import { evaluate, scalar, type Value, type Values } from "../../formula";
import { CELLS } from "../../intervals";
import type { Numbers } from "../../wire";
import type { Counts, Data, Row, Stored } from "./data";

export const flip = <T>({ tp, fp, fn, tn }: Counts<T>): Counts<T> => ({ tp: tn, fp: fn, fn: fp, tn: tp });

function named({ tp, fp, fn, tn }: Counts<Value>, prefix: string): Values {
  return { [`${prefix}TP`]: tp, [`${prefix}FP`]: fp, [`${prefix}FN`]: fn, [`${prefix}TN`]: tn };
}

/** Spelled out, since keys that are put together are slow, and 200 slices need this at every step. */
export const withSquares = ({ tp, fp, fn, tn }: Counts, squares: Counts): Values => ({
  TP: tp,
  FP: fp,
  FN: fn,
  TN: tn,
  "squared TP": squares.tp,
  "squared FP": squares.fp,
  "squared FN": squares.fn,
  "squared TN": squares.tn,
});

/** Counts and squares, from the amounts below a threshold and the totals, both as in `Stored`. */
export function fromBelow(below: number[], totals: number[]): [Counts, Counts] {
  const counts = (i: number) => ({
    tp: totals[i] - below[i],
    fp: totals[i + 1] - below[i + 1],
    fn: below[i],
    tn: below[i + 1],
  });
  return [counts(0), counts(below.length - 2)];
}

export function storedRow({ thresholds, below, totals, positions }: Stored, index: number): Row {
  const [counts, squares] = fromBelow(
    below.map((amounts) => amounts[index]),
    totals,
  );
  const places = Object.entries(positions).map(([axis, places]) => [axis, places[index]]);
  return {
    label: thresholdText(thresholds[index]),
    counts,
    squares,
    positions: Object.fromEntries(places),
    index,
  };
}

/** The first stored threshold that is at least this one, or the number of them. */
export function search(thresholds: Numbers, threshold: number): number {
  let [low, high] = [0, thresholds.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (thresholds[middle] < threshold) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const sameCounts = ({ below }: Stored, a: number, b: number) =>
  below[0][a] === below[0][b] && below[1][a] === below[1][b];

/** The exact row for a threshold, if the stored ones settle it. A threshold is never moved to a nearby one. */
export function lookUp(stored: Stored, threshold: number): Row | undefined {
  const { thresholds, below, totals } = stored;
  const next = search(thresholds, threshold);
  if (thresholds[next] === threshold) return storedRow(stored, next);
  const [before, after] = [Math.max(next - 1, 0), Math.min(next, thresholds.length - 1)];
  // Between two rows with the same counts there is no score, and none beyond a row that flags all or none.
  const edge = next === 0 ? [0, 0] : next === thresholds.length ? totals : undefined;
  const settled = edge
    ? below[0][before] === edge[0] && below[1][before] === edge[1]
    : sameCounts(stored, before, after);
  if (!settled) return undefined;
  const share = (threshold - thresholds[before]) / (thresholds[after] - thresholds[before]);
  const row = storedRow(stored, before);
  for (const [axis, places] of Object.entries(stored.positions)) {
    if (Number.isFinite(share)) row.positions[axis] += share * (places[after] - places[before]);
  }
  return { ...row, label: thresholdText(threshold) };
}

/** The values that stay put during a drag. Arrays run from most rows flagged to fewest, for either side. */
export function alongValues({ stored }: Pick<Data, "stored">, flipped: boolean, axis: string): Values {
  if (!stored) return {};
  const order = (amounts: Numbers, change = (amount: number) => amount) => {
    const changed = Float64Array.from(amounts, change);
    return flipped ? changed.reverse() : changed;
  };
  const [fn, tn] = stored.below;
  const [tp, fp] = [fn, tn].map((below, i) => order(below, (amount) => stored.totals[i] - amount));
  const counts = { tp, fp, fn: order(fn), tn: order(tn) };
  return { ...named(flipped ? flip(counts) : counts, "along "), positions: order(stored.positions[axis]) };
}

/** The counts along the curve under their plain names, as formulas in the counts expect them. */
export const plainAlong = (along: Values): Values =>
  Object.fromEntries(CELLS.map((cell) => [cell, along[`along ${cell}`]]));

export function costValues(
  { cost }: Pick<Data, "cost">,
  along: Values,
  prices: Counts,
  prevalence: number,
): Values {
  const given = { ...named(prices, "cost of "), prevalence };
  const costs = evaluate(cost.formula, { ...given, ...plainAlong(along) }) as Float64Array;
  const best = costs.indexOf(Math.min(...costs));
  const cheapest = [
    ...CELLS.map((cell) => [cell, along[`along ${cell}`]]),
    ["position", along.positions],
    ["cost", costs],
  ];
  const found = cheapest.map(([name, values]) => [`cheapest ${name}`, (values as Numbers)[best]]);
  return { ...given, costs, ...Object.fromEntries(found) };
}

export function liveValues(
  data: Pick<Data, "cost">,
  steady: Values,
  row: Row,
  flipped: boolean,
  axis: string,
) {
  const sided = (counts: Counts) => (flipped ? flip(counts) : counts);
  const values: Values = {
    ...steady,
    ...withSquares(sided(row.counts), sided(row.squares)),
    threshold: row.label,
    cut: row.label === "own" ? 0 : 1,
    position: row.positions[axis],
  };
  return { ...values, cost: scalar(data.cost, values) } as Values;
}
