// What a view talks to. A host (the notebook widget or the offline page) stands behind it.
import { useEffect, useLayoutEffect, useReducer, useRef } from "preact/hooks";
import { fingerprint } from "./wire";

export type State = Record<string, unknown>;
export interface Answer {
  question: string;
  arguments: object;
  value: unknown;
}
export interface Section {
  view: { kind: string; data: unknown };
  state: State;
  answers: Answer[];
}
export interface Host {
  save?(changes: State): void;
  /** Missing where there is no kernel at all. */
  ask?(question: string, args: object): Promise<unknown>;
}

const SAVE_EVERY = 100;
const ASK_AFTER = 120;
const PATIENCE = 1500;

export class Store<Data = unknown, S = State> {
  kind = "";
  data!: Data;
  state = {} as S & { tab?: string | null };
  /** While true, nothing is asked of the kernel. */
  dragging = false;
  private answers = new Map<string, unknown>();
  private listeners = new Set<() => void>();
  private unsaved: State = {};
  private latestView!: Section["view"];
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    section: Section,
    readonly host: Host = {},
  ) {
    this.receive(section);
  }

  /** Take in what Python sent. */
  receive({ view, state, answers }: Partial<Section>) {
    if (view) this.latestView = view;
    if (state) this.state = { ...this.state, ...state, ...this.unsaved };
    if (answers)
      this.answers = new Map(answers.map((a) => [fingerprint([a.question, a.arguments]), a.value]));
    this.notify();
  }

  /** Change state at once on screen. Python hears of it soon after, and always hears the last value. */
  set(changes: Partial<S & { tab: string }>) {
    this.state = { ...this.state, ...changes };
    Object.assign(this.unsaved, changes);
    if (this.dragging) this.timer ??= setTimeout(() => this.save(), SAVE_EVERY);
    else this.save();
    this.notify();
  }

  drag(dragging: boolean) {
    this.dragging = dragging;
    if (!dragging) this.save();
    this.notify();
  }

  /** An answer that Python sent unasked. */
  known<T>(question: string, args: object) {
    return this.answers.get(fingerprint([question, args])) as T | undefined;
  }

  /** Whether a question of this kind has any hope of an answer. */
  offers(question: string) {
    return Boolean(this.host.ask) || [...this.answers.keys()].some((key) => key.startsWith(`["${question}"`));
  }

  subscribe(listener: () => void) {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  private save() {
    clearTimeout(this.timer);
    const changes = this.unsaved;
    [this.timer, this.unsaved] = [undefined, {}];
    if (Object.keys(changes).length) this.host.save?.(changes);
  }

  private notify() {
    // A new view waits for a drag to end, since a note in it could move the chart under the pointer.
    if (!this.dragging) [this.kind, this.data] = [this.latestView.kind, this.latestView.data as Data];
    for (const listener of this.listeners) listener();
  }
}

export function useRedraw() {
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  return redraw as () => void;
}

/** Redraw whenever the store changes. */
export function useStore(store: Pick<Store, "subscribe">) {
  const redraw = useRedraw();
  useLayoutEffect(() => store.subscribe(redraw), [store, redraw]);
}

export interface Asked<T> {
  /** The answer to these very arguments, once there is one. */
  value?: T;
  /** The latest answer to any arguments, to show faded meanwhile. */
  last?: T;
  error?: string;
  /** Why no answer has come, if it has been a while or none ever will. */
  silence?: string;
}

/** Ask Python, unless `args` is null. Only one question is out at a time, so a busy kernel gets no backlog. */
export function useAnswer<T>(
  store: Pick<Store, "known" | "host" | "dragging">,
  question: string,
  args: object | null,
): Asked<T> {
  const redraw = useRedraw();
  const asked = useRef<{ key?: string; value?: T; last?: T; error?: string; out?: boolean; late?: boolean }>(
    {},
  );
  const now = asked.current;
  const key = args ? fingerprint([question, args]) : undefined;
  const value = args
    ? (store.known<T>(question, args) ?? (now.key === key ? now.value : undefined))
    : undefined;
  const wanted = args && value === undefined && now.key !== key && !store.dragging && !now.out;

  useEffect(() => {
    if (!wanted || !store.host.ask) return;
    const ask = async () => {
      const patience = setTimeout(() => {
        now.late = true;
        redraw();
      }, PATIENCE);
      now.out = true;
      const reply = await store.host.ask?.(question, args).then(
        (value) => ({ value, error: undefined }),
        (error: Error) => ({ value: undefined, error: error.message }),
      );
      clearTimeout(patience);
      Object.assign(now, reply, { key, out: false, late: false });
      redraw();
    };
    const timer = setTimeout(ask, now.key ? ASK_AFTER : 0);
    return () => clearTimeout(timer);
  }, [key, Boolean(wanted)]);

  if (value !== undefined) now.last = value;
  const error = now.key === key ? now.error : undefined;
  const waiting = args && value === undefined && !error;
  const late = now.late ? "The kernel is busy or gone." : undefined;
  const silence = waiting ? (store.host.ask ? late : "This needs a running notebook.") : undefined;
  return { value, last: now.last, error, silence };
}
