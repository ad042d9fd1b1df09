export { CardView as Comparison } from "../CardView";
