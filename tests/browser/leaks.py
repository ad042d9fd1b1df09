"""Follows the elements and listeners that widgets make, to see whether the browser lets go of them.

The page's total of listeners is no measure: JupyterLab adds over a hundred at a time, when it chooses.
"""

import time

# A widget's own code runs from a blob, and anywidget and ipywidgets run as extensions.
_FOLLOW_LISTENERS = """() => {
  const { addEventListener: add, removeEventListener: remove } = EventTarget.prototype;
  const watch = { open: true, held: [] };
  const added = new WeakMap();
  EventTarget.prototype.addEventListener = function (type, listener, options) {
    if (watch.open && /blob:|\\/lab\\/extensions\\//.test(new Error().stack)) {
      const target = this ?? window;
      const name = `${type} on ${target.tagName ?? target.constructor.name}`;
      const entry = { name, type, refs: [new WeakRef(target), new WeakRef(listener)] };
      watch.held.push(entry);
      added.set(target, [...(added.get(target) ?? []), entry]);
    }
    add.call(this, type, listener, options);
  };
  EventTarget.prototype.removeEventListener = function (type, listener, options) {
    for (const entry of added.get(this ?? window) ?? [])
      entry.removed ||= entry.type === type && entry.refs[1].deref() === listener;
    remove.call(this, type, listener, options);
  };
  return watch;
}"""


class Watch:
    """Follows each listener that widgets add from now until `stop`, and the elements given to `add`."""

    def __init__(self, page):
        self.page, self.watch = page, page.evaluate_handle(_FOLLOW_LISTENERS)

    def add(self, elements):
        elements.evaluate_all(
            "(all, { held }) => all.forEach(e => held.push({ name: e.tagName, refs: [new WeakRef(e)] }))",
            self.watch,
        )

    def stop(self):
        self.watch.evaluate("watch => { watch.open = false; }")

    def alive(self):
        return self.watch.evaluate(
            "({ held }) => held.filter(e => !e.removed && e.refs.every(r => r.deref())).map(e => e.name)"
        )

    def survivors(self, seconds=30):
        """What outlives garbage collection. A card goes only once its timers have run."""
        tools, deadline = self.page.context.new_cdp_session(self.page), time.monotonic() + seconds
        while self.alive() and time.monotonic() < deadline:
            self.page.wait_for_timeout(300)
            tools.send("HeapProfiler.collectGarbage")
        return self.alive()
