// The package as Node sees it, where `fetch` reads no files.

import { readFile } from "node:fs/promises";
import { Compiler } from "./compiler.js";

export * from "./index.js";

/** Loads the compiler from the package's own `wgslc.wasm`, or from the file `wasm`. */
export async function load(
  wasm: string | URL = new URL("wgslc.wasm", import.meta.url),
): Promise<Compiler> {
  return new Compiler(await WebAssembly.compile(await readFile(wasm)));
}
