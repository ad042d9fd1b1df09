// Logic that exists in both languages must give what Python gives. tests/front_end/cases.py writes the cases.
import { expect, test } from "vitest";
import { FORMATS, interval, parseNumber, thresholdText } from "../src/format";
import { spell, type Values } from "../src/formula";
import { type Gauge, reading } from "../src/panels/Gauges";
import type { Counts, Data, Row, Stored } from "../src/views/explorer/data";
import { judge } from "../src/views/explorer/judge";
import { alongValues, costValues, liveValues, lookUp } from "../src/views/explorer/reading";
import { unpack } from "../src/wire";
import packed from "./cases.json";

const cases = unpack(packed) as {
  formats: Record<keyof typeof FORMATS, [number, string][]>;
  intervals: [number, number, string][];
  thresholds: [number, string][];
  gauges: { gauge: Required<Gauge>; text: string; at: [Values, number[], string][] }[];
  explorer: Pick<Data, "cost"> & {
    stored: Stored;
    prices: Counts;
    cases: { threshold: number; flipped: boolean; values: Values }[];
  };
  sharing: Record<"whole" | "shared", { gauge: object }[]>;
  slices: {
    gauge: Required<Gauge>;
    slices: Values[];
    z: number;
    lags: boolean[];
    order: number[];
    low: number[];
  }[];
};
const near = (value: unknown) => (Number.isFinite(value) ? expect.closeTo(value as number, 6) : value);

test.each(Object.entries(cases.formats))("the format %s", (name, pairs) => {
  const format = FORMATS[name as keyof typeof FORMATS];
  expect(pairs.map(([value]) => format(value))).toEqual(pairs.map(([, text]) => text));
});

test.each(cases.intervals)("the interval from %d to %d", (low, high, text) => {
  expect(interval(low, high)).toBe(text);
});

test.each(cases.thresholds)("the threshold %d reads back as itself", (value, text) => {
  expect(thresholdText(value)).toBe(text);
  expect(parseNumber(text) === value).toBe(true);
});

test("typed numbers", () => {
  const typed = ["0,25", "7%", " -3 ", "", "%", "1,000", "abc"];
  expect(typed.map(parseNumber)).toEqual([0.25, 0.07, -3, Number.NaN, Number.NaN, Number.NaN, Number.NaN]);
});

test.each(cases.gauges)("$gauge.name", ({ gauge, text, at }) => {
  expect(spell(gauge.formula.formula)).toBe(text);
  for (const [values, expected, filled] of at) {
    expect(reading(gauge, values)).toEqual(expected.map(near));
    expect(spell(gauge.formula.formula, values)).toBe(filled);
  }
});

test.each(cases.explorer.cases)("the live values at $threshold", ({ threshold, flipped, values }) => {
  const { explorer } = cases;
  const along = alongValues(explorer, flipped, "rank");
  const steady = { ...along, ...costValues(explorer, along, explorer.prices, 0.2) };
  const live = liveValues(explorer, steady, lookUp(explorer.stored, threshold) as Row, flipped, "rank");
  expect(live).toMatchObject(
    Object.fromEntries(Object.entries(values).map(([name, value]) => [name, near(value)])),
  );
});

test("a threshold between different counts is not guessed", () => {
  expect(lookUp(cases.explorer.stored, 3.001)).toBeUndefined();
});

test.each(cases.slices)("slices by $gauge.name", ({ gauge, slices, z, lags, order, low }) => {
  const found = judge(gauge.proportion, Boolean(gauge.higher_is_better), slices, z);
  expect(found.order).toEqual(order);
  expect(found.standings.map((each) => each.lags)).toEqual(lags);
  expect(found.standings.map((each) => each.reading[1])).toEqual(low.map(near));
});

test("shared parts come back whole, each as one object", () => {
  const { whole, shared } = cases.sharing;
  expect(shared).toEqual(whole);
  expect(shared[1].gauge).toBe(shared[0].gauge);
});
