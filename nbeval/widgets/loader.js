// anywidget loads a widget's module afresh for each widget, and a browser never frees a module.
// So this is all that it loads, and widgets with the same bundle share one copy of that.
export default {
  async render(context) {
    const source = context.model.get("_bundle");
    const loaded = (globalThis[Symbol.for("nbeval")] ??= new Map());
    if (!loaded.has(source)) {
      loaded.set(source, import(URL.createObjectURL(new Blob([source], { type: "text/javascript" }))));
    }
    return (await loaded.get(source)).default.render(context);
  },
};
