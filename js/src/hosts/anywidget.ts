// The notebook host: state lives in the model's traits, and questions go by message.
import { type Section, Store } from "../store";
import { pack, unpack } from "../wire";
import { mount } from "./mount";

interface Reply {
  id: string;
  value?: unknown;
  error?: string;
}
interface Model {
  get(name: string): unknown;
  set(name: string, value: unknown): void;
  save_changes(): void;
  send(message: object): void;
  on(event: string, listener: (reply: Reply) => void): void;
  off(event: string, listener: (reply: Reply) => void): void;
}

export function render({ model, el }: { model: Model; el: HTMLElement }) {
  const names = model.get("_state_names") as string[];
  const read = (name: string) => unpack(model.get(name));
  const waiting = new Map<string, (reply: Reply) => void>();
  const section = {
    view: read("_view"),
    answers: read("_answers"),
    state: Object.fromEntries(names.map((name) => [name, read(name)])),
  } as Section;

  const store = new Store(section, {
    save(changes) {
      for (const [name, value] of Object.entries(changes)) model.set(name, pack(value));
      model.save_changes();
    },
    ask: (question, args) =>
      new Promise((resolve, reject) => {
        const id = Math.random().toString(36);
        waiting.set(id, ({ value, error }) =>
          error === undefined ? resolve(unpack(value)) : reject(new Error(error)),
        );
        try {
          model.send({ id, question, arguments: pack(args) });
        } catch {
          // Some hosts throw once the kernel has gone, and others stay silent. Silence is what views explain.
        }
      }),
  });

  const hiding = el.appendChild(document.createElement("style"));
  const hidePictures = () => {
    hiding.textContent = read("_hiding") as string;
  };
  hidePictures();

  const listeners: Record<string, (reply: Reply) => void> = {
    "change:_view": () => store.receive({ view: read("_view") as Section["view"] }),
    "change:_answers": () => store.receive({ answers: read("_answers") as Section["answers"] }),
    "change:_hiding": hidePictures,
    "msg:custom": (reply) => {
      waiting.get(reply.id)?.(reply);
      waiting.delete(reply.id);
    },
  };
  for (const name of names) {
    listeners[`change:${name}`] = () => store.receive({ state: { [name]: read(name) } });
  }
  for (const [event, listener] of Object.entries(listeners)) model.on(event, listener);
  const unmount = mount(store, el);
  return () => {
    for (const [event, listener] of Object.entries(listeners)) model.off(event, listener);
    hiding.remove();
    unmount();
  };
}
