// The explorer's one threshold: its exact counts, the values that follow from them, and the ways to move it.
import { useMemo, useRef } from "preact/hooks";
import type { Values } from "../../formula";
import type { Pointer } from "../../marks/Chart";
import { useAnswer } from "../../store";
import type { ExplorerStore, Row } from "./data";
import { alongValues, costValues, flip, liveValues, lookUp, sameCounts, search } from "./reading";

export type Explorer = ReturnType<typeof useExplorer>;

export function useExplorer(store: ExplorerStore) {
  const { data, state } = store;
  const { stored } = data;
  const { threshold } = state;
  const flipped = state.side !== data.home;
  const axis = state.axis ?? data.axis;

  // A row that came with a choice is as good as one that was asked for.
  const handed = useRef<{ threshold: number; row: Row; data: unknown }>(undefined);
  const last = useRef<Row>(undefined);
  const asking = threshold === null ? null : { threshold, slicings: data.slicings.length };
  const given =
    handed.current?.threshold === threshold && handed.current.data === data ? handed.current.row : undefined;
  const local = threshold === null ? data.own : stored && lookUp(stored, threshold);
  const known = given ?? (asking && store.known<Row>("row", asking)) ?? local;
  const asked = useAnswer<Row>(store, "row", known ? null : asking);
  const exact = known ?? asked.value;
  // Until the kernel answers, the screen keeps the last threshold together with its counts.
  const row =
    exact ?? last.current ?? (data.own || ((stored && lookUp(stored, stored.thresholds[0])) as Row));
  last.current = row;

  const observed =
    (row.counts.tp + row.counts.fn) / (row.counts.tp + row.counts.fn + row.counts.fp + row.counts.tn);
  const homePrevalence =
    state.prevalence ?? (stored ? stored.totals[0] / (stored.totals[0] + stored.totals[1]) : observed);
  const prices = flipped ? flip(state.costs) : state.costs;
  const prevalence = flipped ? 1 - homePrevalence : homePrevalence;
  const along = useMemo(() => alongValues(data, flipped, axis), [data, flipped, axis]);
  const steady: Values = useMemo(
    () => (stored ? { ...along, ...costValues(data, along, prices, prevalence) } : {}),
    [along, state.costs, prevalence],
  );

  /** Go to a position along the curves, which run backwards for the other class. */
  const goAlong = (index: number) => {
    if (stored && index >= 0) goTo(stored.thresholds[flipped ? stored.thresholds.length - 1 - index : index]);
  };
  const goTo = (next: number | null, row?: Row) => {
    if (row && next !== null) handed.current = { threshold: next, row, data };
    if (next !== store.state.threshold) store.set({ threshold: next });
  };

  return {
    store,
    row,
    flipped,
    axis,
    prices,
    prevalence,
    values: liveValues(data, steady, row, flipped, axis),
    /** Whether the counts on screen are those of the threshold in the state. */
    settled: Boolean(exact),
    trouble: asked.error ?? asked.silence,
    goTo,
    goAlong,
    onDrag({ index, phase }: Pointer) {
      if (phase === "start") store.drag(true);
      goAlong(index);
      if (phase === "end") store.drag(false);
    },
    /** Move by some stored thresholds, passing over those that change no count. */
    step(by: number) {
      if (!stored) return;
      const { thresholds } = stored;
      const from = store.state.threshold ?? thresholds[search(stored.positions.linear, row.positions.linear)];
      const here = search(thresholds, from);
      const clamp = (index: number) => Math.max(0, Math.min(thresholds.length - 1, index));
      let next = clamp(here + by - (by > 0 && thresholds[here] !== from ? 1 : 0));
      const unchanged = (index: number) => thresholds[here] === from && sameCounts(stored, here, index);
      while (unchanged(next) && clamp(next + Math.sign(by)) !== next) next += Math.sign(by);
      goTo(thresholds[next]);
    },
  };
}
