// All that the page shows follows from a State, which a link holds after its `#`.

export interface State {
  source: string;
  language: string;
  args: string;
  format: string;
  view: string;
  pass: string;
}

const FIELDS = ["source", "language", "args", "format", "view", "pass"] as const;
// A short link can inflate to gigabytes.
const MAX_BYTES = 4 << 20;

export async function encodeState(state: State): Promise<string> {
  const packed = new Blob([JSON.stringify(state)])
    .stream()
    .pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Throws if the text is not a whole state. */
export async function decodeState(text: string): Promise<State> {
  const bytes = Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) =>
    c.charCodeAt(0),
  );
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      if ((size += chunk.length) > MAX_BYTES) throw new RangeError("the state is too large");
      output.enqueue(chunk);
    },
  });
  const json = new Blob([bytes])
    .stream()
    .pipeThrough(new DecompressionStream("deflate-raw"))
    .pipeThrough(limit);
  const state = (await new Response(json).json()) as State;
  if (!FIELDS.every((field) => typeof state[field] === "string"))
    throw new TypeError("a field is missing");
  return state;
}
