// Calls into src/wasm/bindings.cc, which takes and gives strings of bytes in a fixed order.
import type { Host, Module } from "./umber.mjs";

type Text = string | Uint8Array;

interface Callbacks {
  include?: (path: string) => Text | undefined;
  onIr?: (stage: string, ir: string) => void;
}

export interface Request extends Callbacks {
  source: Uint8Array;
  fileName: string;
  format: string;
  includeFolders: string[];
  words: string[];
  reflects: boolean;
}

export interface Response {
  ok: boolean;
  isHlsl: boolean;
  outputs: { entryPoint: string; code: Text }[];
  /** JSON, or an empty string if there are none. */
  diagnostics: string;
  log: string;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function bytesOf(text: Text): Uint8Array {
  return typeof text === "string" ? encoder.encode(text) : text;
}

/** Encoding allocates a buffer, which for a short word takes far longer than copying it. */
function inputOf(text: Text): Text {
  return typeof text === "string" && /^[ -~]{0,99}$/.test(text) ? text : bytesOf(text);
}

/** What crosses in one call. An input that is still a string is ASCII. */
class Exchange implements Host {
  readonly given: Text[] = [];
  /** An exception must not unwind through the compiler, which would not free what it holds. */
  readonly thrown: unknown[] = [];
  private taken = 0;

  constructor(
    private readonly inputs: Text[] = [],
    private readonly callbacks: Callbacks = {},
  ) {}

  nextSize(): number {
    return this.inputs[this.taken]?.length ?? -1;
  }

  take(memory: Uint8Array, address: number): void {
    const input = this.inputs[this.taken++] as Text;
    const start = address >>> 0;
    if (typeof input !== "string") return memory.set(input, start);
    for (let i = 0; i < input.length; ++i) memory[start + i] = input.charCodeAt(i);
  }

  give(memory: Uint8Array, address: number, size: number, isBinary: number): void {
    const start = address >>> 0;
    const end = start + (size >>> 0);
    if (isBinary) this.given.push(memory.slice(start, end));
    else this.given.push(size === 0 ? "" : decoder.decode(memory.subarray(start, end)));
  }

  include(): void {
    this.guard(() => {
      const path = this.given.pop() as string;
      const file = this.callbacks.include?.(path);
      if (file !== undefined) this.inputs.push(bytesOf(file));
    });
  }

  showIr(): void {
    const [stage, ir] = this.given.splice(-2) as [string, string];
    this.guard(() => this.callbacks.onIr?.(stage, ir));
  }

  private guard(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.thrown.push(error);
    }
  }
}

/** A callback may call again, so the outer call's exchange is put back afterwards. */
function call<T>(module: Module, exchange: Exchange, enter: () => T): T {
  const outer = module.host;
  module.host = exchange;
  const result = enter();
  module.host = outer;
  if (exchange.thrown.length !== 0) throw exchange.thrown[0];
  return result;
}

export function ask(module: Module, query: Extract<keyof Module, `_Give${string}`>): string[] {
  const exchange = new Exchange();
  call(module, exchange, module[query]);
  return exchange.given as string[];
}

export function run(module: Module, request: Request): Response {
  const { source, fileName, format, includeFolders, words, reflects, onIr } = request;
  const inputs = [source, fileName, format, ...includeFolders, ...words].map(inputOf);
  const exchange = new Exchange(inputs, request);
  const ok =
    call(module, exchange, () => module._Run(includeFolders.length, reflects, !!onIr)) !== 0;

  const { given } = exchange;
  const [hlslMark, diagnostics, log] = given.splice(-3) as [string, string, string];
  const outputs = [];
  for (let i = 0; ok && i < given.length; i += 2) {
    outputs.push({ entryPoint: given[i] as string, code: given[i + 1] as Text });
  }
  return { ok, isHlsl: hlslMark !== "", outputs, diagnostics, log };
}
