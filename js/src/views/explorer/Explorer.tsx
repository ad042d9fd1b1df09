export { CardView as Explorer } from "../CardView";
