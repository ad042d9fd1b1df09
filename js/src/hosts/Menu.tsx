// What every card offers: its picture as a file, and its state as a line of Python.
import { useState } from "preact/hooks";
import { type State, type Store, useAnswer } from "../store";
import { fingerprint } from "../wire";
import { savePicture } from "./snapshot";
import "./menu.css";

/** `Code` in nbeval/export/code.py. */
interface Code {
  parts: [text: string, name: string | null][];
  state: State;
}

const WORDS: State = { null: "None", true: "True", false: "False" };
const literal = (value: unknown) =>
  typeof value === "number"
    ? `${value}`.replace("Infinity", "float('inf')")
    : (typeof value !== "string" && WORDS[`${value}`]) || JSON.stringify(value);

function Line({ store }: { store: Store }) {
  const { state } = store;
  const [copied, setCopied] = useState("");
  const { value, silence } = useAnswer<Code>(store, "code", state);
  // Without a kernel, the line that Python last sent takes the values that are on screen now.
  const code = value ?? store.known<Code>("code", {});
  if (!code?.parts.length) return null;
  const moved = new Set(
    Object.keys(state).filter((k) => fingerprint(state[k]) !== fingerprint(code.state[k])),
  );
  const line = code.parts
    .map(([text, name]) => (name && moved.delete(name) ? literal(state[name]) : text))
    .join("");
  return (
    <>
      <input readOnly aria-label="Python for this state" value={line} />
      <button
        type="button"
        onClick={({ currentTarget }) => {
          // Unlike navigator.clipboard, this works over plain http and in a host's iframe.
          (currentTarget.previousSibling as HTMLInputElement).select();
          if (document.execCommand("copy")) setCopied(line);
          currentTarget.focus();
        }}
      >
        {copied === line ? "Copied" : "Copy"}
      </button>
      {silence && moved.size > 0 && <span role="status">Some changes may be missing. {silence}</span>}
    </>
  );
}

export function Menu({ store, card }: { store: Store; card: HTMLElement }) {
  const [open, setOpen] = useState(false);
  const titles = open ? [...card.querySelectorAll(".nb-panel > .nb-panel-title > b:not(:empty)")] : [];
  const save = (format: string) => {
    const chosen = card.querySelector<HTMLSelectElement>(".nb-menu select")?.selectedIndex ?? 0;
    savePicture(card, titles[chosen - 1]?.closest(".nb-panel") ?? card, format);
  };
  return (
    <div class="nb-menu">
      <button type="button" class="nb-quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
        Save or copy
      </button>
      {open && (
        <div>
          <select aria-label="What to save">
            <option>Whole card</option>
            {titles.map((title) => (
              <option>{title.textContent}</option>
            ))}
          </select>
          {["svg", "png"].map((format) => (
            <button type="button" onClick={() => save(format)}>
              Save {format.toUpperCase()}
            </button>
          ))}
          <Line store={store} />
        </div>
      )}
    </div>
  );
}
