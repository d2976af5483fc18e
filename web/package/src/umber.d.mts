// What src/wasm/bindings.cc gives and needs. Addresses and sizes arrive as signed numbers.

export interface Host {
  /** That of the next input, or -1 if there is none. */
  nextSize(): number;
  take(memory: Uint8Array, address: number): void;
  give(memory: Uint8Array, address: number, size: number, isBinary: number): void;
  /** The last text that was given is a path. If there is such a file, it becomes an input. */
  include(): void;
  /** The last two that were given are a stage's name and the IR. */
  showIr(): void;
}

export interface Module {
  host: Host;
  _Run(folderCount: number, reflects: boolean, showsIr: boolean): number;
  _GiveVersion(): void;
  _GiveFormats(): void;
  /** Each is a name, a value's form and a line of help, with tabs between. */
  _GiveFlags(): void;
}

export default function instantiate(settings: {
  locateFile?: () => string;
  wasmBinary?: BufferSource;
}): Promise<Module>;
