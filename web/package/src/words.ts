// Spells options as the words of a command line.
import { type CommandOptions, flags } from "./generated.js";

function valuesOf(given: unknown): string[] {
  if (Array.isArray(given)) {
    return given.map((item) => (Array.isArray(item) ? item.join(" ") : String(item)));
  }
  if (typeof given !== "object") return [String(given)];
  return Object.entries(given as object).map(([name, value]) => `${name}=${String(value)}`);
}

export function wordsOf(options: CommandOptions): string[] {
  return Object.entries(options).flatMap(([key, given]: [string, unknown]) => {
    const flag = Object.hasOwn(flags, key) ? flags[key] : undefined;
    if (flag === undefined) throw new TypeError(`unknown option '${key}'`);
    if (given === undefined || given === null || given === false) return [];
    if (given === true) return [flag.name];
    const values = valuesOf(given);
    // An empty list of what is allowed must not mean that everything is.
    if (values.length === 0 && flag.takesNone) values.push("none");
    return values.map((value) => `${flag.name}=${value}`);
  });
}
