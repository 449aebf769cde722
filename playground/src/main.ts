// Compiles the source whenever it or a setting changes, and shows what comes of it.

import { type Compiler, load, type Reply, type Request, type Target } from "wgslc";
import { mark, outputPane, replaceText, sourcePane } from "./editors.ts";
import example from "./example.wgsl";
import "./style.css";

const TYPING_PAUSE_MS = 60;
const EXTENSIONS: Record<string, string> = {
  "hlsl-fxc": "hlsl",
  msl: "metal",
  spirv: "spv",
  reflection: "json",
};

const element = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;
const target = element<HTMLSelectElement>("target");
const entry = element<HTMLSelectElement>("entry");
const download = element<HTMLAnchorElement>("download");
const status = element("status");
const source = sourcePane(element("source"), example, schedule);
const output = outputPane(element("output"));

let compiler: Compiler | undefined;
let timer: number | undefined;

function schedule(): void {
  window.clearTimeout(timer);
  timer = window.setTimeout(() => {
    try {
      if (compiler) update(compiler);
    } catch (error) {
      fail((error as Error).message);
    }
  }, TYPING_PAUSE_MS);
}

function update(compiler: Compiler): void {
  const wgsl = source.state.doc.toString();
  const isReflection = target.value === "reflection";
  const timed = (request: Request): [Reply, number] => {
    const start = performance.now();
    return [compiler.respond(request), performance.now() - start];
  };

  let [reply, milliseconds] = timed({ wgsl, reflect: true });
  mark(source, reply.diagnostics);
  entry.disabled = isReflection;
  if (reply.reflection) offerEntryPoints(reply.reflection.entry_points.map(({ name }) => name));
  if (reply.status === "ok" && !isReflection) {
    [reply, milliseconds] = timed({
      wgsl,
      target: target.value as Target,
      entry: entry.value || undefined,
      constants: readObject("constants", "Overrides"),
      options: readObject("options", "Options"),
    });
    mark(source, reply.diagnostics);
  }

  const [first, ...others] = reply.diagnostics.filter(({ severity }) => severity === "error");
  const code = isReflection ? JSON.stringify(reply.reflection, null, 2) : reply.outputs[0]?.code;
  if (first) {
    const place = first.line > 0 ? `${first.line}:${first.column}: ` : "";
    const help = first.help ? `; ${first.help}` : "";
    fail(`${place}${first.message}${help}${others.length > 0 ? ` (${others.length} more)` : ""}`);
  } else if (code === undefined) {
    fail("The shader is valid, but has no entry point.");
  } else {
    show(code, milliseconds);
  }
}

function readObject(id: string, label: string): Record<string, never> {
  try {
    return JSON.parse(element<HTMLInputElement>(id).value.trim() || "{}");
  } catch (error) {
    throw new Error(`${label} must be a JSON object: ${(error as Error).message}`);
  }
}

/** Keeps the choice if that entry point is still there. */
function offerEntryPoints(names: string[]): void {
  const chosen = entry.value;
  entry.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosen)));
}

function show(code: string | Uint8Array<ArrayBuffer>, milliseconds: number): void {
  replaceText(output, typeof code === "string" ? code : hexWords(code));
  const file = new Blob([code]);
  URL.revokeObjectURL(download.href);
  download.href = URL.createObjectURL(file);
  download.download = `shader.${EXTENSIONS[target.value] ?? target.value}`;
  report(`Compiled in ${milliseconds.toFixed(1)} ms: ${file.size} bytes`, false);
}

/** The last output stays, dimmed, so that typing does not make it flicker. */
function fail(message: string): void {
  report(message, true);
}

function report(message: string, hasFailed: boolean): void {
  status.textContent = message;
  status.classList.toggle("failed", hasFailed);
  element("output").classList.toggle("stale", hasFailed);
  download.hidden = hasFailed;
}

function hexWords(bytes: Uint8Array<ArrayBuffer>): string {
  const spell = (word: number, index: number) =>
    `0x${word.toString(16).padStart(8, "0")}${index % 6 === 5 ? "\n" : " "}`;
  return Array.from(new Uint32Array(bytes.buffer), spell).join("");
}

document.querySelector("header")?.addEventListener("input", schedule);
try {
  compiler = await load();
  schedule();
} catch (error) {
  fail(`The compiler did not load: ${(error as Error).message}`);
}
