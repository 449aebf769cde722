// Compiles many files through the npm package. xtask/src/interfaces/mod.rs has the protocol.

import { readFileSync } from "node:fs";
import { load } from "wgslc";

const target = /** @type {import("wgslc").Target} */ (process.argv[2]);
const wgslc = await load();
for (const line of readFileSync(0, "utf8").split("\n").filter(Boolean)) {
  const [path, ...overrides] = line.split("\t");
  const constants = Object.fromEntries(overrides.map((name) => [name, 1]));
  const { outputs } = wgslc.respond({ wgsl: readFileSync(path, "utf8"), target, constants });
  process.stdout.write(`${outputs.length}\n`);
  for (const { code } of outputs) {
    process.stdout.write(`${Buffer.byteLength(code)}\n`);
    process.stdout.write(code);
  }
}
