export { CardView as Matrix } from "../CardView";
