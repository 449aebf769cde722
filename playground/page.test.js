// Uses the built page in headless Chromium: the one that CHROMIUM names, or else that on the PATH.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, afterEach, beforeEach, test } from "node:test";
import { context } from "esbuild";
import { chromium } from "playwright-core";

const server = await context({});
const { port } = await server.serve({ servedir: "dist", host: "127.0.0.1", port: 0 });
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
  args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});
const page = await browser.newPage({ viewport: { width: 1200, height: 560 } });
page.setDefaultTimeout(120_000);
/** @type {Error[]} */
const errors = [];
page.on("pageerror", (error) => errors.push(error));

/** @type {(selector: string, hasText: string | RegExp) => Promise<void>} */
const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

/** @param {string} text */
async function replaceSource(text) {
  await page.getByLabel("WGSL source").press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

beforeEach(async () => {
  await page.goto(`http://127.0.0.1:${port}/`);
  await shows("#status", /^Compiled in [\d.]+ ms/);
});
afterEach(() => assert.deepEqual(errors.splice(0), []));
after(() => Promise.all([browser.close(), server.dispose()]));

test("every output can be chosen", async () => {
  for (const [target, text] of Object.entries({
    msl: "metal_stdlib",
    "hlsl-fxc": "cbuffer",
    glsl: "#version 310 es",
    spirv: "0x07230203",
    dxil: "0x43425844",
    wgsl: "fn paint",
    reflection: '"overrides"',
  })) {
    await page.selectOption("#target", target);
    await shows("#output", text);
  }
});

test("the entry point, overrides and options reach the compiler", async () => {
  await page.fill("#constants", '{"steps": 4321}');
  await shows("#output", "4321");
  await page.selectOption("#entry", "cover");
  await shows("#output", "SV_VertexID");
  await page.fill("#options", '{"remapped_entry_point_name": "start"}');
  await shows("#output", "start(");
  await page.fill("#options", "{");
  await shows("#status.failed", "Options must be a JSON object");
});

test("a mistake is marked as it is typed, and its text stays text", async () => {
  await replaceSource("/* 🦀 */ const speed = 1; const b = sped;");
  await shows(".cm-lintRange-error", /^sped$/);
  await page.hover(".cm-lintRange-error");
  await shows(".cm-tooltip-lint", "did you mean `speed`?");
  await replaceSource("@compute @workgroup_size(3) fn other() {}");
  await shows("#output", "numthreads(3, 1, 1)");
  assert.equal(await page.locator(".cm-lintRange-error").count(), 0);
  assert.deepEqual(await page.locator("#entry option").allTextContents(), ["other"]);
  await page.fill("#options", '{"<b>bold</b>": 1}');
  await shows("#status", "<b>bold</b>");
});

test("binary code can be downloaded", async () => {
  await page.selectOption("#target", "spirv");
  await shows("#output", "0x07230203");
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.equal(file.suggestedFilename(), "shader.spv");
  assert.equal(readFileSync(await file.path()).readUInt32LE(), 0x07230203);
});
