export { CardView as Lab } from "../CardView";
