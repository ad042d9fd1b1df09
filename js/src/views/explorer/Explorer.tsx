// The threshold explorer. Python lays out the tabs; this adds the handle and the controls to their panels.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { symbolsOf, type Values } from "../../formula";
import { Chart } from "../../marks/Chart";
import type { Scale } from "../../marks/scales";
import type { ChartSpec, Panel } from "../../marks/types";
import { Box, Frame, openTab } from "../../panels/Frame";
import { type Gauge, Gauges, type GaugesSpec, type Reading } from "../../panels/Gauges";
import { Rows } from "../../panels/Rows";
import { RowsDrawer } from "../../panels/RowsDrawer";
import { Tiles, type TilesSpec } from "../../panels/Tiles";
import { useAnswer } from "../../store";
import { plain } from "../../text";
import type { ExplorerStore } from "./data";
import { Goals } from "./Goals";
import { Prices } from "./Prices";
import { AxisChoice, Scores, sliderProps, ThresholdField } from "./Scores";
import { useSlices } from "./Slices";
import { type Explorer as Live, useExplorer } from "./useExplorer";
import "./explorer.css";

const WAITING = Object.fromEntries(
  ["roc_auc", "average_precision", "brier", "log_loss"].map((name) => [`${name} text`, "…"]),
);

function Toggle({ label, on, onChange }: { label: string; on: boolean; onChange: (on: boolean) => void }) {
  return (
    <button type="button" class="nb-quiet" aria-pressed={on} onClick={() => onChange(!on)}>
      {label}
    </button>
  );
}

interface MeasuresProps {
  explorer: Live;
  panel: GaugesSpec;
  pointed?: Gauge;
  onPoint: (gauge?: Gauge) => void;
}

function Measures({ explorer: { store, values, settled }, panel, pointed, onPoint }: MeasuresProps) {
  const { threshold, side, more } = store.state;
  const gauges = more ? [...panel.gauges, ...store.data.others] : panel.gauges;
  const needsPython = gauges.some((gauge) => !gauge.proportion);
  const asked = useAnswer<Record<string, Reading>>(
    store,
    "gauges",
    needsPython ? { threshold, side, more } : null,
  );
  const trouble = asked.error ?? (asked.silence && `The missing figures come from Python. ${asked.silence}`);
  return (
    <div class="nb-measures" data-panel="measures">
      <Gauges
        {...{ gauges, values, pointed, onPoint }}
        hint={plain(panel.note)}
        given={asked.value ?? (trouble && !store.dragging ? undefined : asked.last)}
        fresh={settled && Boolean(asked.value)}
      />
      <Toggle label="More measures" on={more} onChange={(more) => store.set({ more })} />
      {trouble && <div class="nb-muted">{trouble}</div>}
    </div>
  );
}

/** While a drag rewrites the sentence, its height is held, so that the plot stays under the pointer. */
function useSteadySentence(dragging: boolean) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const sentence = ref.current?.querySelector<HTMLElement>(".nb-sentence");
    if (sentence) sentence.style.height = dragging ? `${sentence.offsetHeight}px` : "";
  }, [dragging]);
  return ref;
}

export function Explorer({ store }: { store: ExplorerStore }) {
  const { data, state } = store;
  const { side, selection } = state;
  const { card, variants } = data.sides[side];
  const explorer = useExplorer(store);
  const [pointed, setPointed] = useState<Gauge>();
  const tab = openTab(card, state.tab);
  const [sliceSentence, slices] = useSlices(explorer, tab.name === "slices");
  const root = useSteadySentence(store.dragging);
  const curves = useAnswer<Values>(
    store,
    "curves",
    data.stored && tab.name === "threshold" ? { side } : null,
  );
  const losses = useAnswer<Values>(
    store,
    "losses",
    tab.name === "calibration" && tab.rows.length ? {} : null,
  );
  const quick = store.known<Values>("quick curves", { side });
  const values = { ...WAITING, ...quick, ...curves.value, ...losses.value, ...explorer.values };
  const select = (key: number[] | null) => store.set({ selection: `${key}` === `${selection}` ? null : key });
  const field = <ThresholdField explorer={explorer} />;

  const scores = (panel: Panel) => (
    <Box panel={panel}>
      <div class="nb-score-tools">
        {field}
        <AxisChoice explorer={explorer} />
      </div>
      <Scores explorer={explorer} chart={variants.scores[explorer.axis] ?? panel} />
    </Box>
  );

  function custom(panel: Panel) {
    const name = panel.name ?? "";
    if (name === "scores") return scores(panel);
    if (name === "measures") {
      return (
        <Measures explorer={explorer} panel={panel as GaugesSpec} pointed={pointed} onPoint={setPointed} />
      );
    }
    if (name === "matrix") {
      const lit = pointed?.formula && symbolsOf(pointed.formula.formula);
      const offered = data.has_rows && store.offers("rows");
      return (
        <Box panel={offered ? { ...panel, note: "click a cell for its rows" } : panel}>
          <Tiles
            spec={panel as TilesSpec}
            values={values}
            lit={lit}
            selected={selection}
            onPick={offered ? select : undefined}
          />
        </Box>
      );
    }
    const chart =
      variants[name]?.[name === "roc" ? (state.zoom ? "zoomed" : "") : explorer.axis] ?? (panel as ChartSpec);
    if (!chart.track) return undefined;
    const tools =
      name === "roc" ? (
        <Toggle label="zoom" on={state.zoom} onChange={(zoom) => store.set({ zoom })} />
      ) : (
        name === "cost" && <AxisChoice explorer={explorer} />
      );
    const grip = (x: Scale, y: Scale) => {
      const place = { left: `${x(values.position as number)}px`, top: `${y(values.cost as number)}px` };
      return <div class="nb-grip" style={place} {...sliderProps(explorer)} />;
    };
    return (
      <Box panel={chart} values={values} tools={tools}>
        <Chart
          chart={chart}
          values={values}
          onDrag={explorer.onDrag}
          overlay={name === "cost" ? grip : undefined}
        />
      </Box>
    );
  }

  const switcher = (
    <button
      type="button"
      class="nb-quiet"
      title="Switch the positive class"
      onClick={() => store.set({ side: 1 - side })}
    >
      ⇄ Find {data.names[1 - side]}
    </button>
  );
  const movable = data.stored && ["threshold", "costs"].includes(tab.name);
  return (
    <div ref={root} class={explorer.settled ? undefined : "nb-unsettled"}>
      <Frame
        card={card}
        tab={sliceSentence ? { ...tab, sentence: sliceSentence } : tab}
        onTab={(tab) => store.set({ tab })}
        values={values}
        tools={switcher}
      >
        {tab.name === "costs" && <Prices explorer={explorer} />}
        {slices && data.stored && <div class="nb-row">{scores(card.tabs[0].rows[0][0])}</div>}
        {slices}
        <Rows rows={tab.rows} values={values} custom={custom} />
        {losses.silence && <div class="nb-muted">The losses come from Python. {losses.silence}</div>}
        {movable && <Goals explorer={explorer} />}
        {tab.name === "threshold" && selection && store.offers("rows") && (
          <RowsDrawer
            store={store}
            question="rows"
            args={{ cell: selection, threshold: state.threshold }}
            title={`${data.names[selection[0]]}, predicted ${data.names[selection[1]]}`}
            onClose={() => select(null)}
          />
        )}
      </Frame>
    </div>
  );
}
