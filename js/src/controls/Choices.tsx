export type Option<T> = readonly [value: T, label: string];

interface Props<T> {
  label: string;
  options: readonly Option<T>[];
  value: T;
  onChange: (value: T) => void;
}

/** A few choices side by side. `tabs` is the large kind, for a card's header. */
export function Choices<T>({ label, options, value, onChange, tabs }: Props<T> & { tabs?: boolean }) {
  return (
    <fieldset class={tabs ? "nb-tabs" : "nb-choices"} aria-label={label}>
      {options.map(([option, text]) => (
        <button type="button" aria-pressed={option === value} onClick={() => onChange(option)}>
          {text}
        </button>
      ))}
    </fieldset>
  );
}

/** Many choices in a drop-down list. */
export function Menu<T>({ label, options, value, onChange }: Props<T>) {
  return (
    <select
      aria-label={label}
      value={options.findIndex(([option]) => option === value)}
      onChange={(event) => onChange(options[Number(event.currentTarget.value)][0])}
    >
      {options.map(([, text], index) => (
        <option value={index}>{text}</option>
      ))}
    </select>
  );
}
