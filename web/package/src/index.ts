// Umber for Node and browsers. docs/javascript.md is the manual.
import { type Diagnostic, parseDiagnostics } from "./diagnostics.js";
import { type CommandOptions, formats } from "./generated.js";
import { ask, bytesOf, type Response, run } from "./native.js";
import type { Reflection } from "./reflection.js";
import instantiate, { type Module } from "./umber.mjs";
import { wordsOf } from "./words.js";

export type { Diagnostic, Note } from "./diagnostics.js";
export type * from "./reflection.js";
export { type CommandOptions, formats };

export type Format = (typeof formats)[number];

/** The source is HLSL if any of DXC's options is given, such as `T`, and otherwise WGSL. */
export interface Options<F extends Format = Format> extends CommandOptions {
  format: F;
  /** It is shown in diagnostics, and includes are looked for beside it. */
  fileName?: string;
  /** More places to look for includes, as `-I` gives the command. */
  includeFolders?: readonly string[];
  /** More options, as the words of a command line. */
  args?: readonly string[];
  /** Gives an included file's text, or nothing if there is no such file. */
  include?: (path: string) => string | Uint8Array | undefined | null;
  /** Is shown the IR after each pass. That text is a debugging aid, whose form may change. */
  onIr?: (stage: string, ir: string) => void;
}

export interface Outcome {
  ok: boolean;
  diagnostics: Diagnostic[];
  /** The diagnostics as the command prints them. */
  log: string;
}

export interface Translation<F extends Format = Format> extends Outcome {
  /** One for each entry point, unless the options choose one. It is empty after a failure. */
  outputs: { entryPoint: string; code: F extends "spirv" ? Uint8Array : string }[];
}

export interface Reflections extends Outcome {
  /** One for each output that `translate` would give. */
  reflections: Reflection[];
}

export interface Umber {
  readonly version: string;
  translate<F extends Format>(source: string | Uint8Array, options: Options<F>): Translation<F>;
  reflect(source: string | Uint8Array, options: Options): Reflections;
}

export interface LoadOptions {
  /** The file `umber.wasm`, or its address, if it does not lie beside this module. */
  wasm?: string | URL | BufferSource;
}

function translate(
  module: Module,
  text: string | Uint8Array,
  options: Options,
  reflects: boolean,
): Outcome & Pick<Response, "outputs"> {
  const {
    format,
    fileName = "shader",
    includeFolders = [],
    args = [],
    include,
    onIr,
    ...rest
  } = options;
  if (!formats.includes(format))
    throw new TypeError(`'format' must be one of ${formats.join(", ")}`);
  const source = bytesOf(text);
  if (!(source instanceof Uint8Array))
    throw new TypeError("the source must be a string or a Uint8Array");

  function load(path: string) {
    const file = include?.(path) ?? undefined;
    if (file === undefined || typeof file === "string" || file instanceof Uint8Array) return file;
    throw new TypeError("'include' must return a string or a Uint8Array, and cannot be async");
  }
  const { ok, isHlsl, outputs, diagnostics, log } = run(module, {
    source,
    fileName: String(fileName),
    format,
    includeFolders: includeFolders.map(String),
    words: [...wordsOf(rest), ...args.map(String)],
    reflects,
    include: load,
    onIr,
  });
  return {
    ok,
    outputs,
    diagnostics: diagnostics ? parseDiagnostics(diagnostics, fileName, source, isHlsl) : [],
    log,
  };
}

/** Compiles the WebAssembly. What it gives can be used any number of times. */
export async function load({ wasm }: LoadOptions = {}): Promise<Umber> {
  const isAddress = typeof wasm === "string" || wasm instanceof URL;
  const module = await instantiate(
    isAddress ? { locateFile: () => String(wasm) } : { wasmBinary: wasm },
  );
  return {
    version: ask(module, "_GiveVersion").join(),
    translate: (source, options) => translate(module, source, options, false) as Translation<never>,
    reflect(source, options) {
      const { outputs, ...outcome } = translate(module, source, options, true);
      return {
        ...outcome,
        reflections: outputs.map(({ code }) => JSON.parse(code as string) as Reflection),
      };
    },
  };
}
