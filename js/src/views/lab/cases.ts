// The twin of `Cases.symbols` in nbeval/labs/cases.py.
import type { Values } from "../../formula";

export function rankCases(positive: boolean[], values: Values): Values {
  const scores = values.scores as number[];
  const falling = [...scores].sort((a, b) => b - a);
  const cut = (values.threshold as number | undefined) ?? falling[(values.flagged as number) - 1] ?? 1.01;
  const above = (level: number, kind: boolean) =>
    scores.filter((score, i) => positive[i] === kind && score >= level).length;
  const levels = [Infinity, ...new Set(falling)];
  const [tps, fps] = [true, false].map((kind) => levels.map((level) => above(level, kind)));
  const [TP, FP] = [above(cut, true), above(cut, false)];
  return {
    cut,
    TP,
    FP,
    FN: above(0, true) - TP,
    TN: above(0, false) - FP,
    tps,
    fps,
    reached: levels.map((level) => (level >= cut ? 1 : Number.NaN)),
    wrong: scores.map((score, i) => (score >= cut === positive[i] ? Number.NaN : 1)),
    pairs: tps.reduce((sum, tp, i) => (i ? sum + ((fps[i] - fps[i - 1]) * (tp + tps[i - 1])) / 2 : 0), 0),
  };
}
