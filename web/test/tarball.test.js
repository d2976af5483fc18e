// What a user gets from the packed tarball, in an empty folder.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), "umber-npm-"));
after(() => rmSync(folder, { recursive: true }));
const run = (program, ...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(folder, name), text);

write("package.json", '{"type": "module"}');
const tarball = run("npm", "pack", "--silent", here("../package")).trim();
run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${tarball}`);

test("npx translates both languages", () => {
  write("a.wgsl", "@compute @workgroup_size(7) fn main() {}");
  write("b.hlsl", '#include "b.h"\nfloat4 main() : SV_Target { return RED; }');
  write("b.h", "#define RED float4(1, 0, 0, 1)");
  assert.match(run("npx", "umber", "a.wgsl"), /LocalSize 7 1 1/);
  run("npx", "umber", "-T", "ps_6_0", "b.hlsl", "-o", "b.wgsl");
  assert.match(readFileSync(join(folder, "b.wgsl"), "utf8"), /vec4f\(1\.0, 0\.0, 0\.0, 1\.0\)/);

  const missing = spawnSync("npx", ["umber", "missing.wgsl"], { cwd: folder, encoding: "utf8" });
  assert.equal(missing.status, 1);
  assert.match(missing.stderr, /missing\.wgsl/);
});

test("a TypeScript program is checked, and translates both languages", () => {
  write(
    "main.ts",
    `import { load } from "umber-shaders";
     const umber = await load();
     const wgsl = "@compute @workgroup_size(1) fn main() {}";
     const bytes: Uint8Array = umber.translate(wgsl, { format: "spirv" }).outputs[0].code;
     const hlsl = "[numthreads(3, 1, 1)] void main() {}";
     const text: string = umber.translate(hlsl, { format: "wgsl", T: "cs_6_0" }).outputs[0].code;
     // @ts-expect-error There is no such version.
     umber.translate(wgsl, { format: "glsl", glslVersion: "100" });
     console.log(bytes[0], text);`,
  );
  run(here("../node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "main.ts");
  assert.match(run("node", "main.js"), /^3 [^]*@workgroup_size\(3/);
});

test("the WebAssembly is under 1 MB, even with gzip", () => {
  const wasm = readFileSync(join(folder, "node_modules/umber-shaders/dist/umber.wasm"));
  const { length } = gzipSync(wasm);
  assert.ok(length < 1e6, `it has ${length} bytes`);
});
