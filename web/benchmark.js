// Usage: node web/benchmark.js CASES
// CASES is JSON: a list of [FOLDER, FILE, WORD...]. For each, this prints the best time, in seconds,
// in which the built package makes SPIR-V, with all files in memory, as tools/call_benchmark.cc does.
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { load } from "umber-shaders";

// The engine optimizes hot functions in the background, so the first rounds are slow.
const ROUNDS = 4;
const MILLISECONDS = 150;

const umber = await load();

function bestSeconds([folder, fileName, ...words]) {
  const files = new Map();
  function include(name) {
    if (!files.has(name)) {
      const path = resolve(folder, name);
      files.set(name, existsSync(path) ? readFileSync(path) : undefined);
    }
    return files.get(name);
  }
  const isFolder = (i) => words[i - 1] === "-I";
  const options = {
    format: "spirv",
    fileName,
    args: words.filter((word, i) => word !== "-I" && !isFolder(i)),
    includeFolders: words.filter((_, i) => isFolder(i)),
    include,
  };
  let best = Infinity;
  for (const end = performance.now() + MILLISECONDS; performance.now() < end;) {
    const start = performance.now();
    const { ok, log } = umber.translate(include(fileName), options);
    best = Math.min(best, performance.now() - start);
    if (!ok) throw new Error(log);
  }
  return best / 1000;
}

const cases = JSON.parse(process.argv[2]);
const rounds = Array.from({ length: ROUNDS }, () => cases.map(bestSeconds));
cases.forEach((_, i) => console.log(Math.min(...rounds.map((times) => times[i]))));
