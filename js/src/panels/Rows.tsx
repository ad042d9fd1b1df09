import type { ComponentChildren } from "preact";
import type { Values } from "../formula";
import { Chart } from "../marks/Chart";
import type { ChartSpec, Key, Panel } from "../marks/types";
import { Box } from "./Frame";
import { Table, type TableSpec } from "./Table";

interface Props {
  rows: Panel[][];
  values?: Values;
  onPick?: (key: Key) => void;
  /** A view's own rendering of a panel, box and all. Where it gives undefined, the usual one is used. */
  custom?: (panel: Panel) => ComponentChildren;
}

/** Rows of panels, which wrap on a narrow screen. */
export function Rows({ rows, values, onPick, custom }: Props) {
  const usual = (panel: Panel) => (
    <Box panel={panel} values={values}>
      {panel.type === "table" ? (
        <Table table={panel as TableSpec} values={values} />
      ) : (
        <Chart chart={panel as ChartSpec} values={values} onPick={onPick} />
      )}
    </Box>
  );
  return (
    <>
      {rows.map((row) => (
        <div class="nb-row">{row.map((panel) => custom?.(panel) ?? usual(panel))}</div>
      ))}
    </>
  );
}
