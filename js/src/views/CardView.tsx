import { type CardSpec, Frame, openTab } from "../panels/Frame";
import { Rows } from "../panels/Rows";
import type { Store } from "../store";

/** Any card that needs no interaction but its tabs. */
export function CardView({ store }: { store: Store<CardSpec> }) {
  const card = store.data;
  const tab = openTab(card, store.state.tab);
  return (
    <Frame card={card} tab={tab} onTab={(name) => store.set({ tab: name })}>
      <Rows rows={tab.rows} values={card.values} />
    </Frame>
  );
}
