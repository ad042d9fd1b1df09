// The twin of nbeval/core/formulas.py, pinned to it by test/cases.json.
import { count } from "./format";
import type { Numbers } from "./wire";

type Sign = "+" | "−" | "×" | "÷" | "√";
export type Tree = number | string | [Sign, Tree, Tree?];
export interface Formula {
  formula: Tree;
}
export type Value = number | Numbers;
export type Values = Record<string, Value | string>;

const OPERATORS: Record<Sign, (a: number, b: number) => number> = {
  "+": (a, b) => a + b,
  "−": (a, b) => a - b,
  "×": (a, b) => a * b,
  "÷": (a, b) => (b === 0 ? Number.NaN : a / b),
  "√": Math.sqrt,
};
const BINDING: Record<Sign, number> = { "+": 1, "−": 1, "×": 2, "÷": 2, "√": 3 };

/** One entry of a value that may be the same number throughout. */
export const at = (value: Value, index: number) => (typeof value === "number" ? value : value[index]);

export function evaluate(tree: Tree, values: Values): Value {
  if (typeof tree === "number") return tree;
  if (typeof tree === "string") return (values[tree] ?? Number.NaN) as Value;
  const operate = OPERATORS[tree[0]];
  const a = evaluate(tree[1], values);
  const b = evaluate(tree[2] ?? 0, values);
  if (typeof a === "number" && typeof b === "number") return operate(a, b);
  const result = new Float64Array((typeof a === "number" ? (b as Numbers) : a).length);
  for (let i = 0; i < result.length; i++) result[i] = operate(at(a, i), at(b, i));
  return result;
}

export const scalar = ({ formula }: Formula, values: Values) => evaluate(formula, values) as number;

export function symbolsOf(tree: Tree | undefined): string[] {
  if (Array.isArray(tree)) return [...new Set([...symbolsOf(tree[1]), ...symbolsOf(tree[2])])];
  return typeof tree === "string" ? [tree] : [];
}

export function spell(tree: Tree, values: Values = {}, within = 0): string {
  if (typeof tree === "string") return tree in values ? count(values[tree] as number) : tree;
  if (typeof tree === "number") return count(tree);
  const [sign, left, right = 0] = tree;
  const binding = BINDING[sign];
  if (sign === "√") return `√${spell(left, values, binding)}`;
  const tighter = binding + ("−÷".includes(sign) ? 0.5 : 0);
  const text = `${spell(left, values, binding)} ${sign} ${spell(right, values, tighter)}`;
  return binding < within ? `(${text})` : text;
}
