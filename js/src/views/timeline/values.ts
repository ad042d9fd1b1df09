// The shapes of nbeval/views/timeline/card.py, and the twin of its `chart_values`.
import type { Values } from "../../formula";
import type { Panel } from "../../marks/types";
import type { CardSpec } from "../../panels/Frame";
import type { Phrase } from "../../text";
import type { Numbers } from "../../wire";

type Lines = Record<string, Numbers>;
export interface Scores {
  name: string;
  title: string;
  sentence: Phrase;
  footer: string;
  values: Values & { left: number; right: number };
  by_lane: Lines;
  by_stop: Lines;
}
export interface TimelineData {
  card: CardSpec;
  progress: number | null;
  noun: string;
  splits: Numbers;
  stops: Numbers;
  pitch: number;
  measures: Scores[];
  values: Values & { fpr: Numbers };
  detail: Panel[][];
  matrices: Lines;
  curves: Lines;
  errors: Record<number, string>;
}

const lineOf = (table: Numbers, lane: number, width = table.width ?? 0) =>
  Array.from({ length: width }, (_, i) => table[lane * width + i]);

/** Every lane's curve. Each starts at the origin, and a gap parts it from the next. */
export function allCurves({ values, splits, curves }: TimelineData) {
  const fpr = [0, ...values.fpr, Number.NaN];
  const found: Record<string, number[]> = { fpr, fpr_all: [...splits].flatMap(() => fpr) };
  for (const [key, table] of Object.entries(curves)) {
    found[`${key}_all`] = [...splits].flatMap((_, lane) => {
      const line = lineOf(table, lane);
      return [0, ...line, 0].map((height) => height / line[line.length - 1]);
    });
  }
  return found;
}

/** The values behind the charts' formulas, with a lane selected (or -1) and a replay at one of its stops. */
export function chartValues(
  data: TimelineData,
  scores: Scores,
  curves: ReturnType<typeof allCurves>,
  lane: number,
  stop: number,
): Values {
  const values: Values = {
    ...data.values,
    ...scores.values,
    ...scores.by_lane,
    ...scores.by_stop,
    ...curves,
  };
  values.selected = lane < 0 ? Number.NaN : lane;
  values.step = data.stops[stop];
  for (const [key, line] of Object.entries(scores.by_stop)) values[`${key}_now`] = line[stop];
  for (const [key, line] of Object.entries(scores.by_lane)) values[`${key}_selected`] = line[lane];
  for (const [key, table] of Object.entries(data.matrices)) {
    for (const [i, cell] of lineOf(table, lane).entries()) values[`${key}_${i}`] = cell;
  }
  for (const key in data.curves) values[key] = lineOf(curves[`${key}_all`], lane, curves.fpr.length);
  return values;
}
