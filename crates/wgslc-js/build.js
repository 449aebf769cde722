// Builds dist/wgslc.wasm, with the targets that the arguments name or else with all.

import { execFileSync } from "node:child_process";
import { copyFileSync } from "node:fs";

const TRIPLE = "wasm32-unknown-unknown";
const output = process.env.CARGO_TARGET_DIR ?? "../../target";

const targets = process.argv.slice(2);
const features = targets.length > 0 ? ["--no-default-features", `--features=${targets}`] : [];
execFileSync("cargo", ["build", "--profile=wasm", `--target=${TRIPLE}`, ...features], {
  stdio: "inherit",
});
copyFileSync(`${output}/${TRIPLE}/wasm/wgslc_js.wasm`, "dist/wgslc.wasm");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../../${licence}`, licence);
