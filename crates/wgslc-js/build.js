// Builds dist/wgslc.wasm, with the targets that the arguments name or else with all.

import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";

const TRIPLE = "wasm32-unknown-unknown";
const USED_BY_RUSTC = ["--enable-bulk-memory", "--enable-nontrapping-float-to-int"];
const output = process.env.CARGO_TARGET_DIR ?? "../../target";

/** @type {(program: string, ...words: string[]) => unknown} */
const run = (program, ...words) => execFileSync(program, words, { stdio: "inherit" });

const targets = process.argv.slice(2);
const features = targets.length > 0 ? ["--no-default-features", `--features=${targets}`] : [];
run("cargo", "build", "--profile=wasm", `--target=${TRIPLE}`, ...features);
const built = `${output}/${TRIPLE}/wasm/wgslc_js.wasm`;
run("wasm-opt", built, "-Oz", ...USED_BY_RUSTC, "--output=dist/wgslc.wasm");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${licence}`, licence);
