// What Umber says about a shader.

export interface Note {
  message: string;
  file: string;
  /** These count from 1, and are absent for a message about a file as a whole. */
  line?: number;
  column?: number;
  /** In UTF-8 bytes. */
  offset?: number;
  length?: number;
  /** For a place in the source itself, the same range as indices into that string. */
  start?: number;
  end?: number;
}

export interface Diagnostic extends Note {
  severity: "error" | "warning" | "info";
  notes: Note[];
}

export function parseDiagnostics(
  json: string,
  file: string,
  whole: Uint8Array,
  isHlsl: boolean,
): Diagnostic[] {
  // HLSL's offsets count from after a byte-order mark.
  const hasMark = isHlsl && whole[0] === 0xef && whole[1] === 0xbb && whole[2] === 0xbf;
  const source = hasMark ? whole.subarray(3) : whole;
  const diagnostics = JSON.parse(json) as Diagnostic[];
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const unitsIn = (from: number, to: number) => decoder.decode(source.subarray(from, to)).length;
  // In order, so that each stretch of the source is decoded once.
  const placed = diagnostics
    .flatMap((diagnostic) => [diagnostic, ...diagnostic.notes])
    .filter((note) => note.file === file && note.offset !== undefined)
    .sort((a, b) => (a.offset ?? 0) - (b.offset ?? 0));
  let offset = 0;
  let index = hasMark ? 1 : 0;
  for (const note of placed) {
    index += unitsIn(offset, (offset = note.offset ?? 0));
    note.start = index;
    note.end = index + unitsIn(offset, offset + (note.length ?? 0));
  }
  return diagnostics;
}
