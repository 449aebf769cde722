// What a shader asks of its host. The page on reflection explains every field.

import type { BindingPoint, Version } from "./options.js";

export type Stage = "vertex" | "fragment" | "compute";
export type Dimension = "1d" | "2d" | "2d-array" | "cube" | "cube-array" | "3d";

/** What a whole shader asks of a WebGPU pipeline, whatever the target. */
export interface ShaderReflection {
  extensions: string[];
  overrides: Override[];
  structs: Struct[];
  resources: Resource[];
  entry_points: EntryPoint[];
}

export interface Override {
  name: string;
  type: string;
  id: number;
  has_explicit_id: boolean;
  has_initializer: boolean;
}

export interface Struct {
  name: string;
  size: number;
  align: number;
  members: { name: string; offset: number; size: number; align: number; type: TypeLayout }[];
}

export interface TypeLayout {
  name: string;
  kind: string;
  size: number;
  align: number;
  element?: TypeLayout;
  stride?: number;
  /** Absent for a runtime-sized array. */
  count?: number;
}

export type Resource = { name: string; group: number; binding: number } & (
  | {
      kind: "uniform" | "storage" | "read_only_storage";
      type: TypeLayout;
      min_size: number;
      size_without_padding: number;
    }
  | {
      kind: "texture";
      dimension: Dimension;
      sampled_type: string;
      depth: boolean;
      multisampled: boolean;
    }
  | {
      kind: "storage_texture";
      dimension: Dimension;
      sampled_type: string;
      format: string;
      access: string;
    }
  | { kind: "sampler" | "comparison_sampler" | "external_texture" }
);

export interface EntryPoint {
  name: string;
  stage: Stage;
  /** This and the next two are `null` if they depend on overrides. */
  workgroup_size: [number, number, number] | null;
  subgroup_size: number | null;
  workgroup_storage_size: number | null;
  overrides: string[];
  inputs: InterStage[];
  outputs: InterStage[];
  builtin_inputs: string[];
  builtin_outputs: string[];
  clip_distances: number;
  immediate_size: number;
  immediate_slots: number[];
  pixel_local_members: string[];
  resources: Resource[];
  /** Each is ready for `createBindGroupLayout`. */
  bind_group_layouts: { group: number; entries: BindGroupLayoutEntry[] }[];
  texture_samplers: { texture: BindingPoint; sampler: BindingPoint | null }[];
  level_count_queries: BindingPoint[];
  sample_count_queries: BindingPoint[];
  uses_fine_derivatives: boolean;
  loads_depth_texture: boolean;
  samples_depth_without_comparison: boolean;
}

export interface InterStage {
  name: string | null;
  location: number;
  blend_src?: number;
  component_type: string;
  components: number;
  interpolation: string;
  sampling: string;
}

/** WebGPU's `GPUBindGroupLayoutEntry`. */
export interface BindGroupLayoutEntry {
  binding: number;
  visibility: number;
  buffer?: { type: "uniform" | "storage" | "read-only-storage"; minBindingSize: number };
  sampler?: { type: "filtering" | "non-filtering" | "comparison" };
  texture?: {
    sampleType: "float" | "unfilterable-float" | "depth" | "sint" | "uint";
    viewDimension: Dimension;
    multisampled: boolean;
  };
  storageTexture?: {
    access: "write-only" | "read-only" | "read-write";
    format: TexelFormat;
    viewDimension: Dimension;
  };
  externalTexture?: Record<string, never>;
}

export type TexelFormat =
  | `${"r" | "rg" | "rgba"}${8 | 16}${"unorm" | "snorm" | "uint" | "sint"}`
  | `${"r" | "rg" | "rgba"}${"16float" | "32uint" | "32sint" | "32float"}`
  | "bgra8unorm"
  | "rgb10a2unorm"
  | "rgb10a2uint"
  | "rg11b10ufloat";

/** What a host must know to run one output. */
export interface OutputReflection {
  stage: Stage;
  workgroup_size: [number, number, number];
  workgroup_storage_size: number;
  subgroup_size?: number;
  bindings: Binding[];
  host_blocks: HostBlock[];
  /** This and the next two are for HLSL and DXIL. */
  shader_model?: Version;
  has_vertex_index?: boolean;
  has_instance_index?: boolean;
  /** This and the rest are for MSL. */
  msl_version?: Version;
  needs_storage_buffer_sizes?: boolean;
  has_invariant_attribute?: boolean;
  workgroup_allocations?: number[];
}

export interface Slot {
  class: string;
  group: number;
  binding: number;
}

export interface Binding {
  source: BindingPoint;
  kind: string;
  slot: Slot;
  /** For GLSL: the sampler that goes with this texture. */
  sampler?: BindingPoint;
  /** For GLSL: the name in the code. */
  name?: string;
}

/** Values that the host fills in, since the target has no other source for them. */
export interface HostBlock {
  slot: Slot;
  size: number;
  values: { kind: string; source?: BindingPoint; offset: number; size: number }[];
  /** For GLSL: the name in the code. */
  name?: string;
}
