// Part of a card as a picture. Its HTML becomes plain SVG shapes and text, which any program can open.

// Those that CSS sets, or whose attributes hold a CSS variable.
const STYLES =
  "fill stroke opacity font-family font-size font-weight text-anchor dominant-baseline image-rendering";
const MARGIN = 12;

function boxOf(thing: Element | Range, margin = 0) {
  const { x, y, width, height } = thing.getBoundingClientRect();
  return { x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

function add(parent: Element | null, tag: string, attributes: object) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  parent?.append(element);
  return element;
}

/** A window on the page's own coordinates, which clips what is in it. */
const frame = (parent: Element | null, box: object) =>
  add(parent, "svg", { ...box, viewBox: Object.values(box).join(" ") });

/** The card's CSS stays behind, so its copy carries each style itself. */
function restyle(from: Element, to: Element) {
  const style = getComputedStyle(from);
  for (const name of STYLES.split(" ")) to.setAttribute(name, style.getPropertyValue(name));
  return to;
}

function trace(element: Element, parent: Element) {
  if (!element.checkVisibility()) return;
  const box = boxOf(element);
  if (element instanceof SVGElement) {
    const copy = add(parent, "svg", { ...box, overflow: "visible" });
    copy.append(...element.cloneNode(true).childNodes);
    const copies = copy.querySelectorAll("*");
    for (const [i, each] of element.querySelectorAll("*").entries()) restyle(each, copies[i]);
    return;
  }
  const style = getComputedStyle(element);
  const group = restyle(element, style.overflow === "visible" ? add(parent, "g", {}) : frame(parent, box));
  const paint = (fill: string, part: object) =>
    fill === "rgba(0, 0, 0, 0)" || add(group, "rect", { ...box, ...part, fill });
  const write = (at: typeof box, indent = 0) =>
    add(group, "text", { x: at.x + indent, y: at.y + at.height / 2, dy: ".35em", fill: style.color });
  const stripe = Number.parseFloat(style.borderLeftWidth);
  paint(style.backgroundColor, { rx: style.borderRadius });
  if (stripe > 1) paint(style.borderLeftColor, { width: stripe });
  const field = element as HTMLInputElement & HTMLSelectElement;
  if (element.matches("select,input:not([type=range])")) {
    write(box, 6).append(field.selectedOptions?.[0]?.text ?? field.value);
  }
  for (const node of element.childNodes) {
    if (node instanceof Element) trace(node, group);
    else {
      // Only the browser knows where it broke the lines.
      const range = new Range();
      let [line, top] = [group, Number.NaN];
      for (const { 0: letter, index } of (node as Text).data.matchAll(/\s*\S/gu)) {
        const last = letter.trim();
        range.setStart(node, index + letter.length - last.length);
        range.setEnd(node, index + letter.length);
        const at = boxOf(range);
        if (at.y !== top) line = write(at);
        line.append(at.y === top ? letter : last);
        top = at.y;
      }
    }
  }
}

/** Download `part` of a card, as it is on screen less its controls. */
export async function savePicture(card: HTMLElement, part: Element, format: string) {
  card.classList.add("nb-still");
  const box = boxOf(part, MARGIN);
  const svg = frame(null, box);
  add(svg, "rect", { ...box, fill: getComputedStyle(card).backgroundColor });
  trace(part, svg);
  card.classList.remove("nb-still");
  let href = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`;
  if (format === "png") {
    const image = Object.assign(new Image(), { src: href });
    await image.decode();
    const canvas = document.createElement("canvas");
    [canvas.width, canvas.height] = [2 * box.width, 2 * box.height];
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    href = canvas.toDataURL();
  }
  Object.assign(document.createElement("a"), { href, download: `nbeval.${format}` }).click();
}
