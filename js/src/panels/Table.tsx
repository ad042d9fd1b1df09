import type { Values } from "../formula";
import type { Panel } from "../marks/types";
import { type Phrase, plain, Words } from "../text";

export interface TableSpec extends Panel {
  headers: string[];
  rows: Phrase[][];
  labels: number;
}

export function Table({ table, values }: { table: TableSpec; values?: Values }) {
  const side = (index: number) => (index < table.labels ? "nb-label" : undefined);
  return (
    // biome-ignore lint/a11y: a region that scrolls must be reachable by keyboard
    <div class="nb-scroll" tabIndex={0} role="group" aria-label={plain(table.title, values) || "Table"}>
      <table class="nb-table">
        <thead>
          <tr>
            {table.headers.map((header, index) => (header ? <th class={side(index)}>{header}</th> : <td />))}
          </tr>
        </thead>
        <tbody>
          {table.rows.map((row) => (
            <tr>
              {row.map((cell, index) => (
                <td class={side(index)}>
                  <Words phrase={cell} values={values} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
