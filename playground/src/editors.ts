// The two CodeMirror panes.

import { StreamLanguage } from "@codemirror/language";
import { clike } from "@codemirror/legacy-modes/mode/clike";
import { lintGutter, type Diagnostic as Mark, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { basicSetup, EditorView } from "codemirror";
import type { Diagnostic } from "wgslc";

const words = (text: string) => Object.fromEntries(text.split(/\s+/).map((word) => [word, true]));
const CONTROL = "break case const continue default discard else for if return struct switch while";

/** Enough of a C-like language to colour it. */
function language(name: string, keywords: string, types: RegExp): Extension {
  const parser = clike({
    name,
    keywords: words(`${CONTROL} ${keywords}`),
    atoms: words("true false null"),
  });
  return StreamLanguage.define({
    ...parser,
    token(stream, state) {
      if (stream.match(/^[@#]\w+/)) return "meta";
      const style = parser.token(stream, state);
      return style === "variable" && types.test(stream.current()) ? "type" : style;
    },
  });
}

const wgsl = language(
  "wgsl",
  "alias const_assert continuing diagnostic enable fn let loop override requires var",
  /^([iuf]32|f16|bool|array|atomic|ptr|(vec\d|mat\dx\d)[iufh]?|(texture|sampler)(_\w+)?)$/,
);
const generated = language(
  "generated",
  "cbuffer constant device groupshared in inout layout out precision static thread uniform using",
  /^(void|(bool|u?int|float|half)(\d(x\d)?)?|[iub]?vec\d|mat\d(x\d)?)$/,
);

function pane(parent: HTMLElement, label: string, doc: string, more: Extension[]): EditorView {
  const named = EditorView.contentAttributes.of({ "aria-label": label });
  return new EditorView({ parent, doc, extensions: [basicSetup, oneDark, named, more] });
}

export function sourcePane(parent: HTMLElement, text: string, onChange: () => void): EditorView {
  const listener = EditorView.updateListener.of((update) => update.docChanged && onChange());
  return pane(parent, "WGSL source", text, [wgsl, lintGutter(), listener]);
}

export function outputPane(parent: HTMLElement): EditorView {
  return pane(parent, "Output", "", [generated, EditorState.readOnly.of(true)]);
}

export function replaceText(view: EditorView, insert: string): void {
  view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
}

/** Underlines each diagnostic that has a place, and the places that explain it. */
export function mark(view: EditorView, diagnostics: Diagnostic[]): void {
  const marks = diagnostics.flatMap((diagnostic): Mark[] => {
    const { message, label, notes = [], help, related = [] } = diagnostic;
    const own = {
      ...diagnostic,
      message: [message, label, ...notes, help].filter(Boolean).join("\n"),
    };
    return [own, ...related.map((place) => ({ ...place, severity: "info" as const }))]
      .filter(({ line }) => line > 0)
      .map(({ offset, length, severity, message }) => {
        return { from: offset, to: offset + length, severity, message };
      });
  });
  view.dispatch(setDiagnostics(view.state, marks));
}
