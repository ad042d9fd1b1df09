// What nbeval/results/explorer.py sends.
import type { Formula } from "../../formula";
import type { ChartSpec } from "../../marks/types";
import type { CardSpec } from "../../panels/Frame";
import type { Gauge } from "../../panels/Gauges";
import type { Store } from "../../store";
import type { Numbers } from "../../wire";

export interface Counts<T = number> {
  tp: T;
  fp: T;
  fn: T;
  tn: T;
}

/** Everything about one threshold. Counts are those of the home class. */
export interface Row {
  label: string;
  counts: Counts;
  squares: Counts;
  positions: Record<string, number>;
  /** Each slicing's counts and squares, which a stored row leaves to be looked up by its `index`. */
  slices?: [Counts<Numbers>, Counts<Numbers>][];
  index?: number;
}

export interface Stored {
  thresholds: Numbers;
  /** The amounts of the home class and the other below each threshold, then their squares if they differ. */
  below: Numbers[];
  totals: number[];
  positions: Record<string, Numbers>;
}

export interface Slicing {
  name: string;
  keys: string[];
  sizes: Numbers;
  z: number;
  /** As in `Stored`, for slices x thresholds, with the totals as a last column. */
  below: Numbers[];
}

export interface Goal {
  best: string;
  limit?: string;
  bound?: number;
}

export interface Data {
  home: number;
  names: string[];
  sides: { card: CardSpec; variants: Record<string, Record<string, ChartSpec>> }[];
  stored: Stored | null;
  own: Row | null;
  axis: string;
  others: Gauge[];
  cost: Formula;
  goals: [string, Goal][];
  goal_measures: Gauge[];
  finding: { threshold: number; side: number; text: string } | null;
  has_rows: boolean;
  slicings: Slicing[];
}

export interface State {
  threshold: number | null;
  side: number;
  selection: number[] | null;
  axis: string | null;
  zoom: boolean;
  more: boolean;
  costs: Counts;
  prevalence: number | null;
  column: string | null;
  slice_metric: string;
}

export type ExplorerStore = Store<Data, State>;
