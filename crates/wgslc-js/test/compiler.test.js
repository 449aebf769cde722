import assert from "node:assert/strict";
import { test } from "node:test";
import { load, WgslcError } from "wgslc";

const SOURCE = "@id(7) override size: u32; @compute @workgroup_size(size) fn main() {}";
const constants = { 7: 48 };
const wgslc = await load();

test("text comes as a string, with its reflection", () => {
  const options = { remapped_entry_point_name: "start" };
  const [output] = wgslc.compile(SOURCE, { target: "hlsl", constants, options }).outputs;
  assert.match(output.code, /\[numthreads\(48, 1, 1\)\]\s+void start\(/);
  assert.deepEqual([output.entry, output.name], ["main", "start"]);
  assert.deepEqual(output.reflection.workgroup_size, [48, 1, 1]);
});

test("binary code comes as bytes with a buffer of their own", () => {
  const [spirv] = wgslc.compile(SOURCE, { target: "spirv", constants }).outputs;
  assert.equal(new Uint32Array(spirv.code.buffer)[0], 0x07230203);
  const [dxil] = wgslc.compile(SOURCE, { target: "dxil", constants }).outputs;
  assert.equal(new DataView(dxil.code.buffer).getUint32(24, true), dxil.code.length);
});

test("a failure throws, and says whose fault it is", () => {
  assert.throws(() => wgslc.compile(SOURCE, { target: "msl" }), { status: "pipeline-error" });
  assert.throws(() => wgslc.reflect("const a = b;"), { message: /^1:11: error: / });
  assert.throws(() => wgslc.check("", { extensions: ["f17"] }), WgslcError);
  // @ts-expect-error: the types refuse it too.
  assert.throws(() => wgslc.compile("", { target: "cuda" }), { status: "bad-request" });
  // @ts-expect-error: likewise.
  assert.equal(wgslc.respond({ wgsl: 3 }).status, "bad-request");
});

test("offsets index the source string", () => {
  const source = "// 🦀\r\n// \ud800\u2028/* 🦀é */ const 𐐷 = wrong;";
  const [{ line, offset, length }] = wgslc.check(source);
  assert.deepEqual([line, source.slice(offset, offset + length)], [3, "wrong"]);
});

test("a device limits the extensions", () => {
  assert.deepEqual(wgslc.check("enable f16;", { extensions: ["f16"] }), []);
  assert.equal(wgslc.check("enable f16;", { extensions: [] })[0].severity, "error");
});

test("reflection describes the whole shader", () => {
  assert.equal(wgslc.reflect(SOURCE).overrides[0].id, 7);
});

test("a source that makes the memory grow is compiled", () => {
  const body = "x += 1;".repeat(20_000);
  const source = `var<private> x: i32; @compute @workgroup_size(1) fn main() { ${body} }`;
  assert.ok(wgslc.compile(source, { target: "glsl" }).outputs[0].code.length > body.length);
});

test("nesting is refused by a limit, never by the stack", () => {
  for (const depth of [100, 250, 500, 1000, 2000, 100_000]) {
    const sum = `${"-(x + ".repeat(depth)}x${")".repeat(depth)}`;
    const blocks = `${"if x > 0 {".repeat(Math.min(depth, 60))} x = ${sum};`;
    const body = blocks + "}".repeat(Math.min(depth, 60));
    const wgsl = `var<private> x: i32; @compute @workgroup_size(1) fn main() { ${body} }`;
    for (const target of /** @type {const} */ (["spirv", "hlsl", "dxil", "wgsl"])) {
      assert.match(wgslc.respond({ wgsl, target }).status, /^(ok|shader-error)$/);
    }
  }
});

test("a trap fails one request only", async (context) => {
  const fresh = await load();
  const trap = () => {
    throw new WebAssembly.RuntimeError("unreachable");
  };
  const { mock } = context.mock.method(WebAssembly, "Instance");
  mock.mockImplementationOnce(
    /** @type {never} */ (
      class {
        exports = { wgslc_reserve: trap };
      }
    ),
  );
  assert.equal(fresh.respond({ wgsl: "" }).status, "internal-error");
  assert.equal(fresh.respond({ wgsl: "" }).status, "ok");
});
