// A card with two interactive tabs: curves with handles, and who gets which rows right.
import { Menu } from "../../controls/Choices";
import { Chart } from "../../marks/Chart";
import type { Scale } from "../../marks/scales";
import type { ChartSpec, Panel } from "../../marks/types";
import { Box, type CardSpec, Frame, openTab, type TabSpec } from "../../panels/Frame";
import { Rows } from "../../panels/Rows";
import { RowsDrawer } from "../../panels/RowsDrawer";
import type { Store } from "../../store";
import { type Handle, Handles, type Thresholds, valuesAt } from "./Handles";
import "./comparison.css";

interface Data {
  card: CardSpec;
  handles: Handle[];
  agreements: { pair: [string, string]; tab: TabSpec }[];
}
interface State {
  thresholds: Thresholds;
  /** An index into `agreements`. */
  pair: number;
  selection: string | null;
}

export function Comparison({ store }: { store: Store<Data, State> }) {
  const { card, handles, agreements } = store.data;
  const { thresholds, pair, selection } = store.state;
  const open = openTab(card, store.state.tab);
  const tab = open.name === "rows" ? agreements[pair].tab : open;
  const values = valuesAt(card.values ?? {}, handles, thresholds);
  const cells = (tab.rows[0][0] as ChartSpec).marks?.[0];

  const buttons = (x: Scale, y: Scale) => (
    <div
      class="nb-quarters"
      style={{
        left: `${x.range[0]}px`,
        top: `${y.range[1]}px`,
        width: `${x.range[1] - x.range[0]}px`,
        height: `${y.range[0] - y.range[1]}px`,
      }}
    >
      {cells.keys?.map((key, index) => (
        <button
          type="button"
          aria-label={cells.tips?.[index]}
          aria-pressed={key === selection}
          onClick={() => store.set({ selection: key === selection ? null : (key as string) })}
        />
      ))}
    </div>
  );

  function custom(panel: Panel) {
    const chart = panel as ChartSpec;
    if (panel.name === "agreement") {
      const options = agreements.map((each, index) => [index, each.pair.join(" and ")] as const);
      const menu = options.length > 1 && (
        <Menu
          label="Pair of models"
          options={options}
          value={pair}
          onChange={(pair) => store.set({ pair })}
        />
      );
      return (
        <Box panel={{ ...panel, note: "Click a cell for its rows" }} tools={menu}>
          <Chart chart={chart} overlay={buttons} />
        </Box>
      );
    }
    if (tab.name !== "curves" || panel.type !== "chart") return;
    return (
      <Box panel={{ ...panel, note: "Drag a handle" }}>
        <Handles
          {...{ chart, values, handles, thresholds }}
          onMove={(name, threshold) => store.set({ thresholds: { ...thresholds, [name]: threshold } })}
          onHold={(holding) => store.drag(holding)}
        />
      </Box>
    );
  }

  return (
    <Frame card={card} tab={tab} onTab={(name) => store.set({ tab: name })}>
      <Rows rows={tab.rows} values={values} custom={custom} />
      {tab.name === "rows" && selection && (
        <RowsDrawer
          store={store}
          question="rows"
          args={{ pair, cell: selection }}
          title={cells.tips?.[cells.keys?.indexOf(selection) ?? 0]}
          onClose={() => store.set({ selection: null })}
        />
      )}
    </Frame>
  );
}
