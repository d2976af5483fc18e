// The package's interface, as a program in Node uses it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "umber-shaders";

const umber = await load();

const WGSL = `
  override scale = 2.0;
  @group(0) @binding(3) var<uniform> tint: vec4f;
  @vertex fn vs() -> @builtin(position) vec4f { return vec4f(scale); }
  @fragment fn fs() -> @location(0) vec4f { return tint; }`;
const HLSL = `#include "colour.h"\nfloat4 main() : SV_Target { return COLOUR * GAIN; }`;

test("each entry point has an output, unless one is chosen", () => {
  const names = (options) =>
    umber.translate(WGSL, { format: "msl", ...options }).outputs.map((each) => each.entryPoint);
  assert.deepEqual(names({}), ["vs", "fs"]);
  assert.deepEqual(names({ entryPoint: "fs" }), ["fs"]);
});

test("SPIR-V is bytes, which outlive later translations", () => {
  const { code } = umber.translate(WGSL, { format: "spirv" }).outputs[0];
  const copy = code.slice();
  umber.translate(WGSL + " ".repeat(15 << 20), { format: "hlsl" });
  assert.deepEqual(code, copy);
  assert.equal(new Uint32Array(code.buffer)[0], 0x07230203);
});

test("options are objects, lists, switches or words", () => {
  const vertex = (options) =>
    umber.translate(WGSL, { format: "wgsl", entryPoint: "vs", ...options }).outputs[0].code;
  assert.match(vertex({ overrides: { scale: 7 } }), /scale: f32 = 7\.0/);
  assert.match(vertex({ overrides: ["scale=8"], minify: true }), /scale:f32=8\./);
  assert.match(vertex({ args: ["--overrides", "scale=9"], minify: false }), /scale: f32 = 9\.0/);
  assert.equal(umber.translate("enable f16;", { format: "none" }).ok, true);
  assert.equal(umber.translate("enable f16;", { format: "none", extensions: [] }).ok, false);
});

test("HLSL has includes, macros and DXC's options", () => {
  const asked = [];
  const result = umber.translate(HLSL, {
    format: "wgsl",
    fileName: "shaders/a.hlsl",
    T: "ps_6_0",
    D: { GAIN: 2 },
    includeFolders: ["shared"],
    fvkBShift: [[5, 0]],
    include(path) {
      asked.push(path);
      if (path === "shared/colour.h") return "cbuffer C : register(b1) { float4 COLOUR; };";
    },
  });
  assert.equal(result.log, "");
  assert.deepEqual(asked, ["shaders/colour.h", "shared/colour.h"]);
  assert.match(result.outputs[0].code, /@binding\(6\)[^]*COLOUR \* /);
});

test("reflection gives the bindings of each entry point", () => {
  const { reflections } = umber.reflect(WGSL, { format: "spirv", entryPoint: "fs" });
  const [binding] = reflections[0].entry_points[0].bindings;
  assert.deepEqual([binding.name, binding.binding], ["tint", 3]);
});

test("a diagnostic's range indexes the string", () => {
  for (const [source, options] of [
    ["/* 🎨 é */ const a = missing;", {}],
    ["\ufeff/* 🎨 é */\r\n\r\nstatic int a = missing;", { T: "ps_6_0" }],
  ]) {
    const { ok, outputs, diagnostics, log } = umber.translate(source, {
      format: "wgsl",
      ...options,
    });
    assert.deepEqual([ok, outputs], [false, []]);
    assert.equal(source.slice(diagnostics[0].start, diagnostics[0].end), "missing");
    assert.match(log, /^shader:\d:\d+: error: /);
  }
});

test("misuse throws, and a bad value is a diagnostic", () => {
  assert.throws(() => umber.translate(WGSL, { format: "dxil" }), /'format' must be/);
  assert.throws(() => umber.translate(WGSL, { format: "msl", minfy: true }), /unknown option/);
  assert.throws(() => umber.translate(null, { format: "msl" }), /the source must be/);
  assert.match(umber.translate(WGSL, { format: "msl", mslVersion: "9" }).log, /--msl-version/);
  assert.match(umber.translate(WGSL, { format: "msl", args: ["-o", "x"] }).log, /'-o'/);
});

test("what a callback throws is passed on, and the module goes on working", () => {
  const translate = (include) => umber.translate(HLSL, { format: "wgsl", T: "ps_6_0", include });
  const fail = () => {
    throw new RangeError("no network");
  };
  assert.throws(() => translate(fail), RangeError);
  assert.throws(() => translate(async () => ""), /cannot be async/);
  assert.equal(translate(() => "#define COLOUR 1\n#define GAIN 1").ok, true);
});

test("a callback may translate, and the names that it sees may be any text", () => {
  const asked = [];
  const { log } = umber.translate(HLSL, {
    format: "wgsl",
    fileName: "café/a.hlsl",
    T: "ps_6_0",
    include(path) {
      asked.push(path, umber.translate(WGSL, { format: "msl" }).outputs.length);
      return "#define COLOUR 1 // 🎨\n#define GAIN 1";
    },
  });
  assert.deepEqual([log, asked], ["", ["café/colour.h", 2]]);
});

test("a value that looks like one of DXC's options does not make the source HLSL", () => {
  const source = "\ufeffconst a = missing;";
  const { diagnostics } = umber.translate(source, { format: "none", args: ["-ep", "main"] });
  assert.equal(source.slice(diagnostics[0].start, diagnostics[0].end), "\ufeff");
});

test("the WebAssembly may be given as bytes", async () => {
  const wasm = readFileSync(new URL("../package/dist/umber.wasm", import.meta.url));
  const manifest = readFileSync(new URL("../package/package.json", import.meta.url));
  assert.equal((await load({ wasm })).version, JSON.parse(manifest).version);
});
