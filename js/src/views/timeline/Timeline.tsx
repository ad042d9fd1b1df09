// The timeline of a study. Python draws up the charts; this picks the measure, the split and a replay's step.
import { useEffect, useMemo, useState } from "preact/hooks";
import { Menu } from "../../controls/Choices";
import { count } from "../../format";
import { Chart } from "../../marks/Chart";
import { useWidth } from "../../marks/measure";
import type { ChartSpec, Panel } from "../../marks/types";
import { Box, Frame } from "../../panels/Frame";
import { Rows } from "../../panels/Rows";
import type { Store } from "../../store";
import { allCurves, chartValues, type TimelineData } from "./values";
import "./timeline.css";

interface State {
  fold: number | null;
  measure: string | null;
}

const STACKED = 700;
const REPLAY = 6000;
const MOVES: Record<string, number> = {
  ArrowUp: -1,
  ArrowLeft: -1,
  ArrowDown: 1,
  ArrowRight: 1,
  PageUp: -10,
  PageDown: 10,
  Home: -Infinity,
  End: Infinity,
};

export function Timeline({ store }: { store: Store<TimelineData, State> }) {
  const { data, state } = store;
  const { splits, stops, noun } = data;
  const [ref, width] = useWidth();
  const [replayed, setReplayed] = useState(-1);
  const playing = replayed >= 0;
  useEffect(() => {
    if (!playing) return;
    const next = () => setReplayed(replayed + 1 < stops.length ? replayed + 1 : -1);
    const timer = setTimeout(next, Math.min(900, REPLAY / stops.length));
    return () => clearTimeout(timer);
  }, [replayed]);

  const scores = data.measures.find(({ name }) => name === state.measure) ?? data.measures[0];
  const chosen = state.fold === null ? -1 : [...splits].findIndex((split) => split >= (state.fold ?? 0));
  const lane = playing ? stops[replayed] : chosen;
  const curves = useMemo(() => allCurves(data), [data]);
  const values = chartValues(data, scores, curves, lane, playing ? replayed : stops.length - 1);
  const select = (to: number | null) => {
    setReplayed(-1);
    store.set({ fold: to === null ? null : splits[Math.max(0, Math.min(splits.length - 1, to))] });
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Escape" && !(event.key in MOVES)) return;
    event.preventDefault();
    select(event.key === "Escape" ? null : lane + MOVES[event.key]);
  };

  const charts = data.card.tabs[0].rows[0] as ChartSpec[];
  const stacked = width < STACKED;
  const lanes = (panel: Panel) => {
    const chart = { ...(panel as ChartSpec), ...(stacked && { y: charts[0].y, min_width: STACKED }) };
    if (chart.name === "scores") chart.x = { ...chart.x, domain: [scores.values.left, scores.values.right] };
    if (chart.name === "time" && stacked) {
      chart.height = data.pitch * splits.length;
      chart.y = { ...chart.y, domain: [chart.height, 0] };
    }
    const pick = (event: MouseEvent) => {
      const plot = (event.currentTarget as Element).getBoundingClientRect();
      const hit = Math.floor((event.clientY - plot.top - 8) / data.pitch);
      if (hit >= 0 && hit < splits.length) select(hit === chosen ? null : hit);
    };
    return (
      <Box panel={chart} values={values}>
        {/* biome-ignore lint/a11y: the slider around the charts makes the same choice by keyboard */}
        <div onClick={pick}>
          <Chart chart={chart} values={values} />
        </div>
      </Box>
    );
  };
  const word = noun.toLowerCase();
  const name = lane < 0 ? `No ${word} selected` : `${noun} ${count(splits[lane])}`;
  const tools = (
    <span class="nb-toolbar">
      <button type="button" aria-label={`Previous ${word}`} onClick={() => select(lane - 1)}>
        ‹
      </button>
      <button type="button" aria-label={`Next ${word}`} onClick={() => select(lane + 1)}>
        ›
      </button>
      <button type="button" onClick={() => (playing ? select(lane) : setReplayed(0))}>
        {playing ? "Pause" : "Replay"}
      </button>
      <Menu
        label="Measure"
        options={data.measures.map(({ name, title }) => [name, title] as const)}
        value={scores.name}
        onChange={(measure) => store.set({ measure })}
      />
    </span>
  );
  const hint = lane < 0 ? `Select a ${word} for its matrix${curves.roc0_all ? " and ROC curve" : ""}. ` : "";
  const tab = { name: "timeline", rows: [], sentence: scores.sentence, footer: hint + scores.footer };
  return (
    <div ref={ref} class="nb-timeline">
      <Frame card={data.card} tab={tab} values={values} tools={tools}>
        {data.progress !== null && <progress aria-label="Fits done" value={data.progress} />}
        <div
          class="nb-lanes"
          role="slider"
          tabIndex={0}
          aria-label={`Selected ${word}`}
          aria-orientation="vertical"
          aria-valuemin={0}
          aria-valuemax={splits[splits.length - 1]}
          aria-valuenow={splits[lane] ?? 0}
          aria-valuetext={name}
          onKeyDown={onKeyDown}
        >
          <Rows rows={[charts]} custom={lanes} />
        </div>
        {lane >= 0 && (
          <div class="nb-fold">
            <b>{name}</b>
            {data.errors[splits[lane]] && <div class="nb-note">{data.errors[splits[lane]]}</div>}
            <Rows rows={data.detail} values={values} />
          </div>
        )}
      </Frame>
    </div>
  );
}
