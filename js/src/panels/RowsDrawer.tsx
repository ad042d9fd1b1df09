// The rows behind a cell. They come from the kernel a page at a time, and are not stored in the notebook.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { count } from "../format";
import { type Store, useAnswer } from "../store";
import { fingerprint } from "../wire";
import "./drawer.css";

interface Field {
  name: string;
  kind: string;
  texts: string[];
}
/** `Page` in nbeval/views/rows.py. */
interface Page {
  total: number;
  page: number;
  pages: number;
  start: number;
  fields: Field[];
  images: string[] | null;
  hint: string;
}
interface Props {
  store: Pick<Store, "known" | "host" | "dragging">;
  question: string;
  args: object;
  title: ComponentChildren;
  onClose: () => void;
}

function Content({ fields, images }: Page) {
  const [index, actual, predicted, score] = fields;
  if (images) {
    return (
      <div class="nb-images">
        {images.map((src, at) => (
          <figure title={fields.map(({ name, texts }) => `${name}: ${texts[at]}`).join("\n")}>
            <img src={src} alt={`Row ${index.texts[at]}`} />
            <div>
              {actual.texts[at]} → {predicted.texts[at]}
            </div>
            <div class="nb-muted">
              #{index.texts[at]} {score && `· ${score.texts[at]}`}
            </div>
          </figure>
        ))}
      </div>
    );
  }
  return (
    // biome-ignore lint/a11y: a region that scrolls must be reachable by keyboard
    <div class="nb-scroll" tabIndex={0} role="group" aria-label="Table of rows">
      <table class="nb-table">
        <thead>
          <tr>
            {fields.map(({ name, kind }) => (
              <th data-kind={kind}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {index.texts.map((_, at) => (
            <tr>
              {fields.map(({ kind, texts }) => (
                <td data-kind={kind}>{texts[at]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function RowsDrawer({ store, question, args, title, onClose }: Props) {
  const key = fingerprint(args);
  const [turned, turn] = useState({ key, page: 0 });
  const page = turned.key === key ? turned.page : 0;
  const { value, last, error, silence } = useAnswer<Page>(store, question, { ...args, page });
  const shown = error ? undefined : store.host.ask ? last : value;
  const step = (by: number, name: string, sign: string) => (
    <button
      type="button"
      aria-label={`${name} page`}
      disabled={page + by < 0 || page + by >= (shown?.pages ?? 0)}
      onClick={() => turn({ key, page: page + by })}
    >
      {sign}
    </button>
  );
  const range = ({ start, total, fields }: Page) =>
    total ? `${count(start + 1)}–${count(start + fields[0].texts.length)} of ${count(total)}` : "No rows";
  const offline = "These rows aren't in this file. A running notebook shows them.";
  const status = value ? range(value) : store.host.ask ? (error ?? silence ?? "Loading…") : offline;
  return (
    // biome-ignore lint/a11y: a named section would be a landmark, and a notebook can hold many of these
    <div class="nb-drawer" role="group" aria-label="Rows" onKeyDown={(e) => e.key === "Escape" && onClose()}>
      <div class="nb-panel-title">
        <b>{title}</b>
        <span class="nb-muted" role="status">
          {status}
        </span>
        <span>
          {shown && shown.pages > 1 && [step(-1, "Previous", "‹"), step(1, "Next", "›")]}
          <button type="button" aria-label="Close rows" onClick={onClose}>
            ×
          </button>
        </span>
      </div>
      {shown && shown.total > 0 && (
        <div class={value ? undefined : "nb-stale"}>
          <Content {...shown} />
          {shown.hint && <div class="nb-footer nb-muted">{shown.hint}</div>}
        </div>
      )}
    </div>
  );
}
