// Where each part of the matrix goes. nbeval/figures/matrix.py lays out a figure alike.
import { fit, textWidth } from "../../marks/measure";
import type { Cell, GridSpec, MatrixState } from "./model";

/** The smallest cell that can have a name and numbers of its own. */
export const LEGIBLE = 10;
const MOST_CELL = 125;
const MOST_SIDE = 680;

export function layOut(grid: GridSpec, { order, swap, window }: MatrixState, width: number) {
  const classes = grid.orders[order];
  const size = classes.length;
  const places: number[] = [];
  for (let i = 0; i < size; i++) places[classes[i]] = i;
  const [line, column, span] = window ?? [0, 0, size];
  const longest = Math.max(...grid.names.map((name) => textWidth(name)));
  const narrow = width < 460;
  const names = Math.min(Math.max(longest, 40), width * 0.2, 150);
  const left = Math.round(names + 24);
  const right = narrow ? 48 : 104;
  const side = Math.max(20, Math.min(MOST_CELL * size, 340 + 12 * size, MOST_SIDE, width - left - right));
  const cell = side / span;
  const turn = longest <= cell - 2 ? 0 : cell < 22 ? 90 : 45;
  const top = Math.round(26 + (turn ? Math.min(longest, names) * (turn < 90 ? 0.72 : 1) + 6 : 14));
  const flip = ([one, other]: Cell): Cell => (swap ? [other, one] : [one, other]);
  return {
    ...{ classes, size, line, column, span, names, left, right, top, cell, turn, narrow, swap },
    side,
    /** A cell's line and column in the whole matrix, with -1 for the names. */
    place: (at: Cell) => flip(at).map((index) => places[index] ?? -1) as Cell,
    cellAt: (at: Cell) => flip(at).map((place) => classes[place] ?? -1) as Cell,
    places,
  };
}
export type Layout = ReturnType<typeof layOut>;

/** A name cut to a width in its middle, since long names often differ only at the end. */
export function fitName(name: string, width: number, size: number): string {
  if (textWidth(name, size) <= width + 0.5) return name;
  const tail = [...fit([...name].reverse().join(""), width * 0.45, size)].slice(0, -1).reverse().join("");
  return fit(name, width - textWidth(tail, size), size) + tail;
}
