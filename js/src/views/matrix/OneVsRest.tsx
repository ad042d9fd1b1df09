// One class's threshold explorer inside the matrix's card. Its store reaches Python through the matrix's.
import { useMemo } from "preact/hooks";
import { type Host, type Section, Store, useAnswer, useStore } from "../../store";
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
    // Each reply also brings whatever the message changed. See nbeval/results/nested.py.
    const relay = async (message: object) => {
      const reply = (await ask?.("explorer", { ...about, ...message })) as Section & { value: unknown };
      inner?.receive(reply);
      return reply.value;
    };
    const host: Host = {
      ask: (question, args) => relay({ question, arguments: args }),
      save: (changes) => relay({ changes }),
    };
    const inner: Store | undefined = value && new Store(value, ask && host);
    return inner;
  }, [value]);
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for a form
    <div class="nb-drawer nb-nested" role="group" aria-label="One class against the rest">
      <button type="button" aria-label="Close this class" onClick={() => store.set({ chosen: null })}>
        ×
      </button>
      {inner ? (
        <Nested key={chosen} store={inner} />
      ) : (
        <span role="status">{error ?? silence ?? "Loading…"}</span>
      )}
    </div>
  );
}
