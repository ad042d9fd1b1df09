// Overlaid curves with a handle on each. See nbeval/views/comparison/curves.py for the live values.
import { useMemo, useRef } from "preact/hooks";
import { at, type Value, type Values } from "../../formula";
import { Chart, type Pointer } from "../../marks/Chart";
import { lengthOf, resolve, type Scale } from "../../marks/scales";
import type { ChartSpec } from "../../marks/types";
import type { Numbers } from "../../wire";

export interface Handle {
  name: string;
  thresholds: Numbers;
}
export type Thresholds = Record<string, number | null>;

// How near a press must be to take a handle rather than the nearest curve, as a share of the chart's side.
const GRIP = 0.07;
const STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
};

/** The values with each handle at its threshold. */
export function valuesAt(base: Values, handles: Handle[], thresholds: Thresholds): Values {
  const values = { ...base };
  handles.forEach((handle, model) => {
    const threshold = thresholds[handle.name];
    const stop = [...handle.thresholds].indexOf(threshold ?? Number.NaN);
    if (stop < 0) return;
    values[`T${model}`] = String(threshold);
    for (const cell of ["tp", "fp", "fn", "tn"])
      values[cell + model] = at(base[`all ${cell}${model}`] as Value, stop);
  });
  return values;
}

interface Props {
  chart: ChartSpec;
  values: Values;
  handles: Handle[];
  thresholds: Thresholds;
  onMove: (name: string, threshold: number) => void;
  onHold: (holding: boolean) => void;
}

export function Handles({ chart, values, handles, thresholds, onMove, onHold }: Props) {
  const held = useRef(0);
  // The curves depend on no threshold, so a drag doesn't work them out again.
  const lines = useMemo(
    () =>
      chart.marks.flatMap(({ type, keys, x = 0, y = 0 }) =>
        type === "line" && keys
          ? { model: keys[0] as number, xs: resolve(x, values), ys: resolve(y, values) }
          : [],
      ),
    [chart],
  );
  const curves = lines.map(({ model, xs, ys }) => {
    const dot = chart.marks[chart.marks.length - handles.length + model];
    const [x, y] = [dot.x, dot.y].map((column) => resolve(column ?? 0, values));
    return { ...handles[model], model, xs, ys, x: x as number, y: y as number };
  });
  const least = (distances: number[]) => distances.indexOf(Math.min(...distances));

  function follow({ x, y, phase }: Pointer) {
    if (phase === "end") return onHold(false);
    const away = (left: number, top: number) => Math.hypot(left - x, top - y) + 1e-9 || Infinity;
    const along = ({ xs, ys }: (typeof curves)[0]) =>
      Array.from({ length: lengthOf(xs) }, (_, i) => away(at(xs, i), at(ys, i)));
    if (phase === "start") {
      const gaps = curves.map((curve) => away(curve.x, curve.y));
      const gripped = Math.min(...gaps) < GRIP;
      held.current = least(gripped ? gaps : curves.map((curve) => Math.min(...along(curve))));
      onHold(true);
      if (gripped) return;
    }
    const curve = curves[held.current];
    onMove(curve.name, curve.thresholds[least(along(curve))]);
  }

  const sliders = (x: Scale, y: Scale) =>
    curves.map(({ name, model, thresholds: stops, ...place }) => {
      const now = thresholds[name] ?? stops[stops.length >> 1];
      const stop = Math.max(0, [...stops].indexOf(now));
      const step = (event: KeyboardEvent) => {
        if (!(event.key in STEPS)) return;
        event.preventDefault();
        event.stopPropagation();
        onMove(name, stops[Math.max(0, Math.min(stops.length - 1, stop + STEPS[event.key]))]);
      };
      return (
        <div
          class="nb-grip"
          role="slider"
          tabIndex={0}
          aria-label={`Threshold of ${name}`}
          aria-valuemin={0}
          aria-valuemax={stops.length - 1}
          aria-valuenow={stop}
          aria-valuetext={values[`T${model}`] as string}
          style={{ left: `${x(place.x || 0)}px`, top: `${y(Number.isNaN(place.y) ? 1 : place.y)}px` }}
          onKeyDown={step}
        />
      );
    });
  return <Chart chart={chart} values={values} onDrag={follow} overlay={sliders} />;
}
