// Writes src/generated.ts from the option tables and the formats of the built module.
import { writeFileSync } from "node:fs";

/** @type {import("./src/umber.mjs")} */
const { default: instantiate } = await import(new URL("dist/umber.mjs", import.meta.url).href);
/** @type {import("./src/native.js")} */
const { ask } = await import(new URL("dist/native.js", import.meta.url).href);
const module = await instantiate({});

/** @param {string} flag - `--entry-point` gives `entryPoint`, and `-T` gives `T`. */
function keyOf(flag) {
  return flag.replace(/^-+|-$/g, "").replace(/-(.)/g, (_, letter) => letter.toUpperCase());
}

/** @param {string} value - As the command's help shows it. */
function typeOf(value) {
  if (value === "") return "boolean";
  if (value.includes("|")) {
    const choices = value.split("|");
    const numbers = choices.filter((choice) => /^\d+$/.test(choice));
    return `Repeated<${[...choices.map((choice) => JSON.stringify(choice)), ...numbers].join(" | ")}>`;
  }
  if (value.includes(" ")) {
    const names = value.toLowerCase().split(" ");
    return `readonly (readonly [${names.map((name) => `${name}: Value`).join(", ")}])[]`;
  }
  return value.includes("=") ? "Repeated<Value> | Record<string, Value>" : "Repeated<Value>";
}

const flags = ask(module, "_GiveFlags").map((row) => {
  const [name = "", value = "", help = ""] = row.split("\t");
  return { name, value, help };
});
const fields = flags.map(
  ({ name, value, help }) =>
    `  /** ${help}. It is \`${`${name} ${value}`.trim()}\`. */\n  ${keyOf(name)}?: ${typeOf(value)};`,
);
writeFileSync(
  new URL("src/generated.ts", import.meta.url),
  `// describe.js writes this file.
export type Value = string | number | boolean;
export type Repeated<T> = T | readonly T[];

export const formats = ${JSON.stringify(ask(module, "_GiveFormats"))} as const;

/** The command's options, by their names in camel case. */
export interface CommandOptions {
${fields.join("\n")}
}

export const flags: Record<string, { name: string; takesNone: boolean }> = ${JSON.stringify(
    Object.fromEntries(
      flags.map(({ name, help }) => [keyOf(name), { name, takesNone: help.includes("'none'") }]),
    ),
  )};
`,
);
