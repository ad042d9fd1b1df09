import { render } from "preact";
import { type Store, useStore } from "../store";
import { VIEWS } from "../views";
import { Menu } from "./Menu";
import { followTheme } from "./theme";

function Root({ store, card }: { store: Store; card: HTMLElement }) {
  useStore(store);
  const View = VIEWS[store.kind];
  return (
    <>
      <View store={store as never} />
      <Menu store={store} card={card} />
    </>
  );
}

/** Show a store's view in an element, and give the function that takes it away again. */
export function mount(store: Store, parent: HTMLElement) {
  const card = parent.appendChild(document.createElement("div"));
  card.className = "nbeval";
  // Otherwise JupyterLab takes arrows and letters for its own shortcuts.
  card.dataset.lmSuppressShortcuts = "true";
  card.addEventListener("keydown", (event) => {
    if (!(event.key === "Enter" && (event.shiftKey || event.ctrlKey))) event.stopPropagation();
  });
  const unfollow = followTheme(card);
  render(<Root store={store} card={card} />, card);
  return () => {
    unfollow();
    render(null, card);
    card.remove();
  };
}
