// The Slices tab. A column's values reach the browser only once the user slices by it.
import type { ComponentChildren } from "preact";
import { useRef, useState } from "preact/hooks";
import { Menu } from "../../controls/Choices";
import { count, interval, number } from "../../format";
import { Range } from "../../panels/Gauges";
import { useAnswer } from "../../store";
import type { Phrase } from "../../text";
import type { Numbers } from "../../wire";
import type { Counts, Slicing } from "./data";
import { judge } from "./judge";
import { flip, fromBelow, withSquares } from "./reading";
import type { Explorer } from "./useExplorer";

const ROWS_IN_SIGHT = 18;

function countsOf({ store, row, flipped }: Explorer, slicing: Slicing) {
  const sent = row.slices?.[store.data.slicings.indexOf(slicing)];
  if (!sent && row.index === undefined) return undefined;
  return slicing.keys.map((_, slice) => {
    const pick = ({ tp, fp, fn, tn }: Counts<Numbers>) => ({
      tp: tp[slice],
      fp: fp[slice],
      fn: fn[slice],
      tn: tn[slice],
    });
    const width = slicing.below[0]?.width ?? 0;
    const column = (index: number) => slicing.below.map((table) => table[slice * width + index]);
    const both = sent?.map(pick) ?? fromBelow(column(row.index ?? 0), column(width - 1));
    const [counts, squares] = flipped ? both.map(flip) : both;
    return withSquares(counts, squares);
  });
}

/** The tab's sentence and its content. */
export function useSlices(explorer: Explorer, open: boolean): [Phrase, ComponentChildren] {
  const { store } = explorer;
  const { slicings, goal_measures } = store.data;
  const [wanted, setWanted] = useState<{ column: number }>();
  const columns = useAnswer<string[]>(store, "columns", open ? {} : null);
  const adding = useAnswer(store, "slice", wanted ?? null);
  const lastOrder = useRef<number[]>([]);
  const lastRows = useRef<ComponentChildren[]>([]);
  const scrolled = useRef(0);
  if (!open) return ["", null];

  const slicing = slicings.find(({ name }) => name === store.state.column);
  const names = [...new Set([...slicings.map(({ name }) => name), ...(columns.value ?? [])])];
  const measures = goal_measures.filter((each) => each.proportion);
  const measure = measures.find(({ name }) => name === store.state.slice_metric) ?? measures[0];
  const choose = (name: string) => {
    const known = slicings.some((each) => each.name === name);
    setWanted(known || !name ? undefined : { column: columns.value?.indexOf(name) ?? 0 });
    if (known) store.set({ column: name });
  };
  const menus = names.length > 0 && (
    <div class="nb-toolbar">
      <Menu
        label="Measure"
        options={measures.map(({ name, title }) => [name, title])}
        value={measure.name}
        onChange={(name) => store.set({ slice_metric: name })}
      />
      <span class="nb-muted">by</span>
      <Menu
        label="Column"
        options={[
          ...(slicing ? [] : [["", "choose a column"] as const]),
          ...names.map((name) => [name, name] as const),
        ]}
        value={slicing?.name ?? ""}
        onChange={choose}
      />
      <span class="nb-warn" role="status">
        {adding.error ?? adding.silence}
      </span>
    </div>
  );
  const counts = slicing && countsOf(explorer, slicing);
  if (!slicing || !counts || !measure.proportion) {
    const how = names.length ? "Choose a column" : "Pass data= to evaluate, or call report.by(values),";
    return [`${how} to see where the model lags.`, menus];
  }

  const { standings, order, overall } = judge(
    measure.proportion,
    Boolean(measure.higher_is_better),
    counts,
    slicing.z,
  );
  // Rows that changed places under the pointer would be unreadable, so they wait for the release.
  if (!store.dragging || lastOrder.current.length !== order.length) lastOrder.current = order;
  const more = standings.filter(({ lags }) => lags).length - 1;
  const bold = (text: string) => ({ text, bold: true });
  const sentence: Phrase =
    more < 0
      ? [
          `${measure.title} is `,
          bold(number(overall)),
          ` overall, and no slice of ${slicing.name} is clearly worse.`,
        ]
      : [
          [
            `${measure.title} is `,
            bold(number(standings[order[0]].reading[0])),
            ` where ${slicing.name} is `,
          ],
          [bold(slicing.keys[order[0]]), `, against ${number(overall)} overall.`],
          more ? ` ${more} more ${more > 1 ? "slices lag" : "slice lags"} too.` : "",
        ];
  const line = (index: number) => {
    const { reading, lags } = standings[index];
    return (
      <tr class={lags ? "nb-warn" : undefined}>
        <td class="nb-label">
          {slicing.keys[index]} {lags && <b>▼ lags</b>}
        </td>
        <td>{count(slicing.sizes[index])}</td>
        <td>
          <Range reading={reading} baseline={Number.isNaN(overall) ? undefined : overall} />
        </td>
        <td>
          <b>{number(reading[0])}</b>
        </td>
        <td>{interval(reading[1], reading[2])}</td>
      </tr>
    );
  };
  // During a drag, rows that are scrolled out of sight keep what they had, and so cost nothing.
  const inSight = (place: number) => Math.abs(place - scrolled.current * order.length) <= ROWS_IN_SIGHT;
  lastRows.current = lastOrder.current.map(
    (index, place) => (store.dragging && !inSight(place) && lastRows.current[place]) || line(index),
  );
  const onScroll = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    scrolled.current = currentTarget.scrollTop / currentTarget.scrollHeight;
  };
  const table = (
    // biome-ignore lint/a11y: a region that scrolls must be reachable by keyboard
    <div class="nb-scroll" tabIndex={0} role="group" aria-label="Slices" onScroll={onScroll}>
      <table class="nb-table nb-slices">
        <thead>
          <tr>
            <th class="nb-label">{slicing.name}</th>
            <th>Rows</th>
            <th>All: {number(overall)}</th>
            <th>Value</th>
            <th>95%</th>
          </tr>
        </thead>
        <tbody>{lastRows.current}</tbody>
      </table>
    </div>
  );
  return [sentence, [menus, table]];
}
