// Dawn as a judge of WGSL and of reflected layouts. It answers each line of JSON with one line.
// The first argument is the backend: `null` only validates, and `vulkan` also runs dispatches.

import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { create, globals } from "webgpu";

interface At {
  group: number;
  binding: number;
}

interface EntryPoint {
  name: string;
  stage: string;
  bind_group_layouts: { group: number; entries: GPUBindGroupLayoutEntry[] }[];
  immediate_size: number;
}

interface Texture extends At {
  format: GPUTextureFormat;
  size: [number, number, number];
  mipLevelCount: number;
  sampleCount: number;
  view: GPUTextureViewDescriptor & { baseMipLevel: number };
  /** Each level, tightly packed. */
  levels: { size: [number, number, number]; data: string }[];
  texelSize: number;
}

interface Dispatch {
  workgroups: [number, number, number];
  buffers: (At & { data: string; offset: number; size: number })[];
  textures: Texture[];
  samplers: (At & GPUSamplerDescriptor)[];
}

interface Request {
  code: string;
  entryPoints: EntryPoint[];
  dispatch?: Dispatch;
}

/** A resource that is bound, and the way to read it afterwards. */
interface Bound {
  resource: GPUBindingResource;
  read?: () => Promise<Buffer>;
}

Object.assign(globalThis, globals);
// Exported so that it stays alive: the device dies with it.
export const gpu = create([
  `backend=${process.argv[2]}`,
  "enable-dawn-features=allow_unsafe_apis,expose_wgsl_experimental_features",
]);
const device = await openDevice();

async function openDevice(): Promise<GPUDevice> {
  const adapter = await gpu.requestAdapter();
  if (!adapter) throw new Error("Dawn has no adapter");
  const requiredLimits: Record<string, number> = {};
  for (const name in adapter.limits) {
    const limit = adapter.limits[name as keyof GPUSupportedLimits];
    if (typeof limit === "number") requiredLimits[name] = limit;
  }
  const requiredFeatures = [...adapter.features] as GPUFeatureName[];
  return adapter.requestDevice({ requiredFeatures, requiredLimits });
}

/** The result of `work`, unless Dawn objects to it. */
async function validated<T>(work: () => T | Promise<T>): Promise<T> {
  device.pushErrorScope("validation");
  const result = Promise.try(work);
  await Promise.allSettled([result]);
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
  return result;
}

function createPipeline(module: GPUShaderModule, entry: EntryPoint): GPUComputePipeline {
  const bindGroupLayouts: GPUBindGroupLayout[] = [];
  for (const layout of entry.bind_group_layouts) {
    while (bindGroupLayouts.length < layout.group) {
      bindGroupLayouts.push(device.createBindGroupLayout({ entries: [] }));
    }
    bindGroupLayouts.push(device.createBindGroupLayout(layout));
  }
  const immediateSize = entry.immediate_size;
  const layout = device.createPipelineLayout({ bindGroupLayouts, immediateSize });
  return device.createComputePipeline({ layout, compute: { module, entryPoint: entry.name } });
}

/** Our layouts must serve wherever Dawn's own do, which is wherever the shader fits its limits. */
async function checkLayouts(module: GPUShaderModule, entry: EntryPoint): Promise<void> {
  const compute = { module, entryPoint: entry.name };
  try {
    await validated(() => device.createComputePipeline({ layout: "auto", compute }));
  } catch {
    return;
  }
  await validated(() => createPipeline(module, entry));
}

async function readBack(
  size: number,
  copy: (encoder: GPUCommandEncoder, to: GPUBuffer) => void,
): Promise<Buffer> {
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
  const staging = device.createBuffer({ size, usage });
  const encoder = device.createCommandEncoder();
  copy(encoder, staging);
  device.queue.submit([encoder.finish()]);
  await staging.mapAsync(GPUMapMode.READ);
  const bytes = Buffer.from(staging.getMappedRange().slice(0));
  staging.destroy();
  return bytes;
}

function bindBuffer({ data, offset, size }: Dispatch["buffers"][number]): Bound {
  const bytes = Buffer.from(data, "base64");
  const padded = Buffer.concat([bytes], Math.ceil(bytes.length / 4) * 4);
  const { STORAGE, UNIFORM, COPY_SRC, COPY_DST } = GPUBufferUsage;
  const usage = STORAGE | UNIFORM | COPY_SRC | COPY_DST;
  const buffer = device.createBuffer({ size: padded.length, usage });
  device.queue.writeBuffer(buffer, 0, padded);
  const read = async () => {
    const all = await readBack(buffer.size, (encoder, to) =>
      encoder.copyBufferToBuffer(buffer, 0, to, 0, buffer.size),
    );
    return all.subarray(0, bytes.length);
  };
  return { resource: { buffer, offset, size }, read };
}

