// Sizes of things on screen.
import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** An element's width as it changes, and 0 until it is in the page. */
export function useWidth<E extends HTMLElement = HTMLDivElement>() {
  const ref = useRef<E>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    // Resizing inside the observer's own callback would make the browser report a loop.
    const observer = new ResizeObserver(() => requestAnimationFrame(() => setWidth(element.clientWidth)));
    observer.observe(element);
    setWidth(element.clientWidth);
    return () => observer.disconnect();
  }, []);
  return [ref, width] as const;
}

/** Close enough for margins, with no layout forced. Chinese letters are a full em wide. */
export function textWidth(text: string, size = 12): number {
  let ems = 0;
  for (const letter of text) {
    ems +=
      letter >= "\u2e80" || "mwMW%".includes(letter) ? 1 : " .,:;iljtfr()'|".includes(letter) ? 0.34 : 0.62;
  }
  return ems * size;
}

export function fit(text: string, width: number, size = 12): string {
  if (textWidth(text, size) <= width + 0.5) return text;
  const letters = [...text].slice(0, width);
  while (letters.length && textWidth(`${letters.join("")}…`, size) > width) letters.pop();
  return `${letters.join("").replace(/[… ]+$/, "")}…`;
}
