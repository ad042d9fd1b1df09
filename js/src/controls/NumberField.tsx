import type { Ref } from "preact";
import { useState } from "preact/hooks";
import { parseNumber } from "../format";

interface Props {
  label: string;
  text: string;
  onChange: (value: number) => void;
  accepts?: (value: number) => boolean;
  /** Whether each keystroke counts, and not just Enter or leaving the field. */
  live?: boolean;
  field?: Ref<HTMLInputElement>;
}

/** A number to type. What is being typed is left alone, whatever the value does meanwhile. */
export function NumberField({ label, text, onChange, accepts = Number.isFinite, live, field }: Props) {
  const [draft, setDraft] = useState<string>();
  const offer = (typed: string) => {
    const fine = accepts(parseNumber(typed));
    if (fine) onChange(parseNumber(typed));
    return fine;
  };
  const shown = draft ?? text;
  return (
    <input
      ref={field}
      class="nb-number"
      style={{ width: `${Math.max(4, Math.min(22, shown.length)) + 3}ch` }}
      aria-label={label}
      aria-invalid={draft !== undefined && !accepts(parseNumber(draft))}
      value={shown}
      onInput={({ currentTarget }) => {
        setDraft(currentTarget.value);
        if (live) offer(currentTarget.value);
      }}
      onKeyDown={({ key, currentTarget }) => {
        if (key === "Escape" || (key === "Enter" && (draft === undefined || offer(currentTarget.value)))) {
          setDraft(undefined);
        }
      }}
      onBlur={() => {
        if (draft !== undefined) offer(draft);
        setDraft(undefined);
      }}
    />
  );
}
