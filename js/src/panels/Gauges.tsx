import { interval, number } from "../format";
import { type Formula, scalar, spell, type Values } from "../formula";
import { type Proportion, shareAndSize, toMeasure, wilson } from "../intervals";
import type { Panel } from "../marks/types";

export interface Gauge {
  name: string;
  title: string;
  bounds: [number, number];
  higher_is_better?: boolean;
  formula?: Formula;
  proportion?: Proportion;
  reasons: [Formula, string][];
  baseline?: number;
  baseline_text?: string;
}
export interface GaugesSpec extends Panel {
  gauges: Gauge[];
}
/** A value and its two limits. */
export type Reading = number[];

/** What the counts alone say. The twin of `reading` in nbeval/views/outcomes.py. */
export function reading({ formula, proportion }: Gauge, values: Values): Reading {
  const value = formula ? scalar(formula, values) : Number.NaN;
  if (!proportion || Number.isNaN(value)) return [value, Number.NaN, Number.NaN];
  return [value, ...toMeasure(proportion, wilson(...shareAndSize(proportion, values)))];
}

interface RangeProps {
  reading: Reading;
  bounds?: [number, number];
  baseline?: number;
  faded?: boolean;
}

/** An interval on the scale of all possible values. */
export function Range({
  reading: [value, low, high],
  bounds: [start, end] = [0, 1],
  baseline,
  faded,
}: RangeProps) {
  const place = (at: number) => `${(100 * (at - start)) / (end - start)}%`;
  const [from, to] = Number.isNaN(low) ? [value, value] : [low, high];
  const drawn = Number.isFinite(end - start);
  return (
    <span class="nb-range" style={{ visibility: drawn ? undefined : "hidden" }}>
      {drawn && baseline !== undefined && <i class="nb-baseline" style={{ left: place(baseline) }} />}
      {drawn && !Number.isNaN(value) && (
        <i
          class={faded ? "nb-stale" : undefined}
          style={{ left: place(from), width: place(start + to - from) }}
        />
      )}
    </span>
  );
}

interface Props {
  gauges: Gauge[];
  values: Values;
  /** What Python found, for measures and intervals that counts can't give, and whether it is up to date. */
  given?: Record<string, Reading>;
  fresh?: boolean;
  hint?: string;
  pointed?: Gauge;
  onPoint: (gauge?: Gauge) => void;
}

/** Measures with their intervals. Pointing at one shows its formula with the live counts. */
export function Gauges({ gauges, values, given, fresh, hint = "", pointed, onPoint }: Props) {
  const show = (gauge: Gauge) => {
    const own = reading(gauge, values);
    const sent = gauge.proportion ? undefined : given?.[gauge.name];
    const value = gauge.formula || !sent ? own[0] : sent[0];
    const [, low, high] = (Number.isNaN(value) ? undefined : sent) ?? own;
    const stale = sent && !fresh ? "nb-stale" : "";
    const why = Number.isNaN(value) && gauge.reasons.find(([part]) => scalar(part, values) === 0)?.[1];
    const { baseline } = gauge;
    const beaten = baseline !== undefined && (gauge.higher_is_better ? value <= baseline : value >= baseline);
    const point = () => onPoint(gauge);
    const leave = () => onPoint(undefined);
    return (
      <button
        type="button"
        class="nb-gauge"
        data-measure={gauge.name}
        {...{ onPointerEnter: point, onFocus: point, onClick: point, onPointerLeave: leave, onBlur: leave }}
      >
        <span class="nb-muted">{gauge.title}</span>
        <span class={(number(value) + interval(low, high)).length > 16 ? "nb-reading nb-long" : "nb-reading"}>
          <b class={gauge.formula ? "" : stale}>{number(value)}</b>
          <small class={`nb-muted ${stale}`}>{interval(low, high)}</small>
        </span>
        <Range
          reading={[value, low, high]}
          bounds={gauge.bounds}
          baseline={baseline}
          faded={Boolean(stale)}
        />
        <small class={beaten ? "nb-warn" : "nb-muted"}>
          {why || (beaten ? "▲ " : "") + (gauge.baseline_text ?? "")}
        </small>
      </button>
    );
  };
  const tree = pointed?.formula?.formula;
  return (
    <>
      <div class="nb-gauges">{gauges.map(show)}</div>
      <div class={tree ? "nb-formula" : "nb-formula nb-muted"}>
        {tree
          ? `${pointed.title} = ${spell(tree)} = ${spell(tree, values)}`
          : `${hint} Point at a measure for its formula.`}
      </div>
    </>
  );
}
