// The score distributions with the handle, and the threshold as a field to type in.
import { useRef } from "preact/hooks";
import { Choices } from "../../controls/Choices";
import { NumberField } from "../../controls/NumberField";
import { thresholdText } from "../../format";
import { Chart, type Pointer } from "../../marks/Chart";
import { textWidth } from "../../marks/measure";
import type { Scale } from "../../marks/scales";
import type { ChartSpec } from "../../marks/types";
import { plain } from "../../text";
import { search } from "./reading";
import type { Explorer } from "./useExplorer";

const SIDE_PADDING = 18;

const SNAP = 0.004;

/** The handle's keys and ARIA values, for whichever element stands for it. */
export function sliderProps({ store, values, row, step }: Explorer) {
  const thresholds = store.data.stored?.thresholds ?? [];
  const finite = (value: number) => Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, value));
  const leap = Math.ceil(thresholds.length / 20);
  const moves: Record<string, number> = {
    ...{ ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 },
    ...{ PageUp: leap, PageDown: -leap, End: Infinity, Home: -Infinity },
  };
  return {
    role: "slider" as const,
    tabIndex: 0,
    "aria-label": "Threshold",
    "aria-valuemin": finite(thresholds[0]),
    "aria-valuemax": finite(thresholds[thresholds.length - 1]),
    "aria-valuenow": finite(Number(row.label.replaceAll("−", "-")) || (store.state.threshold ?? 0)),
    "aria-valuetext": plain(store.data.sides[store.state.side].card.sentence, values),
    onKeyDown(event: KeyboardEvent) {
      if (!(event.key in moves)) return;
      event.preventDefault();
      step(moves[event.key] * (event.shiftKey ? 10 : 1));
    },
  };
}

/** The field, and where no kernel can count a typed threshold, the stored ones on either side of it. */
export function ThresholdField({ explorer }: { explorer: Explorer }) {
  const { store, row, settled, trouble, goTo } = explorer;
  const { threshold } = store.state;
  const thresholds = store.data.stored?.thresholds ?? [];
  const next = search(thresholds, threshold ?? 0);
  const text = threshold === null ? "" : settled ? row.label : thresholdText(threshold);
  return (
    <>
      <span class="nb-field">
        <span class="nb-muted">Threshold</span>
        <NumberField
          label="Type a threshold"
          text={text}
          accepts={(value) => !Number.isNaN(value)}
          onChange={goTo}
        />
      </span>
      {!settled && trouble && (
        <span class="nb-field nb-warn" role="status">
          Can't count {text} exactly. {trouble} Nearest stored:
          {[thresholds[next - 1], thresholds[next]].map(
            (near) =>
              near !== undefined && (
                <button type="button" onClick={() => goTo(near)}>
                  {thresholdText(near)}
                </button>
              ),
          )}
        </span>
      )}
    </>
  );
}

export function AxisChoice({ explorer: { store, axis } }: { explorer: Explorer }) {
  const axes = Object.keys(store.data.stored?.positions ?? {}).map((name) => [name, name] as const);
  return <Choices label="Score axis" options={axes} value={axis} onChange={(axis) => store.set({ axis })} />;
}

export function Scores({ explorer, chart }: { explorer: Explorer; chart: ChartSpec }) {
  const { store, values, row, axis, flipped } = explorer;
  const { stored, names, home } = store.data;
  const slider = useRef<HTMLDivElement>(null);

  // Of the thresholds within a few pixels of the pointer, take the one with the fewest digits.
  const onDrag = (pointer: Pointer) => {
    if (!stored || pointer.index < 0) return explorer.onDrag(pointer);
    const { thresholds } = stored;
    const places = stored.positions[axis];
    const turn = (index: number) => (flipped ? thresholds.length - 1 - index : index);
    const rank = (i: number) => thresholdText(thresholds[i]).length + Math.abs(places[i] - pointer.x);
    let best = turn(pointer.index);
    for (let i = search(places, pointer.x - SNAP); places[i] <= pointer.x + SNAP; i++) {
      if (rank(i) < rank(best)) best = i;
    }
    if (pointer.x <= 0 || pointer.x >= 1) best = pointer.x <= 0 ? 0 : thresholds.length - 1;
    explorer.onDrag({ ...pointer, index: turn(best) });
    if (pointer.phase === "end") slider.current?.focus({ preventScroll: true });
  };

  const overlay = (x: Scale) => {
    const half = 4.2 * row.label.length + 12;
    const at = Math.max(half, Math.min(x(values.position as number), x.range[1] + 12 - half));
    // Where room is short, "predicted" goes before the class's name is cut.
    const side = (width: number, whole: string, short: string) => (
      <span style={{ width: `${width}px`, ...(width < 90 && { visibility: "hidden", padding: 0 }) }}>
        {textWidth(whole) <= width - SIDE_PADDING ? whole : short}
      </span>
    );
    const [low, high] = [names[1 - home], names[home]];
    return (
      <div class="nb-handle-row nb-muted">
        {side(at - half, `← predicted ${low}`, `← ${low}`)}
        <div ref={slider} class="nb-handle" style={{ width: `${2 * half}px` }} {...sliderProps(explorer)}>
          {row.label}
        </div>
        {side(x.range[1] + 12 - at - half, `predicted ${high} →`, `${high} →`)}
      </div>
    );
  };
  return <Chart chart={chart} values={values} onDrag={onDrag} overlay={overlay} />;
}
