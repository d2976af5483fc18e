// Builds the playground in dist/, which is a static site. With --serve [PORT], it also serves it.
import { copyFileSync, mkdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import * as esbuild from "esbuild";

/** @param {string} path */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

mkdirSync(here("dist"), { recursive: true });
copyFileSync(here("index.html"), here("dist/index.html"));
copyFileSync(here("../package/dist/umber.wasm"), here("dist/umber.wasm"));
const context = await esbuild.context({
  entryPoints: ["src/page.ts", "src/worker.ts", "src/page.css"].map(here),
  outdir: here("dist"),
  bundle: true,
  minify: true,
  format: "esm",
  loader: { ".wgsl": "text", ".hlsl": "text" },
  external: ["module", "node:*"], // Emscripten's code asks for these only under Node.
});
await context.rebuild();

if (process.argv[2] === "--serve") {
  const host = "127.0.0.1";
  const { port } = await context.serve({
    servedir: here("dist"),
    host,
    port: Number(process.argv[3] ?? 8000),
  });
  console.log(`The playground is at http://${host}:${port}/`);
} else {
  await context.dispose();
}
