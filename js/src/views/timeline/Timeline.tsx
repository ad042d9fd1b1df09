export { CardView as Timeline } from "../CardView";
