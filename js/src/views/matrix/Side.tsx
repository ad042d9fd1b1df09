// Beside the matrix: the four outcomes of one class, and the ranked list of confusions.
import { useMemo } from "preact/hooks";
import { count, percent } from "../../format";
import { paint } from "../../text";
import { fitName } from "./layout";
import { amountAt, type Cell, describe, type GridSpec, type MatrixState, shownAt } from "./model";

const LISTED = 50;

/** The outcomes of the class in focus, or while there is none of the class with the lowest recall. */
export function Outcomes({ grid, focus }: { grid: GridSpec; focus: number }) {
  const index = focus < 0 ? grid.orders.recall[0] : focus;
  const tp = amountAt(grid, [index, index]);
  const [fn, fp] = [grid.support[index] - tp, grid.flagged[index] - tp];
  const outcomes = [
    ["TP", "true positives", tp, "positive"],
    ["FN", "false negatives", fn, "positive-pale"],
    ["FP", "false positives", fp, "negative-pale"],
    ["TN", "true negatives", grid.total - tp - fn - fp, "grid"],
  ] as const;
  return (
    <>
      <div class="nb-panel-title">
        <b>“{fitName(grid.names[index], 130, 14)}”</b>
        <span class="nb-muted">{focus < 0 ? "lowest recall" : "against the rest"}</span>
      </div>
      <div class="nb-outcomes">
        {outcomes.map(([short, name, amount, color]) => (
          <div data-outcome={short} style={{ borderColor: paint(color) }}>
            {/* Subtracting weights can leave a speck where there is nothing. */}
            <b>{count(amount > grid.total * 1e-12 ? amount : 0)}</b> {short}
            <div class="nb-muted">{name}</div>
          </div>
        ))}
      </div>
    </>
  );
}

interface Props {
  grid: GridSpec;
  state: MatrixState;
  /** Only confusions with one of these classes are listed. */
  among: number[] | null;
  onPoint: (cell: Cell | null) => void;
  onPick: (cell: Cell) => void;
}

export function Confusions({ grid, state: { shares, selection }, among, onPoint, onPick }: Props) {
  const listed = useMemo(() => {
    const { actual, predicted } = grid;
    const wanted = among && new Set(among);
    const found: [Cell, number][] = [];
    // The cells come in order of amount, so only shares of a class need a look at all of them.
    for (
      let i = 0;
      i < actual.length && actual[i] !== predicted[i] && (shares || found.length < LISTED);
      i++
    ) {
      if (wanted && !wanted.has(actual[i]) && !wanted.has(predicted[i])) continue;
      found.push([[actual[i], predicted[i]], shownAt(grid, shares, i)]);
    }
    return found.sort((a, b) => b[1] - a[1]).slice(0, LISTED);
  }, [grid, shares, String(among)]);
  return (
    <div class="nb-confusions">
      {listed.map(([cell, value]) => (
        <button
          type="button"
          title={describe(grid, cell)}
          aria-pressed={String(cell) === String(selection)}
          style={{ backgroundSize: `${(100 * value) / listed[0][1]}% 3px` }}
          onPointerEnter={() => onPoint(cell)}
          onPointerLeave={() => onPoint(null)}
          onClick={() => onPick(cell)}
        >
          <span>
            {fitName(grid.names[cell[0]], 180, 13)} <span>→ {fitName(grid.names[cell[1]], 180, 13)}</span>
          </span>
          <b>{(shares ? percent : count)(value)}</b>
        </button>
      ))}
      {!listed.length && <span class="nb-muted">None</span>}
    </div>
  );
}
