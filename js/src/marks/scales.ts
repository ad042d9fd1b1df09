import { at, evaluate, type Value, type Values } from "../formula";
import type { Axis, Column, Mark } from "./types";

export const resolve = (column: Column, values: Values): Value =>
  typeof column === "object" && "formula" in column ? evaluate(column.formula, values) : column;

/** How many items some columns describe between them. */
export const lengthOf = (...columns: (Value | undefined)[]) =>
  (columns.find((column) => typeof column === "object") as ArrayLike<number> | undefined)?.length ?? 1;

export interface Scale {
  (value: number): number;
  invert(pixel: number): number;
  domain: [number, number];
  range: [number, number];
}

export function makeScale(axis: Axis, domain: [number, number], range: [number, number]): Scale {
  const [forward, back] = axis.scale === "log" ? [Math.log, Math.exp] : [Number, Number];
  const [from, to] = domain.map((end) => forward(end));
  const rate = (range[1] - range[0]) / (to - from);
  return Object.assign((value: number) => range[0] + (forward(value) - from) * rate, {
    invert: (pixel: number) => back(from + (pixel - range[0]) / rate),
    domain,
    range,
  });
}

/** An axis's own domain, or else one that holds every mark with a little to spare. */
export function domainOf(axis: Axis, side: "x" | "y", marks: Mark[], values: Values): [number, number] {
  if (axis.domain) return axis.domain;
  const log = axis.scale === "log";
  let [low, high] = [Infinity, -Infinity];
  for (const mark of marks) {
    for (const column of mark.type === "text" ? [] : [mark[side], mark[`${side}0`], mark[`${side}1`]]) {
      const numbers = resolve(column ?? Number.NaN, values);
      for (let i = 0, n = lengthOf(numbers); i < n; i++) {
        const value = log ? Math.log(at(numbers, i)) : at(numbers, i);
        if (Number.isFinite(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
      }
    }
  }
  if (low > high) [low, high] = [0, 1];
  const spare = (high - low) * 0.05 || Math.abs(low) * 0.05 || 0.5;
  return log ? [Math.exp(low - spare), Math.exp(high + spare)] : [low - spare, high + spare];
}

export function ticksOf(axis: Axis, domain: [number, number], most: number): [number, string][] {
  if (axis.ticks) return axis.ticks;
  const [low, high] = [Math.min(...domain), Math.max(...domain)];
  let ticks: number[] = [];
  if (axis.scale === "log") {
    for (let power = Math.floor(Math.log10(low)); 10 ** power <= high; power++) {
      ticks.push(...(high / low < 200 ? [1, 2, 5] : [1]).map((digit) => Number(`${digit}e${power}`)));
    }
    ticks = ticks.filter((tick) => tick >= low && tick <= high);
  } else {
    const unit = 10 ** Math.floor(Math.log10((high - low) / most));
    const step = unit * ([1, 2, 5].find((digit) => (high - low) / (digit * unit) <= most + 1e-9) ?? 10);
    for (let i = Math.ceil(low / step - 1e-9); i <= high / step + 1e-9; i++) ticks.push(i * step);
  }
  return ticks.map((tick) => {
    const shown = Number((axis.percent ? tick * 100 : tick).toPrecision(10));
    const text = Math.abs(shown) >= 1000 ? shown.toLocaleString("en") : String(shown);
    return [tick, text.replace(/^-/, "−") + (axis.percent ? "%" : "")];
  });
}
