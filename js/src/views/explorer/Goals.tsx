// The jump buttons. A jump lands on the best stored threshold at once, and on the exact one when Python answers.
import { useLayoutEffect, useState } from "preact/hooks";
import { Menu } from "../../controls/Choices";
import { NumberField } from "../../controls/NumberField";
import { evaluate } from "../../formula";
import { useAnswer } from "../../store";
import { fingerprint, type Numbers } from "../../wire";
import type { Goal, Row } from "./data";
import { plainAlong } from "./reading";
import type { Explorer } from "./useExplorer";

interface Chosen {
  threshold?: number;
  row?: Row;
  text: string;
}

/** As nbeval/core/decisions/search.py does, but over the stored thresholds. -1 if none will do. */
function bestStored({ store, values }: Explorer, goal: Goal): number {
  const counts = plainAlong(values);
  const merits = (name?: string) => {
    const measure = store.data.goal_measures.find((each) => each.name === name);
    const found = (measure?.formula ? evaluate(measure.formula.formula, counts) : values.costs) as Numbers;
    return { sign: measure?.higher_is_better ? 1 : -1, found };
  };
  const [aim, limit] = [merits(goal.best), merits(goal.limit)];
  const mistakes = evaluate(["+", "FP", "FN"], counts) as Numbers;
  let best = -1;
  for (let i = 0; i < mistakes.length; i++) {
    const allowed = goal.bound === undefined || limit.sign * (limit.found[i] - goal.bound) >= -1e-12;
    if (!allowed || Number.isNaN(aim.found[i])) continue;
    const gain = aim.sign * (aim.found[i] - aim.found[best]);
    if (best < 0 || gain > 1e-12 || (gain > -1e-12 && mistakes[i] <= mistakes[best])) best = i;
  }
  return best;
}

function Editor({
  explorer,
  goal,
  onChange,
}: {
  explorer: Explorer;
  goal: Goal;
  onChange: (goal: Goal) => void;
}) {
  const measures = explorer.store.data.goal_measures;
  const options = measures.map(({ name, title }) => [name, title] as const);
  const limit = measures.find(({ name }) => name === goal.limit);
  const bound = goal.bound ?? 0.8;
  return (
    <div class="nb-toolbar">
      <span class="nb-muted">Best</span>
      <Menu
        label="Measure to optimise"
        options={[...options, ["cost", "Cost"]]}
        value={goal.best}
        onChange={(best) => onChange({ ...goal, best })}
      />
      <span class="nb-muted">with</span>
      <Menu
        label="Measure to limit"
        options={[["", "no limit"], ...options]}
        value={goal.limit ?? ""}
        onChange={(limit) => onChange(limit ? { ...goal, limit, bound } : { best: goal.best })}
      />
      {limit && (limit.higher_is_better ? "≥" : "≤")}
      {limit && (
        <NumberField label="Limit" text={String(bound)} onChange={(bound) => onChange({ ...goal, bound })} />
      )}
    </div>
  );
}

export function Goals({ explorer }: { explorer: Explorer }) {
  const { store } = explorer;
  const { data, state } = store;
  const [aim, setAim] = useState<{ goal: Goal; at: number | null; side: number; found: boolean }>();
  const [editing, setEditing] = useState(false);
  // A goal lasts until something else moves the threshold.
  const goal = aim?.at === state.threshold && aim.side === state.side ? aim.goal : undefined;
  const priced = goal?.best === "cost" && { costs: state.costs, prevalence: state.prevalence };
  const chosen = useAnswer<Chosen>(store, "choice", goal ? { ...goal, ...priced, side: state.side } : null);

  const jump = (goal: Goal) => {
    const best = bestStored(explorer, goal);
    explorer.goAlong(best);
    setAim({ goal, at: store.state.threshold, side: state.side, found: best >= 0 });
  };
  useLayoutEffect(() => {
    if (goal && priced) jump(goal);
  }, [fingerprint(priced)]);
  useLayoutEffect(() => {
    const { threshold, row } = chosen.value ?? {};
    if (!aim || !goal || threshold === undefined || threshold === state.threshold) return;
    setAim({ ...aim, at: threshold });
    explorer.goTo(threshold, row);
  }, [chosen.value, aim]);

  const { finding } = data;
  const stated = finding?.threshold === state.threshold && finding.side === state.side ? finding.text : "";
  const local = aim?.found
    ? "This is the best stored threshold. Chosen on these rows, it flatters; Python can say by how much."
    : "No stored threshold meets this goal.";
  const text = goal ? (chosen.value?.text ?? chosen.error ?? (chosen.silence && local)) : stated;
  const button = (label: string, pressed: boolean, onClick: () => void) => (
    <button type="button" class="nb-goal" aria-pressed={pressed} onClick={onClick}>
      {label}
    </button>
  );
  return (
    <>
      <div class="nb-toolbar nb-goals">
        <span class="nb-muted">Jump to</span>
        {data.goals.map(([label, each]) =>
          button(label, fingerprint(each) === fingerprint(goal), () => jump(each)),
        )}
        {data.own && button("Model's own", state.threshold === null, () => explorer.goTo(null))}
        {button("Other…", editing, () => setEditing(!editing))}
      </div>
      {editing && <Editor explorer={explorer} goal={aim?.goal ?? data.goals[0][1]} onChange={jump} />}
      <div class="nb-finding" role="status">
        {text}
      </div>
    </>
  );
}
