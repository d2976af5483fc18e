// The two CodeMirror views. Tab leaves an editor, so that the page works by keyboard.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import { lintKeymap } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const wordSet = (words: string) => Object.fromEntries(words.split(" ").map((word) => [word, true]));

const TYPE =
  /^(([ibud]?vec|mat)[2-4]\w*|[fiu](16|32|64)|(bool|u?int|half|float|double)([1-4](x[1-4])?)?|void|array|atomic|ptr|sampler(_comparison|[123]D\w*)?|texture_\w+|(RW)?(Texture[123C]|StructuredBuffer|ByteAddressBuffer)\w*|Sampler\w*State|ConstantBuffer)$/;

// One rough grammar serves all these languages, which look much alike.
const shaderLanguage = StreamLanguage.define(
  clike({
    name: "shader",
    keywords: wordSet(
      "alias break case cbuffer const constant continue continuing default device discard do else enable " +
        "fn for groupshared if in inout kernel layout let loop out override register return static struct " +
        "switch template typename uniform var while",
    ),
    atoms: wordSet("true false"),
    types: ((word: string) => TYPE.test(word)) as unknown as Record<string, boolean>,
    hooks: {
      "@": (stream: { eatWhile(pattern: RegExp): boolean }) => stream.eatWhile(/\w/) && "meta",
      "#": (stream: { skipToEnd(): void }) => (stream.skipToEnd(), "meta"),
    },
  }),
);

function createView(parent: HTMLElement, label: string, extensions: Extension): EditorView {
  return new EditorView({
    parent,
    extensions: [
      lineNumbers(),
      shaderLanguage,
      syntaxHighlighting(classHighlighter),
      keymap.of(defaultKeymap),
      EditorView.contentAttributes.of({ "aria-label": label }),
      extensions,
    ],
  });
}

export function createSourceView(parent: HTMLElement, onChange: () => void): EditorView {
  return createView(parent, "Shader source", [
    history(),
    bracketMatching(),
    indentOnInput(),
    keymap.of([...historyKeymap, ...lintKeymap]),
    EditorView.updateListener.of((update) => {
      if (update.docChanged) onChange();
    }),
  ]);
}

export function createOutputView(parent: HTMLElement): EditorView {
  return createView(parent, "Translation", EditorState.readOnly.of(true));
}

export function setText(view: EditorView, text: string): void {
  if (view.state.doc.toString() === text) return;
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
}
