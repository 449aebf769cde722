// Compiles a shader to HLSL and to SPIR-V, and shows what a mistake looks like.

import { load } from "wgslc";

const source = `
  override gain = 1.0;
  @group(0) @binding(0) var<storage, read_write> samples: array<f32>;
  @compute @workgroup_size(64)
  fn amplify(@builtin(global_invocation_id) id: vec3u) { samples[id.x] *= gain; }`;

const wgslc = await load();

const [hlsl] = wgslc.compile(source, { target: "hlsl", constants: { gain: 2.5 } }).outputs;
console.log(hlsl.code);

const [spirv] = wgslc.compile(source, { target: "spirv" }).outputs;
const words = new Uint32Array(spirv.code.buffer);
console.log(`${words.byteLength} bytes of SPIR-V, starting with 0${words[0].toString(16)}`);

for (const { line, column, message } of wgslc.check(source.replace("*= gain", "*= gian"))) {
  console.log(`${line}:${column}: ${message}`);
}
