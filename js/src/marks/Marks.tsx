// Each kind of mark, as SVG.
import { Component, type SVGAttributes } from "preact";
import { at, symbolsOf, type Value, type Values } from "../formula";
import { paint, plain } from "../text";
import { Raster } from "./Raster";
import { lengthOf, resolve, type Scale } from "./scales";
import type { Column, Key, Mark } from "./types";

interface Props {
  mark: Mark;
  x: Scale;
  y: Scale;
  values: Values;
  onPick?: (key: Key) => void;
}

const round = (pixel: number) => Math.round(pixel * 10) / 10;
const pick = <T,>(given: T | T[], index: number) =>
  Array.isArray(given) ? given[index % given.length] : given;

function trace(xs: Value, ys: Value, x: Scale, y: Scale, step?: boolean): string {
  let path = "";
  let drawing = false;
  for (let i = 0, n = lengthOf(xs, ys); i < n; i++) {
    const [left, top] = [round(x(at(xs, i))), round(y(at(ys, i)))];
    const finite = Number.isFinite(left + top);
    if (finite) path += !drawing ? `M${left} ${top}` : step ? `H${left}V${top}` : `L${left} ${top}`;
    else if (drawing && step && Number.isFinite(left)) path += `H${left}`;
    drawing = finite;
  }
  return path;
}

