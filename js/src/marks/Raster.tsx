import { useLayoutEffect, useRef } from "preact/hooks";
import type { Mark } from "./types";

function picture({ values, color }: Mark, style: CSSStyleDeclaration): string {
  const canvas = document.createElement("canvas");
  const context = canvas.getContext("2d");
  if (!values?.width || !context) return "";
  [canvas.width, canvas.height] = [values.width, values.length / values.width];
  const shades = [color].flat().map((name) => {
    const hex = style.getPropertyValue(`--nb-${name}`).trim();
    return [1, 3, 5].map((start) => Number.parseInt(hex.slice(start, start + 2), 16));
  });
  const image = context.createImageData(canvas.width, canvas.height);
  const single = typeof color === "string";
  for (let i = 0; i < values.length; i++) {
    image.data.set(shades[single ? 0 : values[i]], 4 * i);
    image.data[4 * i + 3] = single ? values[i] : 255;
  }
  context.putImageData(image, 0, 0);
  return canvas.toDataURL();
}

/** A raster as one image. Its pixels can't use CSS colours, so it is painted again when the theme changes. */
export function Raster({ mark, ...place }: { mark: Mark; transform: string; opacity: number }) {
  const ref = useRef<SVGImageElement>(null);
  useLayoutEffect(() => {
    const image = ref.current;
    const card = image?.closest(".nbeval");
    if (!image || !card) return;
    const repaint = () => image.setAttribute("href", picture(mark, getComputedStyle(card)));
    repaint();
    card.addEventListener("themechange", repaint);
    return () => card.removeEventListener("themechange", repaint);
  }, [mark]);
  return <image ref={ref} width="1" height="1" preserveAspectRatio="none" class="nb-raster" {...place} />;
}
