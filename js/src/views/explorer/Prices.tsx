import { NumberField } from "../../controls/NumberField";
import { percent } from "../../format";
import { flip } from "./reading";
import type { Explorer } from "./useExplorer";

const OUTCOMES = { fn: "miss", fp: "false alarm", tp: "catch", tn: "true negative" } as const;

/** The cost of each outcome and the prevalence in use. The state keeps them for the home class. */
export function Prices({ explorer: { store, prices, prevalence, flipped } }: { explorer: Explorer }) {
  const chosen = store.state.prevalence !== null;
  return (
    <div class="nb-toolbar">
      <span class="nb-muted" title="A benefit is a negative cost.">
        Cost of a
      </span>
      {(Object.keys(OUTCOMES) as (keyof typeof OUTCOMES)[]).map((cell) => (
        <span class="nb-field">
          {OUTCOMES[cell]}
          <NumberField
            live
            label={`Cost of a ${OUTCOMES[cell]}`}
            text={String(prices[cell])}
            onChange={(cost) => {
              const changed = { ...prices, [cell]: cost };
              store.set({ costs: flipped ? flip(changed) : changed });
            }}
          />
        </span>
      ))}
      <span class="nb-field">
        <span class="nb-muted">Prevalence in use</span>
        <NumberField
          live
          label="Prevalence in use"
          text={chosen ? `${Number((100 * prevalence).toPrecision(8))}%` : percent(prevalence)}
          accepts={(share) => share > 0 && share < 1}
          onChange={(share) => store.set({ prevalence: flipped ? 1 - share : share })}
        />
        {chosen && (
          <button type="button" class="nb-quiet" onClick={() => store.set({ prevalence: null })}>
            as observed
          </button>
        )}
      </span>
    </div>
  );
}
