// The shapes of nbeval/views/matrix/grid.py and of the report's state, and the words for a cell.
import { count, percent } from "../../format";
import type { Panel } from "../../marks/types";
import type { CardSpec } from "../../panels/Frame";
import type { Store } from "../../store";
import type { Numbers } from "../../wire";

export interface GridSpec extends Panel {
  names: string[];
  actual: Numbers;
  predicted: Numbers;
  amounts: Numbers;
  support: Numbers;
  flagged: Numbers;
  recall: Numbers;
  precision: Numbers;
  total: number;
  orders: Record<string, Numbers>;
  unit: string;
}
/** An actual and a predicted class. Where one is -1, it is the other class as a whole. */
export type Cell = [number, number];
/** The first line, the first column and the number of each that are in view. */
export type Window = [number, number, number];
export interface MatrixState {
  shares: "actual" | "predicted" | "all" | null;
  order: string;
  swap: boolean;
  window: Window | null;
  selection: Cell | null;
  chosen: number | null;
  merged: number[][];
}
interface MatrixData {
  card: CardSpec;
  effort: number;
  most_effort: number;
  merged: number[][];
  /** The original classes within each that is shown. */
  members: number[][] | null;
  has_rows: boolean;
}
export type MatrixStore = Store<MatrixData, MatrixState>;

/** The class that a cell stands for as a whole, or -1 for a confusion of two. */
export const classOf = ([actual, predicted]: Cell) =>
  actual < 0 || predicted < 0 || actual === predicted ? Math.max(actual, predicted) : -1;

export function amountAt({ actual, predicted, amounts }: GridSpec, [a, p]: Cell): number {
  for (let i = 0; i < amounts.length; i++) if (actual[i] === a && predicted[i] === p) return amounts[i];
  return 0;
}

/** What an occupied cell shows: its amount, or that as a share. */
export function shownAt(grid: GridSpec, shares: MatrixState["shares"], i: number): number {
  if (!shares) return grid.amounts[i];
  const margin = shares === "actual" ? grid.support[grid.actual[i]] : grid.flagged[grid.predicted[i]];
  return grid.amounts[i] / (shares === "all" ? grid.total : margin);
}

export const inUnits = ({ unit }: GridSpec, amount: number) =>
  unit === "rows" ? `${count(amount)} row${amount === 1 ? "" : "s"}` : `weight ${count(amount)}`;

export const nameOf = ({ names }: GridSpec, [a, p]: Cell) =>
  a === p ? `“${names[a]}” predicted correctly` : `“${names[a]}” taken for “${names[p]}”`;

export function describe(grid: GridSpec, cell: Cell): string {
  const { names, support, flagged, recall, precision } = grid;
  const [a, p] = cell;
  if (a < 0 || p < 0) {
    const c = classOf(cell);
    return `“${names[c]}”: ${inUnits(grid, support[c])}, recall ${percent(recall[c])}, precision ${percent(precision[c])}.`;
  }
  const amount = amountAt(grid, cell);
  const shares = `, ${percent(amount / support[a])} of actual “${names[a]}” and ${percent(amount / flagged[p])} of predicted “${names[p]}”`;
  return `${nameOf(grid, cell)}: ${inUnits(grid, amount)}${amount ? shares : ""}.`;
}

/** A window of about this span with a point of the matrix at its middle, or null for the whole matrix. */
export function windowAround(size: number, line: number, column: number, span: number): Window | null {
  const wide = Math.max(Math.min(size, 4), Math.round(span));
  const start = (middle: number) => Math.max(0, Math.min(size - wide, Math.round(middle - wide / 2)));
  return wide >= size ? null : [start(line), start(column), wide];
}
