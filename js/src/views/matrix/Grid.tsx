// The matrix itself: pointing, choosing, zooming and panning, by pointer and by keyboard.
import { useMemo, useRef } from "preact/hooks";
import { useWidth } from "../../marks/measure";
import { paint } from "../../text";
import { cells, margin } from "./Cells";
import { LEGIBLE, layOut } from "./layout";
import { type Cell, type GridSpec, type MatrixStore, windowAround } from "./model";

interface Props {
  store: MatrixStore;
  grid: GridSpec;
  pointed: Cell | null;
  /** The class whose four outcomes are shaded, or -1. */
  focus: number;
  onPoint: (cell: Cell | null) => void;
  onPick: (cell: Cell) => void;
  onZoom: (factor: number, at?: Cell) => void;
}

const STEPS: Record<string, Cell> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};
const ZOOMS: Record<string, number> = { "+": 0.5, "=": 0.5, "-": 2 };

export function Grid({ store, grid, pointed, focus, onPoint, onPick, onZoom }: Props) {
  const [ref, width] = useWidth();
  const { shares, order, swap, window, selection } = store.state;
  const [layout, [shades, numbers], ...margins] = useMemo(() => {
    const layout = layOut(grid, store.state, width);
    return [
      layout,
      cells(grid, layout, shares),
      margin(grid, layout, false),
      margin(grid, layout, true),
    ] as const;
  }, [grid, shares, order, swap, String(window), width]);
  const { size, line, column, span, left, top, cell, side } = layout;
  const press = useRef<{ x: number; y: number; line: number; column: number; moved?: boolean }>(undefined);
  const look = (down: number, across: number) =>
    store.set({ window: windowAround(size, down + span / 2, across + span / 2, span) });

  function under(event: MouseEvent): Cell | null {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    const place = (pixels: number, first: number) =>
      pixels < 0 || pixels >= side ? -1 : first + Math.floor(pixels / cell);
    const [x, y] = [event.clientX - box.left - left, event.clientY - box.top - top];
    const at = layout.cellAt([place(y, line), place(x, column)]);
    return Math.max(...at) < 0 || x > side + layout.right ? null : at;
  }
  function move(event: PointerEvent) {
    const from = press.current;
    const [x, y] = from ? [from.x - event.clientX, from.y - event.clientY] : [0, 0];
    if (!from || !window || !event.buttons || (!from.moved && Math.hypot(x, y) < 6))
      return onPoint(under(event));
    from.moved = store.dragging = true;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    look(from.line + y / cell, from.column + x / cell);
  }
  function click(event: MouseEvent) {
    const at = under(event);
    if (!at || press.current?.moved) return;
    // Nobody can hit a cell of a few pixels, so a click first zooms in on it.
    if (cell < LEGIBLE / 2) onZoom(Math.max(0.2, cell / 20), at);
    else onPick(at);
  }
  function key(event: KeyboardEvent) {
    const step = STEPS[event.key];
    if (event.ctrlKey || event.metaKey || (event.shiftKey && event.key === "Enter")) return;
    if (step) {
      const now = pointed ? layout.place(pointed) : [line - step[0], column - step[1]];
      const [y, x] = now.map((at, i) =>
        Math.max(-1, Math.min(size - 1, at + step[i] * (event.shiftKey ? 10 : 1))),
      );
      if (y >= 0 || x >= 0) onPoint(layout.cellAt([y, x]));
      const follow = (at: number, first: number) => Math.min(at, Math.max(first, at - span + 1));
      if (window) look(y < 0 ? line : follow(y, line), x < 0 ? column : follow(x, column));
    } else if (ZOOMS[event.key]) onZoom(ZOOMS[event.key], pointed ?? undefined);
    else if (pointed && (event.key === "Enter" || event.key === " ")) onPick(pointed);
    else return;
    event.preventDefault();
  }

  /** The box of a cell, where -1 stretches across the matrix. Null if it is out of view. */
  function box(at: Cell) {
    const [[y, height], [x, width]] = layout
      .place(at)
      .map((place, i) => (place < 0 ? [0, side] : [(place - (i ? column : line)) * cell, Math.max(cell, 2)]));
    return Math.min(x, y) >= 0 && Math.max(x, y) < side - cell / 2 ? { x, y, width, height } : null;
  }
  const other = layout.classes[line + Number(layout.classes[line] === focus)];
  const region = (at: Cell, color: string, name?: string) => {
    const place = box(at);
    return place && <rect {...place} fill={paint(color)} data-region={name} />;
  };
  const outline = (at: Cell | null, thickness: number) => {
    const place = at && box(at);
    return place && <rect {...place} class="nb-outline" stroke-width={thickness} />;
  };
  return (
    <div
      ref={ref}
      class="nb-matrix"
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys move within it
      tabIndex={0}
      aria-label="Confusion matrix. Arrow keys move between cells and class names, and Enter chooses one."
      data-focused={focus >= 0}
      style={{ touchAction: window ? "none" : "" }}
      onPointerDown={({ clientX: x, clientY: y }) => (press.current = { x, y, line, column })}
      onPointerMove={move}
      onLostPointerCapture={() => store.drag(false)}
      onPointerLeave={() => onPoint(null)}
      onBlur={() => onPoint(null)}
      onClick={click}
      onKeyDown={key}
      onWheel={(event) => {
        if (!event.ctrlKey || size < 8) return;
        event.preventDefault();
        onZoom(event.deltaY < 0 ? 0.8 : 1.25, under(event) ?? undefined);
      }}
    >
      <svg width="100%" height={top + side + (cell < 40 ? 64 : 48)} aria-hidden="true">
        {width > 0 && (
          <g transform={`translate(${left} ${top})`}>
            {focus < 0 ? region([-1, -1], "wash") : region([-1, -1], "grid", "TN")}
            {focus >= 0 && [
              region([focus, -1], "positive-pale", "FN"),
              region([-1, focus], "negative-pale", "FP"),
            ]}
            {shades}
            {focus >= 0 && [region([focus, focus], "paper"), region([focus, focus], "positive", "TP")]}
            {focus >= 0 &&
              cell > 36 &&
              Object.entries({
                TP: [focus, focus],
                FN: [focus, other],
                FP: [other, focus],
                TN: [other, other],
              }).map(([name, at]) => {
                const place = box(at as Cell);
                return (
                  place && (
                    <text x={place.x + 4} y={place.y + 9} font-size="10">
                      {name}
                    </text>
                  )
                );
              })}
            {numbers}
            {margins}
            {outline(selection, 3)}
            {outline(pointed, 1.5)}
          </g>
        )}
      </svg>
    </div>
  );
}
