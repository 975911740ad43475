// Usage: node build.mjs FOLDER
// Makes FOLDER/tabletop.html from the scripts, and from wasm-bindgen's output and the licences in FOLDER.

import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const MOST_BYTES = 5_000_000;

const esbuild = createRequire(new URL("../tabletop-web/", import.meta.url))("esbuild");
const folder = process.argv[2];
const own = (path) => join(import.meta.dirname, path);
const assets = own("../../crates/tabletop-pages/assets");

async function bundle(script) {
  const idiomorph = {
    name: "idiomorph",
    setup: (build) => build.onResolve({ filter: /idiomorph/ }, ({ path }) => ({ path: join(assets, "vendor", path) })),
  };
  const { outputFiles } = await esbuild.build({
    entryPoints: [own(script)],
    bundle: true,
    write: false,
    target: "es2021",
    nodePaths: [folder],
    loader: { ".wasm": "binary" },
    plugins: [idiomorph],
    minifyWhitespace: true,
  });
  return outputFiles[0].text;
}

const parts = {
  icon: `data:image/svg+xml,${encodeURIComponent(readFileSync(join(assets, "icon.svg"), "utf8"))}`,
  worker: await bundle("page/worker.js"),
  licences: readFileSync(join(folder, "licences.txt"), "utf8").replaceAll("<", "&lt;"),
  main: await bundle("page/main.js"),
};
const page = readFileSync(own("page/index.html"), "utf8").replace(/{{(\w+)}}/g, (_, name) => parts[name]);
if (Buffer.byteLength(page) > MOST_BYTES) throw new Error(`the page has ${Buffer.byteLength(page)} bytes, more than ${MOST_BYTES}`);
writeFileSync(join(folder, "tabletop.html"), page);
