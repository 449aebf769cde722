// Builds dist/wgslc.wasm, with the targets that the arguments name or else with all.

import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";

const TRIPLE = "wasm32-unknown-unknown";
const USED_BY_RUSTC = ["--enable-bulk-memory", "--enable-nontrapping-float-to-int"];
/** Chosen for the size after gzip, which gains from functions that are alike and side by side. */
const SHRINK = [
  // The stack comes first in memory, so that it traps when it overflows, and no data is low.
  "--low-memory-unused",
  "--zero-filled-memory",
  "--skip-pass=inlining-optimizing",
  "--skip-pass=merge-similar-functions",
  "--skip-pass=local-cse",
  ...["--flatten", "--rereloop", "-Oz", "--gufa", "-Oz"],
  ...["--flatten", "--rereloop", "-Oz", "-Oz"],
  "--reorder-functions-by-name",
  "--strip-debug",
  "--strip-producers",
];
const output = process.env.CARGO_TARGET_DIR ?? "../../target";

/** @type {(program: string, ...words: string[]) => unknown} */
const run = (program, ...words) => execFileSync(program, words, { stdio: "inherit" });

const targets = process.argv.slice(2);
const features = targets.length > 0 ? ["--no-default-features", `--features=${targets}`] : [];
run("cargo", "build", "--profile=wasm", `--target=${TRIPLE}`, ...features);
const built = `${output}/${TRIPLE}/wasm/wgslc_js.wasm`;
run("wasm-opt", built, ...USED_BY_RUSTC, ...SHRINK, "--output=dist/wgslc.wasm");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${licence}`, licence);
