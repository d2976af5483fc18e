// Umber for Node and browsers. docs/javascript.md is the manual.
import { type Diagnostic, parseDiagnostics } from "./diagnostics.js";
import { type CommandOptions, formats } from "./generated.js";
import type { Reflection } from "./reflection.js";
import instantiate, { type Native, type Response } from "./umber.mjs";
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

function run(
  native: Native,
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
  const source = typeof text === "string" ? new TextEncoder().encode(text) : text;
  if (!(source instanceof Uint8Array))
    throw new TypeError("the source must be a string or a Uint8Array");

  // An exception must not unwind through the compiler, which would not free what it holds.
  const thrown: unknown[] = [];
  function guarded<T>(call: () => T): T | undefined {
    try {
      return call();
    } catch (error) {
      thrown.push(error);
    }
  }
  function load(path: string) {
    const file = include?.(path) ?? undefined;
    if (file === undefined || typeof file === "string" || file instanceof Uint8Array) return file;
    throw new TypeError("'include' must return a string or a Uint8Array, and cannot be async");
  }
  const words = [...wordsOf(rest), ...args.map(String)];
  const isHlsl = String(fileName).endsWith(".hlsl") || words.some((word) => /^-[^-]/.test(word));
  const response = native.run({
    source,
    fileName: String(fileName),
    includeFolders: includeFolders.map(String),
    format,
    words,
    reflects,
    include: (path) => guarded(() => load(path)),
    onIr: onIr && ((stage, ir) => guarded(() => onIr(stage, ir))),
  });
  if (thrown.length !== 0) throw thrown[0];
  const ok = response.status === 0;
  return {
    ok,
    outputs: ok ? response.outputs : [],
    diagnostics: parseDiagnostics(response.diagnostics, fileName, source, isHlsl),
    log: response.log,
  };
}

/** Compiles the WebAssembly. What it gives can be used any number of times. */
export async function load({ wasm }: LoadOptions = {}): Promise<Umber> {
  const isAddress = typeof wasm === "string" || wasm instanceof URL;
  const native = await instantiate(
    isAddress ? { locateFile: () => String(wasm) } : { wasmBinary: wasm },
  );
  return {
    version: native.version(),
    translate: (source, options) => run(native, source, options, false) as Translation<never>,
    reflect(source, options) {
      const { outputs, ...outcome } = run(native, source, options, true);
      return {
        ...outcome,
        reflections: outputs.map(({ code }) => JSON.parse(code as string) as Reflection),
      };
    },
  };
}
