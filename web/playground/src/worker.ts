// Translates away from the page's thread, so that typing never waits.
import { type Diagnostic, type Format, load, type Options } from "umber-shaders";
import type { State } from "./state.js";

export interface Answer {
  ok: boolean;
  text: string;
  passes: { name: string; ir: string }[];
  diagnostics: Diagnostic[];
  milliseconds: number;
}

const loading = load({ wasm: new URL("umber.wasm", import.meta.url) });

async function answer(state: State): Promise<Answer> {
  const umber = await loading;
  const passes: Answer["passes"] = [];
  const options: Options = {
    format: state.format as Format,
    fileName: `shader.${state.language}`,
    args: state.args.split(/\s+/).filter(Boolean),
    onIr: state.view === "ir" ? (name, ir) => passes.push({ name, ir }) : undefined,
  };
  const start = performance.now();
  const result =
    state.view === "reflection"
      ? umber.reflect(state.source, options)
      : umber.translate(state.source, options);
  const milliseconds = performance.now() - start;

  const comment = state.format === "spvasm" ? ";" : "//";
  const texts =
    "reflections" in result
      ? result.reflections.map((reflection) => JSON.stringify(reflection, null, 2))
      : result.outputs.map(({ entryPoint, code }, _, all) =>
          all.length > 1 ? `${comment} Entry point: ${entryPoint}\n${String(code)}` : String(code),
        );
  return {
    ok: result.ok,
    text: texts.join("\n"),
    passes,
    diagnostics: result.diagnostics,
    milliseconds,
  };
}

// What is thrown here reaches the page as the worker's error.
onmessage = ({ data }: MessageEvent<State>) =>
  answer(data).then((reply) => postMessage(reply), reportError);
