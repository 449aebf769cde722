// What a request can say. The pages on options and on each target explain every field.

/** `"group,binding"`. */
export type BindingPoint = `${number},${number}`;
/** Such as `"6.6"`. */
export type Version = `${number}.${number}`;

type ByBinding<T> = { [source: BindingPoint]: T };

/** The options of every target side by side. A target ignores those of the others. */
export interface Options
  extends CommonOptions,
    SpirvOptions,
    Direct3dOptions,
    MslOptions,
    GlslOptions {
  /** For the target `wgsl`. */
  minify?: boolean;
}

export interface CommonOptions {
  remapped_entry_point_name?: string;
  strip_all_names?: boolean;
  disable_robustness?: boolean;
  disable_integer_range_analysis?: boolean;
  disable_workgroup_init?: boolean;
  disable_polyfill_integer_div_mod?: boolean;
  emit_vertex_point_size?: boolean;
  use_uniform_buffers?: boolean;
  bindings?: Bindings;
  immediate_binding_point?: BindingPoint;
  minimum_immediate_size?: number;
  depth_range_offsets?: { min: number; max: number };
  workarounds?: Workarounds;
}

/** Maps from WGSL's binding points to the target's. */
export interface Bindings {
  uniform?: ByBinding<BindingPoint>;
  storage?: ByBinding<BindingPoint>;
  texture?: ByBinding<BindingPoint>;
  storage_texture?: ByBinding<BindingPoint>;
  sampler?: ByBinding<BindingPoint>;
  texel_buffer?: ByBinding<BindingPoint>;
  input_attachment?: ByBinding<BindingPoint>;
  external_texture?: ByBinding<
    | { metadata: BindingPoint; plane0: BindingPoint; plane1: BindingPoint }
    | { metadata: BindingPoint; texture: BindingPoint; sampler: BindingPoint }
  >;
  ycbcr?: BindingPoint[];
}

export interface Workarounds {
  scalarize_max_min_clamp?: boolean;
  polyfill_subgroup_broadcast_f16?: boolean;
  collapse_subgroup_min_max?: boolean;
  disable_module_constant_f16?: boolean;
  polyfill_clamp_float?: boolean;
  polyfill_unpack_2x16_snorm?: boolean;
  polyfill_unpack_2x16_unorm?: boolean;
  polyfill_tanh_f16?: boolean;
  replace_workgroup_bool_with_u32?: boolean;
  fix_u32_div_mod?: boolean;
  polyfill_bool_vec_dynamic_store?: boolean;
}

export interface SizeTable<Slot> {
  ubo_binding?: Slot;
  buffer_sizes_offset?: number;
  bindpoint_to_size_index?: ByBinding<number>;
}

export interface SpirvOptions {
  spirv_version?: Version;
  debug_source_path?: string;
  statically_paired_texture_binding_points?: BindingPoint[];
  use_storage_input_output_16?: boolean;
  use_demote_to_helper_invocation?: boolean;
  use_zero_initialize_workgroup_memory?: boolean;
  use_vulkan_memory_model?: boolean;
  disable_image_robustness?: boolean;
  disable_runtime_sized_array_index_clamping?: boolean;
  dot_4x8_packed?: boolean;
  use_maximal_reconvergence?: boolean;
  use_subgroup_uniform_control_flow?: boolean;
  dva_transform_handle?: boolean;
  polyfill_pack_unpack_4x8_norm?: boolean;
  polyfill_float_negation?: boolean;
  polyfill_float_abs?: boolean;
  polyfill_length_scalar_float?: boolean;
  polyfill_distance_scalar_float?: boolean;
  polyfill_saturate_as_min_max_f16?: boolean;
  replace_workgroup_atomic_store_with_exchange?: boolean;
  replace_unsigned_compare_zero?: boolean;
}

/** For HLSL and DXIL. */
export interface Direct3dOptions {
  shader_model?: Version;
  hlsl_version?: "2018" | "2021";
  root_constant_binding_point?: BindingPoint;
  num_workgroups_binding?: BindingPoint;
  first_index_offset_binding?: BindingPoint;
  num_workgroups_start_offset?: number;
  first_index_offset?: number;
  first_instance_offset?: number;
  array_length_from_uniform?: SizeTable<BindingPoint>;
  array_offset_from_uniform?: {
    ubo_binding?: BindingPoint;
    buffer_offsets_offset?: number;
    bindpoint_to_offset_index?: ByBinding<number>;
  };
  ignored_by_robustness_transform?: BindingPoint[];
  interstage_locations?: number[];
  snorm10_10_10_2_locations?: number[];
  pixel_local?: {
    group_index?: number;
    attachments?: Record<number, { index: number; format?: "R32Sint" | "R32Uint" | "R32Float" }>;
  };
  disable_first_index_offset?: boolean;
  add_input_position_member?: boolean;
  truncate_interstage_variables?: boolean;
  polyfill_dot_4x8_packed?: boolean;
  polyfill_pack_unpack_4x8?: boolean;
  polyfill_reflect_vec2_f32?: boolean;
  d3d12_decompose_workgroup_access?: boolean;
}

export interface MslOptions {
  msl_version?: Version;
  fixed_sample_mask?: number;
  pixel_local_attachments?: Record<number, number>;
  array_length_from_constants?: SizeTable<number>;
  use_argument_buffers?: boolean;
  group_to_argument_buffer_info?: Record<number, ArgumentBuffer>;
  vertex_pulling_config?: { pulling_group?: number; vertex_state: VertexBuffer[] };
  extensions?: { disable_demote_to_helper?: boolean };
  non_constant_zero_offset?: number;
}

export interface ArgumentBuffer {
  id: number;
  dynamic_buffer_id?: number;
  binding_info_to_offset_index?: Record<number, number>;
}

export interface VertexBuffer {
  array_stride: number;
  step_mode?: "vertex" | "instance";
  /** `format` is one of WebGPU's vertex formats. */
  attributes: { format: string; offset?: number; shader_location: number }[];
}

export interface GlslOptions {
  glsl_version?: `es3${0 | 1 | 2}0` | "330" | `4${0 | 1 | 2 | 3 | 4 | 5 | 6}0`;
  first_vertex_offset?: number;
  first_instance_offset?: number;
  disable_first_index_offset?: boolean;
  bgra_swizzle_locations?: number[];
  sampler_texture_to_name?: { texture: BindingPoint; sampler?: BindingPoint; name: string }[];
  placeholder_sampler_bind_point?: BindingPoint;
  texture_builtins_from_uniform?: {
    ubo_binding: BindingPoint;
    ubo_contents: { offset: number; count: number; binding: BindingPoint }[];
  };
  use_array_length_from_uniform?: boolean;
  array_length_from_uniform?: SizeTable<BindingPoint>;
}

/** Bounds on the input. A request can lower one, and cannot raise it. */
export interface Limits {
  source_size?: number;
  name_length?: number;
  expression_depth?: number;
  block_depth?: number;
  type_depth?: number;
  type_size?: number;
  struct_members?: number;
  parameters?: number;
  case_selectors?: number;
  entry_points?: number;
  stage_values?: number;
  value_size?: number;
  uniformity_steps?: number;
  copied_instructions?: number;
  inlined_instructions?: number;
  workgroup_parts?: number;
  padding_size?: number;
  text_size?: number;
  diagnostics?: number;
}
