// The card for a confusion matrix of any size.
import { useEffect, useRef, useState } from "preact/hooks";
import type { Panel } from "../../marks/types";
import { Frame, openTab } from "../../panels/Frame";
import { Gauges, type GaugesSpec, type Reading } from "../../panels/Gauges";
import { Rows } from "../../panels/Rows";
import { RowsDrawer } from "../../panels/RowsDrawer";
import { useAnswer } from "../../store";
import { Board } from "./Board";
import { type GridSpec, type MatrixStore, nameOf } from "./model";
import { OneVsRest } from "./OneVsRest";
import "./matrix.css";

interface Findings {
  values: Record<string, Reading>;
  panels: Panel[];
}

function MatrixCard({ store }: { store: MatrixStore }) {
  const { card, merged, most_effort, has_rows } = store.data;
  const { selection, chosen } = store.state;
  const tab = openTab(card, store.state.tab);
  const [effort, setEffort] = useState(store.data.effort);
  const { value, last, silence, error } = useAnswer<Findings>(store, "measures", { merged, effort });
  const rows = tab.rows.map((row) =>
    row.map((panel) => last?.panels.find(({ name }) => name === panel.name) ?? panel),
  );
  const grid = rows[0][0] as GridSpec;
  const onMatrix = grid.type === "grid";
  const board = useRef<HTMLDivElement>(null);
  // What a click opens under a tall matrix would go unseen.
  useEffect(() => {
    const below =
      board.current?.matches(":focus-within") && board.current.parentNode?.querySelector(".nb-drawer > *");
    if (below) below.scrollIntoView({ block: "nearest" });
  }, [!selection, chosen === null]);
  return (
    <Frame card={card} tab={tab} onTab={(name) => store.set({ tab: name })}>
      {onMatrix && (
        <div class="nb-row" ref={board}>
          <Board store={store} grid={grid} />
        </div>
      )}
      {onMatrix && has_rows && selection && (
        <RowsDrawer
          store={store}
          question="rows"
          args={{ merged, cell: selection }}
          title={nameOf(grid, selection)}
          onClose={() => store.set({ selection: null })}
        />
      )}

      {onMatrix ? (
        <div class="nb-averages">
          <Gauges
            gauges={(rows[1][0] as GaugesSpec).gauges}
            values={{}}
            given={last?.values ?? (card.values as Findings["values"])}
            fresh
            onPoint={() => {}}
          />
        </div>
      ) : (
        <Rows rows={rows} />
      )}
      {onMatrix && chosen !== null && <OneVsRest store={store} chosen={chosen} />}
      {store.host.ask && (effort < most_effort || !value) && (
        <div class="nb-footer nb-muted">
          {value ? (
            <button type="button" onClick={() => setEffort(most_effort)}>
              Work out the slower intervals
            </button>
          ) : (
            (error ?? silence ?? "Working out intervals…")
          )}
        </div>
      )}
    </Frame>
  );
}

/** Merging renumbers the classes, so all that is held on screen starts afresh. */
export const Matrix = ({ store }: { store: MatrixStore }) => (
  <MatrixCard key={store.data.merged.join(";")} store={store} />
);
