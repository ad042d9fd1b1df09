// A chart: axes, marks, and dragging along its track.
import type { ComponentChildren } from "preact";
import { at, type Values } from "../formula";
import { paint, plain } from "../text";
import { MarkView } from "./Marks";
import { fit, textWidth, useWidth } from "./measure";
import { domainOf, lengthOf, makeScale, resolve, type Scale, ticksOf } from "./scales";
import type { ChartSpec, Key } from "./types";

export interface Pointer {
  /** The nearest position on the chart's track, or -1 if it has none. */
  index: number;
  x: number;
  y: number;
  phase: "start" | "move" | "end";
}
export interface ChartProps {
  chart: ChartSpec;
  values?: Values;
  onDrag?: (pointer: Pointer) => void;
  onPick?: (key: Key) => void;
  /** HTML to lay over the chart, placed by its scales. */
  overlay?: (x: Scale, y: Scale) => ComponentChildren;
}

const TOP = 8;
// Lines and handles on the very edge are drawn whole, while marks that run far off are cut.
const BLEED = 14;

function layOut(chart: ChartSpec, values: Values, width: number) {
  const yDomain = domainOf(chart.y, "y", chart.marks, values);
  const yTicks = ticksOf(chart.y, yDomain, Math.max(3, chart.height / 45));
  const labels = Math.min(Math.max(0, ...yTicks.map(([, text]) => textWidth(text))), width * 0.35);
  let left = Math.ceil(labels) + 10 + (chart.y.label ? 18 : 0);
  let wide = Math.max(20, width - left - (chart.right ?? 12));
  if (chart.square && wide > chart.height * 1.4) {
    left += (wide - chart.height * 1.4) / 2;
    wide = chart.height * 1.4;
  }
  const bottom = TOP + (chart.square ? wide : chart.height);
  const x = makeScale(chart.x, domainOf(chart.x, "x", chart.marks, values), [left, left + wide]);
  const y = makeScale(chart.y, yDomain, [bottom, TOP]);
  const given = ticksOf(chart.x, x.domain, Math.max(3.5, wide / 70));
  // Names are cut to fit between their ticks. Numbers stay whole, and some are left out instead.
  const pitch = Math.min(wide, ...given.slice(1).map(([tick], i) => Math.abs(x(tick) - x(given[i][0]))));
  const xTicks = given.map(
    ([tick, text]) => [tick, /^[\d.,e%−]+$/.test(text) ? text : fit(text, Math.max(pitch - 5, 44))] as const,
  );
  const height = bottom + (xTicks.length ? 22 : 4) + (chart.x.label ? 18 : 0);
  return { x, y, xTicks, yTicks, labels, height };
}

/** Which labels to keep, in order, so that none runs into the one before. */
function uncrowded(places: number[], sizes: number[]): boolean[] {
  let last = -1;
  return places.map((place, i) => {
    const clear = last < 0 || Math.abs(place - places[last]) >= (sizes[i] + sizes[last]) / 2;
    if (clear) last = i;
    return clear;
  });
}

function Axes({
  chart,
  x,
  y,
  xTicks,
  yTicks,
  labels,
  height,
}: ReturnType<typeof layOut> & { chart: ChartSpec }) {
  const [[left, right], [bottom, top]] = [x.range, y.range];
  const grid = [
    ...(chart.x.grid ? xTicks.map(([tick]) => `M${x(tick)} ${top}V${bottom}`) : []),
    ...(chart.y.grid ? yTicks.map(([tick]) => `M${left} ${y(tick)}H${right}`) : []),
  ];
  const showX = uncrowded(
    xTicks.map(([tick]) => x(tick)),
    xTicks.map(([, text]) => textWidth(text) + 4),
  );
  const showY = uncrowded(
    yTicks.map(([tick]) => y(tick)),
    yTicks.map(() => 12),
  );
  const tint = (colors: string[] | undefined, i: number) =>
    colors && { fill: paint(colors[i]), "font-weight": 600 };
  return (
    <g fill={paint("muted")} font-size="12" text-anchor="middle">
      <path d={grid.join("")} stroke={paint("grid")} />
      {xTicks.map(
        ([tick, text], i) =>
          showX[i] && (
            <text x={x(tick)} y={bottom + 17} {...tint(chart.x.tick_colors, i)}>
              {text}
            </text>
          ),
      )}
      {yTicks.map(
        ([tick, text], i) =>
          showY[i] && (
            <text x={left - 8} y={y(tick)} dy="0.34em" text-anchor="end" {...tint(chart.y.tick_colors, i)}>
              {fit(text, labels)}
              <title>{text}</title>
            </text>
          ),
      )}
      <text x={(left + right) / 2} y={height - 4}>
        {chart.x.label}
      </text>
      <text transform={`translate(${left - labels - 17} ${(top + bottom) / 2}) rotate(-90)`}>
        {chart.y.label}
      </text>
    </g>
  );
}

function nearest(chart: ChartSpec, values: Values, x: Scale, y: Scale, left: number, top: number): number {
  if (!chart.track) return -1;
  const [xs, ys] = chart.track.map((column) => resolve(column, values));
  let [best, least] = [-1, Infinity];
  for (let i = 0, n = lengthOf(xs, ys); i < n; i++) {
    const distance = (x(at(xs, i)) - left) ** 2 + (typeof ys === "number" ? 0 : (y(ys[i]) - top) ** 2);
    if (distance < least) [best, least] = [i, distance];
  }
  return best;
}

export function Chart({ chart, values = {}, onDrag, onPick, overlay }: ChartProps) {
  const [ref, width] = useWidth();
  const layout = layOut(chart, values, width);
  const { x, y, height } = layout;
  const follow = (phase: Pointer["phase"]) => (event: PointerEvent) => {
    const area = event.currentTarget as HTMLElement;
    if (phase === "start") {
      if (event.button || (event.target as Element).closest("input, button, select")) return;
      area.setPointerCapture(event.pointerId);
    } else if (!area.hasPointerCapture(event.pointerId)) return;
    const box = area.getBoundingClientRect();
    const [left, top] = [event.clientX - box.left, event.clientY - box.top];
    const index = event.type === "pointercancel" ? -1 : nearest(chart, values, x, y, left, top);
    onDrag?.({ index, x: x.invert(left), y: y.invert(top), phase });
  };
  const dragging = onDrag && {
    onPointerDown: follow("start"),
    onPointerMove: follow("move"),
    onPointerUp: follow("end"),
    onPointerCancel: follow("end"),
  };
  const [[left, right], [bottom, top]] = [x.range, y.range];
  const box = {
    x: left - BLEED,
    y: top - BLEED,
    width: right - left + 2 * BLEED,
    height: bottom - top + 2 * BLEED,
  };
  const draw = (labels: boolean) =>
    chart.marks.map(
      (mark) => (mark.type === "text") === labels && <MarkView {...{ mark, x, y, values, onPick }} />,
    );
  return (
    <div
      ref={ref}
      class={onDrag ? "nb-chart nb-draggable" : "nb-chart"}
      style={{ height: `${height}px` }}
      {...dragging}
    >
      {width > 0 && (
        <svg
          width={width}
          height={height}
          role="img"
          aria-label={chart.description || plain(chart.title, values)}
        >
          <Axes chart={chart} {...layout} />
          <svg {...box} viewBox={Object.values(box).join(" ")} stroke-linejoin="round" aria-hidden="true">
            {draw(false)}
          </svg>
          <g class="nb-labels">{draw(true)}</g>
        </svg>
      )}
      {width > 0 && overlay?.(x, y)}
    </div>
  );
}
