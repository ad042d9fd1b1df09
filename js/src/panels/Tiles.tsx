import { count } from "../format";
import type { Values } from "../formula";
import type { Panel } from "../marks/types";
import { type Phrase, paint, plain, Words } from "../text";

export interface Tile {
  symbol: string;
  name: Phrase;
  share: Phrase;
  color: string;
  key: number[];
}
export interface TilesSpec extends Panel {
  actual: Phrase[];
  predicted: string[];
  tiles: Tile[];
}
interface Props {
  spec: TilesSpec;
  values: Values;
  /** The symbols of the cells to light up, while the others fade. */
  lit?: string[];
  selected?: number[] | null;
  onPick?: (key: number[]) => void;
}

/** The confusion matrix of two classes. */
export function Tiles({ spec, values, lit, selected, onPick }: Props) {
  const tile = ({ symbol, name, share, color, key }: Tile) => {
    const Tag = onPick ? "button" : "div";
    const amount = count(values[symbol] as number);
    const pressing = onPick && { "aria-pressed": `${selected}` === `${key}`, onClick: () => onPick(key) };
    return (
      <Tag
        class={lit && !lit.includes(symbol) ? "nb-tile nb-unlit" : "nb-tile"}
        data-cell={symbol}
        style={{ background: paint(color), color: paint(color.endsWith("pale") ? "ink" : "paper") }}
        {...pressing}
      >
        <b style={{ fontSize: `${Math.min(26, 180 / amount.length)}px` }}>{amount}</b>
        <span>{lit ? symbol : plain(name, values)}</span>
        <span>{plain(share, values)}</span>
      </Tag>
    );
  };
  return (
    <div class="nb-tiles">
      <span />
      {spec.predicted.map((text) => (
        <span class="nb-muted" title={text}>
          {text}
        </span>
      ))}
      {spec.actual.map((name, row) => (
        <>
          <span title={plain(name)}>
            <Words phrase={name} />
          </span>
          {spec.tiles.slice(2 * row, 2 * row + 2).map(tile)}
        </>
      ))}
    </div>
  );
}
