// Builds nbeval/static. With --check, fails if what is there differs from a fresh build.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
const bundled = Object.keys(JSON.parse(read("package.json")).dependencies);
const notices = bundled.map((name) => `${name}\n\n${read(`node_modules/${name}/LICENSE`).trim()}\n`);
const credits = notices.map((notice) => `${notice.split("\n")[0]}: ${notice.match(/Copyright.*/)[0]}`);

const palette = Object.entries(JSON.parse(read("../nbeval/views/palette.json")));
const colors = (theme) => palette.map(([name, shades]) => `--nb-${name}:${shades[theme]}`).join(";");

const { outputFiles } = await build({
  absWorkingDir: import.meta.dirname,
  entryPoints: { nbeval: "src/index.ts" },
  outdir: "../nbeval/static",
  bundle: true,
  format: "esm",
  target: "es2022",
  minify: true,
  charset: "utf8",
  write: false,
  banner: {
    js: `/*! nbeval, BSD-3-Clause. Includes, under the MIT licence, ${credits.join("; ")} */`,
    css: `.nbeval{${colors(0)}}.nbeval[data-theme=dark]{${colors(1)}}`,
  },
});
const outputs = [
  ...outputFiles.map((file) => [file.path, file.text]),
  [
    `${import.meta.dirname}/../nbeval/static/NOTICES.txt`,
    `nbeval.js includes these libraries.\n\n${notices.join("\n")}`,
  ],
];
for (const [path, text] of outputs) {
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) {
    console.error(`${path} is out of date. Run: make bundle`);
    process.exitCode = 1;
  }
}
