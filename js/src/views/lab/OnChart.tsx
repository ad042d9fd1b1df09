// The controls that sit on a lab's first chart: counts to type and things to drag.
import { NumberField } from "../../controls/NumberField";
import type { Scale } from "../../marks/scales";
import type { LabStore, Scene } from "./types";

const MOVES: Record<string, number> = {
  ArrowLeft: -0.01,
  ArrowDown: -0.01,
  ArrowRight: 0.01,
  ArrowUp: 0.01,
  PageDown: -0.1,
  PageUp: 0.1,
  Home: -1,
  End: 1,
};

export function OnChart({ store, scene, x, y }: { store: LabStore; scene: Scene; x: Scale; y: Scale }) {
  const place = (across: number, up: number) => ({ left: `${x(across)}px`, top: `${y(up)}px` });

  function grip(label: string, value: number, height: number, put: (value: number) => void, pill = false) {
    const move = (to: number) => put(Math.round(Math.max(0, Math.min(1, to)) * 100) / 100);
    return (
      <div
        class={pill ? "nb-lab-grip nb-lab-pill" : "nb-lab-grip"}
        style={place(value, height)}
        role="slider"
        tabIndex={0}
        aria-label={label}
        aria-valuemin={0}
        aria-valuemax={1}
        aria-valuenow={value}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          store.drag(true);
        }}
        onPointerMove={({ currentTarget: own, pointerId, clientX }) => {
          const chart = own.parentElement as HTMLElement;
          if (own.hasPointerCapture(pointerId)) move(x.invert(clientX - chart.getBoundingClientRect().left));
        }}
        onLostPointerCapture={() => store.drag(false)}
        onKeyDown={(event) => {
          if (!MOVES[event.key]) return;
          event.preventDefault();
          move(value + MOVES[event.key]);
        }}
      >
        {pill && value.toFixed(2)}
      </div>
    );
  }

  const controls = Object.entries(scene.controls).map(([name, control]) => {
    const put = (value: unknown) => store.set({ [name]: value });
    const value = store.state[name] as number;
    if (control.type === "grip") return grip(control.label, value, control.y, put, true);
    if (control.type === "cases") {
      const scores = store.state[name] as number[];
      return scores.map((score, i) =>
        grip(
          `${control.positive[i] ? "Positive" : "Negative"} case ${i + 1}`,
          score,
          control.heights[i],
          (to) => put(scores.map((each, j) => (i === j ? to : each))),
        ),
      );
    }
    return (
      control.type === "count" && (
        <div class="nb-lab-count" style={place(control.x, control.y)}>
          <NumberField
            live
            label={control.label}
            text={String(value)}
            accepts={(typed) => Number.isInteger(typed) && typed >= 0 && typed <= control.most}
            onChange={put}
          />
        </div>
      )
    );
  });
  return <>{controls}</>;
}
