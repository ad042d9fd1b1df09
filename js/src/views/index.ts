import type { FunctionComponent } from "preact";
import { CardView } from "./CardView";
import { Comparison } from "./comparison/Comparison";
import { Explorer } from "./explorer/Explorer";
import { Lab } from "./lab/Lab";
import { Matrix } from "./matrix/Matrix";
import { Timeline } from "./timeline/Timeline";

/** The component for each `View.kind` that Python sends. */
export const VIEWS: Record<string, FunctionComponent<{ store: never }>> = {
  card: CardView,
  explorer: Explorer,
  matrix: Matrix,
  timeline: Timeline,
  comparison: Comparison,
  lab: Lab,
};
