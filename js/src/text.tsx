// The twin of nbeval/views/text.py.
import { FORMATS } from "./format";
import { type Formula, scalar, type Values } from "./formula";

interface Span {
  type?: "span";
  text: string;
  bold?: boolean;
  color?: string;
}
export type Phrase =
  | string
  | Span
  | { type: "slot"; value: Formula; format: keyof typeof FORMATS; bold?: boolean }
  | { type: "when"; value: Formula; then: Phrase; otherwise: Phrase }
  | Phrase[];

export const paint = (name: string) => `var(--nb-${name})`;

function spans(phrase: Phrase, values: Values): Span[] {
  if (typeof phrase === "string") return [{ text: phrase }];
  if (Array.isArray(phrase)) return phrase.flatMap((part) => spans(part, values));
  if (phrase.type === "slot") {
    return [{ text: FORMATS[phrase.format](scalar(phrase.value, values)), bold: phrase.bold }];
  }
  if (phrase.type === "when") {
    return spans(scalar(phrase.value, values) > 0 ? phrase.then : phrase.otherwise, values);
  }
  return [phrase];
}

export const plain = (phrase: Phrase = "", values: Values = {}) =>
  spans(phrase, values)
    .map((span) => span.text)
    .join("");

export function Words({ phrase = "", values = {} }: { phrase?: Phrase; values?: Values }) {
  const parts = spans(phrase, values).map(({ text, bold, color }) => {
    const Tag = bold ? "b" : "span";
    return bold || color ? <Tag style={{ color: color && paint(color) }}>{text}</Tag> : text;
  });
  return <>{parts}</>;
}
