// WebAssembly, with its 32-bit `size_t` and its own stack, must behave as the native build does.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { load } from "umber-shaders";

const umber = await load();
const root = fileURLToPath(new URL("../..", import.meta.url));
const native = `${root}/build/release/umber`;
const FORMATS = ["spirv", "hlsl", "hlsl-fxc", "wgsl", "msl", "glsl"];

// Returns the diagnostics, which like the output must be the native command's.
function expectNativeResult(source, format, args) {
  const ours = umber.translate(source, { format, args, fileName: "<stdin>" });
  const theirs = spawnSync(native, ["-f", format, ...args], { input: source, maxBuffer: 1 << 28 });
  assert.equal(ours.log, theirs.stderr.toString());
  assert.equal(theirs.status, ours.ok ? 0 : 1);
  assert.ok(Buffer.from(ours.outputs[0]?.code ?? "").equals(theirs.stdout), `${format} differs`);
  return ours.log;
}

test("the command matches every expectation file", () => {
  const command = `${root}/web/package/bin/umber.cjs`;
  const run = spawnSync(process.execPath, [command, "test", "test"], { cwd: root });
  assert.equal(run.status, 0, `${run.stdout}${run.stderr}`);
  assert.match(run.stdout.toString(), /\d{3} passed, 0 failed/);
});

test("the library gives the native bytes for each example, in each format", () => {
  const names = readdirSync(`${root}/examples`).filter((name) => name.endsWith(".wgsl"));
  const shaders = [
    ...names.map((name) => [name]),
    ["lighting.hlsl", "-T", "ps_6_0"],
    ["blur.hlsl", "-T", "cs_6_0"],
  ];
  assert.ok(existsSync(native) && names.length > 1);
  for (const [name, ...args] of shaders) {
    const source = readFileSync(`${root}/examples/${name}`, "utf8");
    for (const { entryPoint } of umber.translate(source, { format: "msl", args }).outputs) {
      for (const format of FORMATS) {
        assert.equal(expectNativeResult(source, format, [...args, "-ep", entryPoint]), "");
      }
    }
  }
});

test("a large whole number has the native digits", () => {
  const shader = "RWStructuredBuffer<double> o; [numthreads(1, 1, 1)] void main() { o[0] = X; }";
  const args = ["-T", "cs_6_0", "-DX=123456789012345678901.0L"];
  expectNativeResult(shader, "ir", args);
  assert.match(
    umber.translate(shader, { format: "ir", args }).outputs[0].code,
    /\b123456789012345683968/,
  );
});

const wgsl = (body, globals = "") => [
  `@group(0) @binding(0) var<storage, read_write> o: array<i32>; ${globals}
   @compute @workgroup_size(1) fn main() { var x = o[0]; ${body} o[0] = x; }`,
  [],
];
const hlsl = (body, globals = "") => [
  `RWStructuredBuffer<int> o;\n${globals}
   [numthreads(1, 1, 1)] void main() { int x = o[0]; ${body} o[0] = x; }`,
  ["-T", "cs_6_0"],
];
const nest = (open, middle, close, n) => open.repeat(n) + middle + close.repeat(n);
const lines = (n, line) => Array.from({ length: n }, (_, i) => line(i)).join("\n");
const countdown =
  "template <int N> int f() { return f<N - 1>(); } template <> int f<0>() { return 1; }";
const doubling = lines(40, (i) => `#define M${i + 1} M${i} M${i}`);

const ACCEPTED = {
  "deep expressions in WGSL": wgsl(`x = ${nest("abs(", "x", ")", 511)};`),
  "deep expressions in HLSL": hlsl(`x = ${nest("abs(", "x", ")", 250)};`),
  "deep blocks": hlsl(nest("if (o[x]) {", "++x;", "}", 60)),
  "deep templates": hlsl("x = f<500>();", countdown),
  "a long chain of operators": wgsl(`x = x${" + o[1]".repeat(20000)};`),
  "a type of nearly 4 GiB": wgsl(
    "x = big[x];",
    "@group(0) @binding(1) var<storage> big: array<i32, 0x3ffffff>;",
  ),
};
const REFUSED = {
  "too deep an expression": wgsl(`x = ${nest("(", "x", ")", 100000)};`),
  "too deep a statement": hlsl(nest("{", "", "}", 100000)),
  "endless templates": hlsl("x = f<-1>();", countdown),
  "too long a source": wgsl(" ".repeat(17 << 20)),
  "too many tokens": hlsl(";".repeat(2100000)),
  "macros that double": hlsl("M40", `#define M0\n${doubling}`),
  "a size that wraps to 0 in WGSL": wgsl("var a: array<array<i32, 32768>, 32768>;"),
  "a size that wraps to 0 in HLSL": hlsl("int a[32768][32768]; x = a[x][x];"),
  "a count that wraps to 0": hlsl("int a[65536][65536] = {1}; x = a[x][x];"),
};

for (const [name, [source, args]] of Object.entries(ACCEPTED)) {
  test(`${name} can be translated`, () => {
    for (const format of FORMATS) assert.equal(expectNativeResult(source, format, args), "");
  });
}
for (const [name, [source, args]] of Object.entries(REFUSED)) {
  test(`${name} is refused`, () => {
    assert.match(expectNativeResult(source, "spirv", args), /error: /);
  });
}
