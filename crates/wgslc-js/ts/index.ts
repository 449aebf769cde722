// The package as browsers see it.

import { Compiler } from "./compiler.js";

export { Compiler, WgslcError } from "./compiler.js";
export type * from "./options.js";
export type * from "./protocol.js";
export type * from "./reflection.js";

/** Loads the compiler from the package's own `wgslc.wasm`, or from `wasm`. */
export async function load(
  wasm: string | URL = new URL("wgslc.wasm", import.meta.url),
): Promise<Compiler> {
  const response = await fetch(wasm);
  if (!response.ok) throw new Error(`cannot load ${wasm}: HTTP status ${response.status}`);
  return new Compiler(await WebAssembly.compile(await response.arrayBuffer()));
}
