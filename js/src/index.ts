import "./styles/card.css";
import "./styles/controls.css";
import "./styles/panels.css";
import "./styles/outcomes.css";
import { render } from "./hosts/anywidget";
import { openPage } from "./hosts/page";

openPage();

export default { render };