function outline(shape: Mark["shape"], r: number): string {
  if (shape === "square") return `m${-r} ${-r}h${2 * r}v${2 * r}h${-2 * r}z`;
  const s = r * 1.3;
  if (shape === "diamond") return `m0 ${-s}l${s} ${s}l${-s} ${s}l${-s} ${-s}z`;
  if (shape === "triangle") return `m0 ${-s}l${s} ${2 * r}h${-2 * s}z`;
  return `m${-r} 0a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
}

function draw({ mark, x, y, values, onPick }: Props) {
  const get = (column: Column | undefined, otherwise = Number.NaN) => resolve(column ?? otherwise, values);
  const opacity = get(mark.opacity, 1);
  const ink = (i: number) => paint(pick(mark.color, i));
  const dash = mark.dash ? "4 4" : undefined;

  /** A path for each item, or one for all where they look alike, which keeps thousands of items quick. */
  function items(
    count: number,
    path: (i: number) => string,
    style: (i: number) => SVGAttributes<SVGPathElement>,
  ) {
    const paths = Array.from({ length: count }, (_, i) => path(i)).map((d) => (/NaN|Inf/.test(d) ? "" : d));
    const keys = onPick && mark.keys;
    if (
      !mark.tips &&
      !keys &&
      typeof mark.color === "string" &&
      opacity === 1 &&
      typeof mark.size !== "object"
    ) {
      return <path d={paths.join("")} {...style(0)} />;
    }
    return paths.map((d, i) => (
      // biome-ignore lint/a11y/noStaticElementInteractions: the view offers the same choice by keyboard
      <path
        d={d}
        opacity={at(opacity, i)}
        {...style(i)}
        class={keys ? "nb-pick" : undefined}
        onClick={keys ? () => onPick(keys[i]) : undefined}
      >
        {mark.tips && <title>{mark.tips[i]}</title>}
      </path>
    ));
  }

  switch (mark.type) {
    case "line":
      return items(
        1,
        () => trace(get(mark.x), get(mark.y), x, y, mark.step),
        () => ({ fill: "none", stroke: ink(0), "stroke-width": mark.width, "stroke-dasharray": dash }),
      );
    case "band": {
      const xs = Array.from(get(mark.x) as ArrayLike<number>);
      const edge = (ys: Value) => xs.map((value, i) => `${round(x(value))} ${round(y(at(ys, i)))}`);
      const corners = [...edge(get(mark.y0)), ...edge(get(mark.y1)).reverse()].filter(
        (c) => !c.includes("N"),
      );
      return (
        corners.length > 0 && <path d={`M${corners.join("L")}z`} fill={ink(0)} opacity={at(opacity, 0)} />
      );
    }
    case "dot": {
      const [xs, ys, size] = [get(mark.x), get(mark.y), get(mark.size, 4)];
      return items(
        lengthOf(xs, ys),
        (i) => `M${round(x(at(xs, i)))} ${round(y(at(ys, i)))}${outline(mark.shape, round(at(size, i)))}`,
        (i) =>
          mark.hollow
            ? { fill: paint("paper"), stroke: ink(i), "stroke-width": Math.min(2.5, at(size, i) * 0.4) }
            : { fill: ink(i) },
      );
    }
    case "bar": {
      const [x0, x1, y0, y1] = [get(mark.x0), get(mark.x1), get(mark.y0), get(mark.y1)];
      const [from, to] = [get(mark.between?.[0], -Infinity), get(mark.between?.[1], Infinity)];
      const side = (xs: Value, i: number) => round(x(Math.min(Math.max(at(xs, i), at(from, i)), at(to, i))));
      return items(
        lengthOf(x0, x1, y0, y1),
        (i) => `M${side(x0, i)} ${round(y(at(y0, i)))}H${side(x1, i)}V${round(y(at(y1, i)))}H${side(x0, i)}z`,
        (i) => ({ fill: ink(i) }),
      );
    }
    case "rule": {
      const [x0, x1] = [get(mark.x0, x.domain[0]), get(mark.x1, x.domain[1])];
      const [y0, y1] = [get(mark.y0, y.domain[0]), get(mark.y1, y.domain[1])];
      return items(
        lengthOf(x0, x1, y0, y1),
        (i) => `M${round(x(at(x0, i)))} ${round(y(at(y0, i)))}L${round(x(at(x1, i)))} ${round(y(at(y1, i)))}`,
        (i) => ({ stroke: ink(i), "stroke-width": mark.width, "stroke-dasharray": dash }),
      );
    }
    case "text": {
      const edge = { start: 0, middle: 0.5, end: 1 }[mark.anchor ?? "middle"];
      const xs = get(mark.x, x.invert(x.range[0] + edge * (x.range[1] - x.range[0])));
      const ys = get(mark.y, y.domain[1]);
      return Array.from({ length: lengthOf(xs, ys) }, (_, i) => {
        const [left, top] = [x(at(xs, i)) + (mark.dx ?? 0), y(at(ys, i)) + (mark.dy ?? 0)];
        const font = { "font-size": mark.size as number, "font-weight": mark.bold ? 600 : undefined };
        return (
          Number.isFinite(left + top) && (
            <text x={left} y={top} dy="0.34em" fill={ink(i)} text-anchor={mark.anchor} {...font}>
              {plain(pick(mark.text ?? [], i), values)}
            </text>
          )
        );
      });
    }
    case "cells": {
      const [x0, x1, y0, y1] = [mark.x0, mark.x1, mark.y0, mark.y1] as number[];
      const place = `matrix(${x(x1) - x(x0)} 0 0 ${y(y1) - y(y0)} ${x(x0)} ${y(y0)})`;
      return <Raster mark={mark} transform={place} opacity={at(opacity, 0)} />;
    }
  }
}

function symbolsIn(part: unknown): string[] {
  if (part === null || typeof part !== "object" || ArrayBuffer.isView(part)) return [];
  return "formula" in part ? symbolsOf(part.formula as string) : Object.values(part).flatMap(symbolsIn);
}

/** A mark is drawn again only when something it depends on changes, so a drag leaves the curves alone. */
export class MarkView extends Component<Props> {
  private symbols: string[] = [];

  shouldComponentUpdate(next: Props) {
    const { mark, x, y, values } = this.props;
    const frame = (...scales: Scale[]) => scales.flatMap((scale) => [scale.domain, scale.range]).join();
    return (
      next.mark !== mark ||
      Boolean(mark.keys && next.onPick) ||
      frame(next.x, next.y) !== frame(x, y) ||
      this.symbols.some((name) => !Object.is(next.values[name], values[name]))
    );
  }

  render() {
    this.symbols = symbolsIn(this.props.mark);
    return <>{draw(this.props)}</>;
  }
}
