// What src/wasm/bindings.cc gives.

export interface Request {
  source: Uint8Array;
  fileName: string;
  includeFolders: string[];
  format: string;
  words: string[];
  reflects: boolean;
  include: (path: string) => string | Uint8Array | undefined;
  onIr: ((stage: string, ir: string) => void) | undefined;
}

export interface Response {
  status: number;
  outputs: { entryPoint: string; code: string | Uint8Array }[];
  diagnostics: string; // JSON
  log: string;
}

export interface Native {
  run(request: Request): Response;
  flags(): { name: string; value: string; help: string }[];
  formats(): string[];
  version(): string;
}

export default function instantiate(settings: {
  locateFile?: () => string;
  wasmBinary?: BufferSource;
}): Promise<Native>;
