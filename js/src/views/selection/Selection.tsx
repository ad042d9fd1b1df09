export { CardView as Selection } from "../CardView";
