// The offline host: nbeval/export/page.py puts the sections in the page, and there is no kernel.
import { type Section, Store } from "../store";
import { unpack } from "../wire";
import { mount } from "./mount";

export function openPage() {
  const sections = document.getElementById("nbeval-sections")?.textContent;
  const main = document.getElementById("nbeval-page");
  if (!sections || !main) return;
  for (const section of unpack(JSON.parse(sections)) as Section[]) {
    mount(new Store(section), main.appendChild(document.createElement("div")));
  }
}
