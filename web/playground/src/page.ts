// Connects the page's controls to the translator. A shader's text only ever becomes text nodes.
import { setDiagnostics } from "@codemirror/lint";
import type { Diagnostic } from "umber-shaders";
import { createOutputView, createSourceView, setText } from "./editor.js";
import { type Example, examples } from "./examples.js";
import { decodeState, encodeState, type State } from "./state.js";
import { Translator } from "./translator.js";
import type { Answer } from "./worker.js";

function element<T extends HTMLElement = HTMLSelectElement>(id: string): T {
  return document.getElementById(id) as T;
}

const controls = {
  language: element("language"),
  args: element<HTMLInputElement>("args"),
  format: element("format"),
  view: element("view"),
};
const exampleMenu = element("example");
const passMenu = element("pass");
const status = element<HTMLElement>("status");
const source = createSourceView(element("source"), translate);
const output = createOutputView(element("output"));
const translator = new Translator(
  show,
  (message) => (status.textContent = `Umber failed: ${message}`),
);

let passes: Answer["passes"] = [];
let chosenPass = "";
let notice = "";
let linkTimer: ReturnType<typeof setTimeout> | undefined;

function currentState(): State {
  return {
    source: source.state.doc.toString(),
    language: controls.language.value,
    args: controls.args.value,
    format: controls.format.value,
    view: controls.view.value,
    pass: chosenPass,
  };
}

function restore(state: Example & Partial<State>): void {
  for (const [field, control] of Object.entries(controls)) {
    control.value = state[field as keyof typeof controls] ?? control.value;
    if (control instanceof HTMLSelectElement && control.selectedIndex < 0)
      control.selectedIndex = 0;
  }
  chosenPass = state.pass ?? "";
  setText(source, state.source);
  translate();
}

async function updateLink(): Promise<void> {
  history.replaceState(null, "", `#${await encodeState(currentState())}`);
}

function translate(): void {
  translator.request(currentState());
  // Browsers limit how often an address may change.
  clearTimeout(linkTimer);
  linkTimer = setTimeout(updateLink, 300);
}

function messageOf({ message, notes }: Diagnostic): string {
  return [message, ...notes.map((note) => `note: ${note.message}`)].join("\n");
}

function showDiagnostics(diagnostics: Diagnostic[]): void {
  const marks = diagnostics.flatMap((diagnostic) => {
    const { start, end = 0, severity } = diagnostic;
    if (start === undefined) return [];
    const to = end > start ? end : (source.state.wordAt(start)?.to ?? start);
    return { from: start, to, severity, message: messageOf(diagnostic) };
  });
  source.dispatch(setDiagnostics(source.state, marks));

  const items = diagnostics.map((diagnostic) => {
    const { line, column, severity, start } = diagnostic;
    const item = document.createElement("li");
    const button = item.appendChild(document.createElement("button"));
    button.className = severity;
    button.textContent = `${line ? `${line}:${column}: ` : ""}${severity}: ${messageOf(diagnostic)}`;
    button.onclick = () => {
      const anchor = Math.min(start ?? 0, source.state.doc.length);
      source.dispatch({ selection: { anchor }, scrollIntoView: true });
      source.focus();
    };
    return item;
  });
  element("diagnostics").replaceChildren(...items);
}

function showPass(): void {
  setText(output, passes[passMenu.selectedIndex]?.ir ?? "");
}

function show(answer: Answer): void {
  const showsIr = controls.view.value === "ir";
  showDiagnostics(answer.diagnostics);
  element("pass-label").hidden = !showsIr;
  // The last good output stays, faded, while the source is half typed.
  element("output").classList.toggle("stale", !answer.ok && !showsIr);
  if (showsIr) {
    passes = answer.passes;
    passMenu.replaceChildren(...passes.map(({ name }, i) => new Option(`${i + 1}. ${name}`)));
    passMenu.value = chosenPass;
    if (passMenu.selectedIndex < 0) passMenu.selectedIndex = 0;
    showPass();
  } else if (answer.ok) {
    setText(output, answer.text);
  }
  const verb = answer.ok ? "Translated" : "Refused";
  status.textContent = `${notice}${verb} in ${answer.milliseconds.toFixed(1)} ms`;
  notice = "";
}

async function openLink(): Promise<void> {
  let state: Example = examples["Lighting (HLSL)"];
  if (location.hash.length > 1) {
    try {
      state = await decodeState(location.hash.slice(1));
    } catch {
      notice = "The link is damaged, so this is an example. ";
    }
  }
  restore(state);
}

exampleMenu.append(
  new Option("Choose…", ""),
  ...Object.keys(examples).map((name) => new Option(name)),
);
exampleMenu.onchange = () => {
  if (exampleMenu.value) restore(examples[exampleMenu.value as keyof typeof examples]);
};
for (const control of Object.values(controls)) control.oninput = translate;
passMenu.onchange = () => {
  chosenPass = passMenu.value;
  showPass();
  void updateLink();
};
element<HTMLButtonElement>("share").onclick = async () => {
  await updateLink();
  try {
    await navigator.clipboard.writeText(location.href);
    status.textContent = "The link is copied";
  } catch {
    status.textContent = "The link is in the address bar";
  }
};
onhashchange = openLink;
await openLink();