function bindTexture(described: Texture, isStorage: boolean): Bound {
  const { format, size, mipLevelCount, sampleCount, view, levels, texelSize } = described;
  const { STORAGE_BINDING, TEXTURE_BINDING, RENDER_ATTACHMENT, COPY_SRC, COPY_DST } =
    GPUTextureUsage;
  const copies = sampleCount > 1 ? RENDER_ATTACHMENT : COPY_SRC | COPY_DST;
  const usage = (isStorage ? STORAGE_BINDING : TEXTURE_BINDING) | copies;
  const dimension = view.dimension === "1d" || view.dimension === "3d" ? view.dimension : "2d";
  const texture = device.createTexture({
    format,
    size,
    mipLevelCount,
    sampleCount,
    dimension,
    usage,
  });
  levels.forEach(({ size, data }, mipLevel) => {
    const bytes = Buffer.from(data, "base64");
    if (bytes.every((byte) => byte === 0)) return;
    const layout = { bytesPerRow: size[0] * texelSize, rowsPerImage: size[1] };
    device.queue.writeTexture({ texture, mipLevel }, bytes, layout, size);
  });
  const read = async () => {
    const mipLevel = view.baseMipLevel;
    const [width, height, depth] = levels[mipLevel].size;
    const bytesPerRow = Math.ceil((width * texelSize) / 256) * 256;
    const padded = await readBack(bytesPerRow * height * depth, (encoder, buffer) => {
      const to = { buffer, bytesPerRow, rowsPerImage: height };
      encoder.copyTextureToBuffer({ texture, mipLevel }, to, [width, height, depth]);
    });
    const row = (_: unknown, y: number) =>
      padded.subarray(y * bytesPerRow, y * bytesPerRow + width * texelSize);
    return Buffer.concat(Array.from({ length: height * depth }, row));
  };
  return { resource: texture.createView(view), read: isStorage ? read : undefined };
}

function bind(dispatch: Dispatch, group: number, entry: GPUBindGroupLayoutEntry): Bound {
  const find = <T extends At>(list: T[]): T => {
    const found = list.find((each) => each.group === group && each.binding === entry.binding);
    if (!found) throw new Error(`the job has nothing at ${group},${entry.binding}`);
    return found;
  };
  if (entry.buffer) return bindBuffer(find(dispatch.buffers));
  if (entry.sampler) return { resource: device.createSampler(find(dispatch.samplers)) };
  return bindTexture(find(dispatch.textures), entry.storageTexture !== undefined);
}

async function run(module: GPUShaderModule, entry: EntryPoint, dispatch: Dispatch) {
  // Jobs sample with the nearest filter, from formats that cannot be filtered too.
  for (const { texture, sampler } of entry.bind_group_layouts.flatMap(({ entries }) => entries)) {
    if (texture?.sampleType === "float") texture.sampleType = "unfilterable-float";
    if (sampler?.type === "filtering") sampler.type = "non-filtering";
  }
  const pipeline = createPipeline(module, entry);
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  const all: (At & Bound)[] = [];
  for (const { group, entries: layouts } of entry.bind_group_layouts) {
    const entries = layouts.map((each) => ({
      group,
      binding: each.binding,
      ...bind(dispatch, group, each),
    }));
    const layout = pipeline.getBindGroupLayout(group);
    pass.setBindGroup(group, device.createBindGroup({ layout, entries }));
    all.push(...entries);
  }
  pass.dispatchWorkgroups(...dispatch.workgroups);
  pass.end();
  device.queue.submit([encoder.finish()]);
  const results: [At, string][] = [];
  for (const { group, binding, read } of all) {
    if (read) results.push([{ group, binding }, (await read()).toString("base64")]);
  }
  return results;
}

async function answer({ code, entryPoints, dispatch }: Request): Promise<[At, string][]> {
  const module = await validated(() => device.createShaderModule({ code }));
  if (dispatch) return validated(() => run(module, entryPoints[0], dispatch));
  for (const entry of entryPoints) {
    if (entry.stage === "compute") await checkLayouts(module, entry);
  }
  return [];
}

// Dawn prints warnings to standard output, so replies go back through the input, a socket.
const peer = new Socket({ fd: 0, readable: true, writable: true });
for await (const line of createInterface({ input: peer, crlfDelay: Infinity })) {
  const reply = await answer(JSON.parse(line, (_, value) => value ?? undefined)).then(
    (results) => ({ Ok: results }),
    (error: Error) => ({ Err: error.message }),
  );
  peer.write(`${JSON.stringify(reply)}\n`);
}
process.exit();
