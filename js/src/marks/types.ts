// The shapes of nbeval/views/chart.py, which documents them.
import type { Formula, Value } from "../formula";
import type { Phrase } from "../text";
import type { Numbers } from "../wire";

export type Column = Value | Formula;
export type Key = string | number;

export interface Axis {
  label?: string;
  domain?: [number, number];
  ticks?: [number, string][];
  scale?: "linear" | "log";
  grid?: boolean;
  percent?: boolean;
  tick_colors?: string[];
}

/** One shape for all marks. Which fields are there depends on `type`. */
export interface Mark {
  type: "line" | "band" | "dot" | "bar" | "rule" | "text" | "cells";
  color: string | string[];
  opacity?: Column;
  tips?: string[];
  keys?: Key[];
  x?: Column;
  y?: Column;
  x0?: Column;
  x1?: Column;
  y0?: Column;
  y1?: Column;
  size?: Column;
  width?: number;
  dash?: boolean;
  step?: boolean;
  hollow?: boolean;
  shape?: "circle" | "square" | "diamond" | "triangle";
  between?: [Column, Column];
  text?: Phrase[];
  anchor?: "start" | "middle" | "end";
  dx?: number;
  dy?: number;
  bold?: boolean;
  values?: Numbers;
}

export interface Panel {
  type: string;
  name?: string;
  title?: Phrase;
  note?: Phrase;
  span?: number;
  min_width?: number;
}

export interface ChartSpec extends Panel {
  x: Axis;
  y: Axis;
  marks: Mark[];
  description?: string;
  height: number;
  square?: boolean;
  right?: number;
  track?: [Column, Column];
}
