// The parts of the matrix that pointing doesn't change. Both draw from the top left corner of the cells.
import { count, fixed, percent } from "../../format";
import { textWidth } from "../../marks/measure";
import { fitName, type Layout, LEGIBLE } from "./layout";
import { type GridSpec, type MatrixState, shownAt } from "./model";

const SHADES = 32;
const LEAST_BLOCK = 3;

export function cells(grid: GridSpec, layout: Layout, shares: MatrixState["shares"]) {
  const { line, column, span, cell, side, places } = layout;
  const [down, across] = layout.swap ? [grid.predicted, grid.actual] : [grid.actual, grid.predicted];
  // Cells too small to see are pooled, and a block shows its largest, so that no mistake vanishes.
  const block = Math.ceil(LEAST_BLOCK / cell);
  const wide = Math.ceil(span / block);
  const values = new Float64Array(wide * wide);
  let most = 0;
  for (let i = 0; i < down.length; i++) {
    const value = shownAt(grid, shares, i);
    const y = places[down[i]] - line;
    const x = places[across[i]] - column;
    most = Math.max(most, value);
    if (x < 0 || y < 0 || x >= span || y >= span) continue;
    const at = Math.floor(y / block) * wide + Math.floor(x / block);
    values[at] = Math.max(values[at], value);
  }
  const paths: string[] = Array(SHADES + 1).fill("");
  const numbers = [];
  for (const [at, value] of values.entries()) {
    if (!value) continue;
    const [x, y, shade] = [at % wide, Math.floor(at / wide), 0.15 + 0.85 * (value / most) ** 0.7];
    paths[Math.round(shade * SHADES)] += `M${x} ${y}h1v1h-1z`;
    if (cell < LEGIBLE) continue;
    const full = (shares ? percent : count)(value);
    const text = textWidth(full, 8) > cell - 2 ? full.replace("%", "") : full;
    const size = Math.min(15, Math.max(9, cell * 0.36), (cell - 1) / textWidth(text, 1));
    const place = { x: (x + 0.5) * cell, y: (y + 0.5) * cell };
    if (size >= 7.5) {
      numbers.push(
        <text {...place} font-size={size} class={shade > 0.75 ? "nb-on-dark" : undefined}>
          {text}
        </text>,
      );
    }
  }
  const seams = Array.from({ length: cell < LEGIBLE ? 0 : span + 1 }, (_, i) => i * cell);
  return [
    <g class="nb-cells" transform={`scale(${side / wide})`}>
      {paths.map((d, shade) => d && <path d={d} opacity={shade / SHADES} />)}
    </g>,
    <g class="nb-numbers">
      <path
        d={seams.map((at) => `M${at} 0V${side}M0 ${at}H${side}`).join("")}
        stroke-width={cell > 24 ? 2 : 1}
      />
      {numbers}
    </g>,
  ];
}

/** The names and margins of the lines, or with `across` of the columns. */
export function margin(grid: GridSpec, layout: Layout, across: boolean) {
  const { span, cell, side, turn, left, top, right, narrow } = layout;
  const [heading, measure, rates, totals] =
    across === layout.swap
      ? (["Actual", "Recall", grid.recall, grid.support] as const)
      : (["Predicted", "Precision", grid.precision, grid.flagged] as const);
  const legible = cell >= LEGIBLE;
  const size = Math.min(12, Math.max(cell - 2, 10));
  const upright = across && cell < Math.max(26, textWidth(count(Math.max(...totals)), size)) ? 90 : 0;
  const depths = across ? [side + 16, side + 36 + upright / 9] : [side + (narrow ? 46 : 52), side + right];
  const write = (text: string, along: number, depth: number, anchor: string, turn = 0, muted = false) => (
    <text
      transform={`translate(${across ? [along, depth] : [depth, along]})rotate(${-turn})`}
      text-anchor={anchor}
      class={muted ? "nb-muted" : undefined}
    >
      {text}
    </text>
  );
  const totalled = legible && (across || !narrow);
  const parts = [
    write(heading, side / 2, across ? 10 - top : 6 - left, "middle", across ? 0 : 90, true),
    write(measure, across ? -6 : -10, depths[0], "end", 0, true),
    totalled && write("Total", across ? -6 : -10, depths[1], "end", 0, true),
  ];
  let bars = "";
  for (let i = 0; i < span; i++) {
    const index = layout.classes[(across ? layout.column : layout.line) + i];
    const along = (i + 0.5) * cell;
    if (legible || i % Math.ceil(22 / cell) === 0) {
      const name = fitName(grid.names[index], across && !turn ? cell : layout.names, size);
      parts.push(
        across
          ? write(name, along, turn ? -7 : -10, turn ? "start" : "middle", turn)
          : write(name, along, -6, "end"),
      );
    }
    const anchor = across ? "middle" : "end";
    if (legible) parts.push(write(fixed(rates[index], 2), along, depths[0], anchor, upright));
    else bars += across ? `V${36 * rates[index] || 0}h${cell}` : `H${36 * rates[index] || 0}v${cell}`;
    if (totalled) parts.push(write(count(totals[index]), along, depths[1], anchor, upright, true));
  }
  const start = across ? [0, side + 10] : [side + 10, 0];
  return (
    <g font-size={size}>
      {parts}
      {bars && (
        <path class="nb-rates" transform={`translate(${start})`} d={`M0 0${bars}${across ? "V" : "H"}0z`} />
      )}
    </g>
  );
}
