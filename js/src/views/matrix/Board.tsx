// The matrix with its controls, its readout and its side panel.
import { useState } from "preact/hooks";
import { Choices, Menu } from "../../controls/Choices";
import { Box } from "../../panels/Frame";
import { Grid } from "./Grid";
import { layOut } from "./layout";
import { type Cell, classOf, describe, type GridSpec, type MatrixStore, windowAround } from "./model";
import { Confusions, Outcomes } from "./Side";

const SHARES = [
  [null, "Counts"],
  ["actual", "% of actual"],
  ["predicted", "% of predicted"],
  ["all", "% of all"],
] as const;
const ORDERS = [
  ["given", "In class order"],
  ["grouped", "Confused together"],
  ["recall", "Lowest recall first"],
  ["size", "Largest first"],
] as const;
/** Up to this many classes need no search or zoom. */
const FEW = 12;
const CLOSE_UP = 15;

/** The classes whose names hold a text, with an exact match first. */
function search({ names }: GridSpec, query: string): number[] | null {
  const text = query.trim().toLowerCase();
  const found = [...names.keys()].filter((i) => names[i].toLowerCase().includes(text));
  return text ? found.sort((a, b) => names[a].length - names[b].length) : null;
}

export function Board({ store, grid }: { store: MatrixStore; grid: GridSpec }) {
  const { state, data } = store;
  const { selection, chosen, window } = state;
  const [pointed, point] = useState<Cell | null>(null);
  const [query, setQuery] = useState("");
  const { size, line, column, span, place } = layOut(grid, state, 0);
  const found = search(grid, query);
  const subject = pointed ?? selection ?? (chosen === null ? null : ([chosen, -1] as Cell));
  const focus = pointed ? classOf(pointed) : (found?.[0] ?? chosen ?? -1);

  function zoom(factor: number, cell?: Cell) {
    const middle = [line + span / 2, column + span / 2];
    // What is pointed at stays where it is on screen, unless it is out of view.
    const [y, x] = middle.map((now, i) => {
      const at = cell ? place(cell)[i] + 0.5 : now;
      return at < 0 ? now : at + (now - at) * factor;
    });
    store.set({ window: windowAround(size, y, x, span * factor) });
  }
  function reveal(cell: Cell) {
    const [y, x] = place(cell);
    if (size > 50 || window) store.set({ window: windowAround(size, y, x, Math.min(span, CLOSE_UP)) });
  }
  function pick(cell: Cell) {
    const index = classOf(cell);
    if (Math.min(...cell) < 0) store.set({ selection: null, chosen: index === chosen ? null : index });
    else store.set({ selection: String(cell) === String(selection) ? null : cell, chosen: null });
  }
  function merge(cell: Cell) {
    const joined = cell.flatMap((index) => data.members?.[index] ?? [index]).sort((a, b) => a - b);
    store.set({ merged: [...data.merged.filter(([first]) => !joined.includes(first)), joined] });
  }
  const button = (label: string, onClick: () => void, disabled = false, sign = label) => (
    <button type="button" aria-label={label} {...{ onClick, disabled }}>
      {sign}
    </button>
  );

  return (
    <>
      <div class="nb-toolbar nb-matrix-tools">
        <Choices
          label="Show"
          options={SHARES}
          value={state.shares}
          onChange={(shares) => store.set({ shares })}
        />
        {size > 2 && (
          <Menu
            label="Order"
            options={ORDERS}
            value={state.order}
            onChange={(order) => store.set({ order, window: null })}
          />
        )}
        {button("Swap axes", () => store.set({ swap: !state.swap, window: window && [column, line, span] }))}
        {size > FEW && (
          <span>
            <input
              type="search"
              aria-label="Find a class"
              placeholder="Find a class"
              value={query}
              onInput={({ currentTarget: { value } }) => {
                const first = search(grid, value)?.[0];
                setQuery(value);
                if (first !== undefined) reveal([first, first]);
              }}
              onKeyDown={({ key }) => key === "Enter" && found?.length && pick([found[0], -1])}
            />
            {button("Zoom in", () => zoom(0.5, selection ?? undefined), span <= 4, "+")}
            {button("Zoom out", () => zoom(2), !window, "−")}
            {window && button("Show all", () => store.set({ window: null }))}
          </span>
        )}
      </div>
      <Box panel={grid}>
        <Grid {...{ store, grid, pointed, focus }} onPoint={point} onPick={pick} onZoom={zoom} />
        <div class="nb-readout">
          <span role="status" class={subject ? undefined : "nb-muted"}>
            {subject
              ? describe(grid, subject)
              : `${data.has_rows ? "Choose a cell for its rows, or" : "Choose"} a class name to see that class against the rest.`}
          </span>
          {store.host.ask && [
            selection &&
              classOf(selection) < 0 &&
              size > 2 &&
              button("Merge these two classes", () => merge(selection)),
            data.merged.length > 0 && button("Unmerge", () => store.set({ merged: [] })),
          ]}
        </div>
      </Box>
      <Box panel={{ type: "side", name: "side", min_width: 230 }}>
        <Outcomes grid={grid} focus={focus} />
        {found && (
          <div class="nb-found">
            <span class="nb-muted">{found.length} found</span>
            {found.slice(0, 8).map((index) =>
              button(grid.names[index], () => {
                setQuery("");
                reveal([index, index]);
                pick([index, -1]);
              }),
            )}
          </div>
        )}
        <div class="nb-panel-title">
          <b>Worst confusions</b>
          <span class="nb-muted">actual → predicted</span>
        </div>
        <Confusions
          {...{ grid, state }}
          among={found ?? (chosen === null ? null : [chosen])}
          onPoint={point}
          onPick={(cell) => {
            reveal(cell);
            pick(cell);
          }}
        />
      </Box>
    </>
  );
}
