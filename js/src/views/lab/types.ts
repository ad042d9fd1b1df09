// The shapes of nbeval/labs/controls.py and scene.py, which document them.
import type { Panel } from "../../marks/types";
import type { CardSpec, TabSpec } from "../../panels/Frame";
import type { State, Store } from "../../store";
import type { Phrase } from "../../text";

/** One shape for all controls. Which fields are there depends on `type`. */
export interface Control {
  type: "slider" | "steps" | "choice" | "count" | "grip" | "cases";
  label: string;
  values: unknown[];
  texts: string[];
  x: number;
  y: number;
  most: number;
  heights: number[];
  positive: boolean[];
}

export interface Scene extends TabSpec {
  controls: Record<string, Control>;
  presets: Record<string, State>;
  axes: string[];
  pictures: [caption: Phrase, rows: Panel[][]][];
}

export type LabStore = Store<CardSpec>;

export const positionOf = (control: Control, value: unknown) => Math.max(0, control.values.indexOf(value));
