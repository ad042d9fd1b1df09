// Each host marks its dark theme in its own way. A saved page has no host, and follows the system.

function isDark(system: MediaQueryList): boolean {
  const { body, documentElement: html } = document;
  if (body.classList.contains("nbeval-page")) return system.matches;
  if (body.dataset.jpThemeLight) return body.dataset.jpThemeLight === "false";
  const marks = [body.dataset.theme, html.getAttribute("theme"), body.dataset.vscodeThemeKind];
  return marks.some((mark) => mark?.includes("dark"));
}

export function followTheme(card: HTMLElement) {
  const system = matchMedia("screen and (prefers-color-scheme: dark)");
  const update = () => {
    card.dataset.theme = isDark(system) ? "dark" : "light";
    card.dispatchEvent(new Event("themechange"));
  };
  const observer = new MutationObserver(update);
  const attributeFilter = ["data-jp-theme-light", "data-theme", "theme", "data-vscode-theme-kind"];
  for (const element of [document.body, document.documentElement])
    observer.observe(element, { attributeFilter });
  system.addEventListener("change", update);
  update();
  return () => {
    observer.disconnect();
    system.removeEventListener("change", update);
  };
}
