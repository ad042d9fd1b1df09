// The parts that every card shares.
import type { ComponentChildren } from "preact";
import { Choices } from "../controls/Choices";
import type { Values } from "../formula";
import type { Panel } from "../marks/types";
import { type Phrase, Words } from "../text";

export interface TabSpec {
  name: string;
  rows: Panel[][];
  title?: string;
  sentence?: Phrase;
  footer?: Phrase;
}
export interface CardSpec {
  title: Phrase;
  subtitle?: Phrase;
  sentence?: Phrase;
  tabs: TabSpec[];
  notes?: string[];
  values?: Values;
}

export const openTab = (card: CardSpec, name?: string | null) =>
  card.tabs.find((tab) => tab.name === name) ?? card.tabs[0];

interface FrameProps {
  card: CardSpec;
  tab?: TabSpec;
  onTab?: (name: string) => void;
  values?: Values;
  /** Controls beside the title. */
  tools?: ComponentChildren;
  children?: ComponentChildren;
}

/** The title, tabs, sentence and notes of a card, above its content. */
export function Frame({ card, tab, onTab, values = card.values, tools, children }: FrameProps) {
  const tabs = card.tabs.map(
    ({ name, title }) => [name, title || name[0].toUpperCase() + name.slice(1)] as const,
  );
  return (
    <>
      <div class="nb-header">
        <div class="nb-heading">
          <span class="nb-title">
            <Words phrase={card.title} values={values} />
          </span>
          <span class="nb-muted nb-subtitle">
            <Words phrase={card.subtitle} values={values} />
          </span>
          {tools}
        </div>
        {tab && onTab && tabs.length > 1 && (
          <Choices tabs label="View" options={tabs} value={tab.name} onChange={onTab} />
        )}
      </div>
      <div class="nb-sentence">
        <Words phrase={tab?.sentence || card.sentence} values={values} />
      </div>
      {card.notes?.map((note) => (
        <div class="nb-note" role="note">
          {note}
        </div>
      ))}
      {children}
      {tab?.footer && (
        <div class="nb-footer nb-muted">
          <Words phrase={tab.footer} values={values} />
        </div>
      )}
    </>
  );
}

interface BoxProps {
  panel: Panel;
  values?: Values;
  /** Controls beside the title. */
  tools?: ComponentChildren;
  children?: ComponentChildren;
}

/** A panel's place in its row, with its title and note. */
export function Box({ panel, values, tools, children }: BoxProps) {
  const size = { flex: `${100 * (panel.span ?? 1)} 1 0`, minWidth: `min(100%, ${panel.min_width ?? 260}px)` };
  return (
    <div class="nb-panel" data-panel={panel.name} style={size}>
      {(panel.title || panel.note || tools) && (
        <div class="nb-panel-title">
          <b>
            <Words phrase={panel.title} values={values} />
          </b>
          {tools}
          <span class="nb-muted">
            <Words phrase={panel.note} values={values} />
          </span>
        </div>
      )}
      {children}
    </div>
  );
}
