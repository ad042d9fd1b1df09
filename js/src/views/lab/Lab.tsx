// The one player for every lab: it looks up the picture that Python drew for the controls' position.
import type { Values } from "../../formula";
import { Chart } from "../../marks/Chart";
import type { ChartSpec, Panel } from "../../marks/types";
import { Box, Frame, openTab } from "../../panels/Frame";
import { Rows } from "../../panels/Rows";
import { Words } from "../../text";
import { rankCases } from "./cases";
import { OnChart } from "./OnChart";
import { Toolbar } from "./Toolbar";
import { type LabStore, positionOf, type Scene } from "./types";
import "./lab.css";

export function Lab({ store }: { store: LabStore }) {
  const { data, state } = store;
  const scene = openTab(data, state.tab) as Scene;
  const { controls } = scene;
  const index = scene.axes.reduce(
    (sum, name) => sum * controls[name].values.length + positionOf(controls[name], state[name]),
    0,
  );
  const [caption, rows] = scene.pictures[index];
  const values = Object.fromEntries(Object.keys(controls).map((name) => [name, state[name]])) as Values;
  if (controls.scores?.type === "cases") Object.assign(values, rankCases(controls.scores.positive, values));

  const first = (panel: Panel) =>
    panel === rows[0][0] && panel.type === "chart" ? (
      <Box panel={panel} values={values}>
        <Chart
          chart={panel as ChartSpec}
          values={values}
          overlay={(x, y) => <OnChart {...{ store, scene, x, y }} />}
        />
      </Box>
    ) : undefined;
  return (
    <Frame card={data} tab={scene} onTab={(tab) => store.set({ tab })}>
      <Toolbar key={scene.name} store={store} scene={scene} />
      <div class="nb-caption" aria-live="polite">
        <Words phrase={caption} values={values} />
      </div>
      <Rows rows={rows} values={values} custom={first} />
    </Frame>
  );
}
