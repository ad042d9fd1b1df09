// One class's threshold explorer inside the matrix's card. Its store reaches Python through the matrix's.
import { useMemo } from "preact/hooks";
import { type Section, Store, useAnswer, useStore } from "../../store";
import { Explorer } from "../explorer/Explorer";
import type { MatrixStore } from "./model";

function Nested({ store }: { store: Store }) {
  useStore(store);
  return <Explorer store={store as never} />;
}

export function OneVsRest({ store, chosen }: { store: MatrixStore; chosen: number }) {
  const about = { merged: store.data.merged, chosen };
  const { value, error, silence } = useAnswer<Section>(store, "explorer", about);
  const { ask } = store.host;
  const inner = useMemo(() => {
    const inner: Store | undefined =
      value &&
      new Store(
        value,
        ask && {
          ask: (question, args) => ask("explorer_question", { ...about, question, arguments: args }),
          save: (changes) =>
            ask("explorer_changes", { ...about, changes }).then((news) => inner?.receive(news as Section)),
        },
      );
    return inner;
  }, [value]);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form
    <div class="nb-drawer nb-nested" role="group" aria-label="One class against the rest">
      <button type="button" aria-label="Close this class" onClick={() => store.set({ chosen: null })}>
        ×
      </button>
      {inner ? <Nested store={inner} /> : <span role="status">{error ?? silence ?? "Loading…"}</span>}
    </div>
  );
}
