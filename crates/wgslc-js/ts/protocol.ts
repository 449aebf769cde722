// Requests and replies: those of `wgslc serve`, with bytes in place of base64.

import type { Limits, Options } from "./options.js";
import type { OutputReflection, ShaderReflection, Stage } from "./reflection.js";

export type BinaryTarget = "spirv" | "dxil";
export type Target = BinaryTarget | "hlsl" | "hlsl-fxc" | "msl" | "glsl" | "wgsl" | "ir";
export type Code<T extends Target> = T extends BinaryTarget ? Uint8Array<ArrayBuffer> : string;

/** What a shader is held to. */
export interface Device {
  /** All the extensions that are allowed, language extensions included. By default, every one. */
  extensions?: string[];
  limits?: Limits;
}

/** What to compile a shader to. */
export interface Pipeline<T extends Target = Target> extends Device {
  target: T;
  /** Without it every entry point is compiled, and `wgsl` gives the whole module. */
  entry?: string;
  /** Values for overrides, by name or by `@id`. */
  constants?: Record<string, number | boolean>;
  options?: Options;
}

/** Without a `target`, the shader is only checked. */
export interface Request<T extends Target = Target> extends Partial<Pipeline<T>> {
  wgsl: string;
  /** Whether the reply is to have `reflection`. */
  reflect?: boolean;
}

export type Status =
  "ok" | "shader-error" | "pipeline-error" | "unsupported" | "bad-request" | "internal-error";

export interface Reply<T extends Target = Target> {
  status: Status;
  diagnostics: Diagnostic[];
  /** Empty unless the status is `ok`. */
  outputs: Output<T>[];
  reflection?: ShaderReflection;
}

/** The code for one entry point. The WGSL of a whole module has only `code`. */
export type Output<T extends Target = Target> = T extends "wgsl"
  ? { code: string } & Partial<CompiledEntryPoint>
  : { code: Code<T> } & CompiledEntryPoint;

export interface CompiledEntryPoint {
  /** The entry point's name in the source. */
  entry: string;
  /** Its name in the code. */
  name: string;
  stage: Stage;
  reflection: OutputReflection;
}

/** A part of the source. Every field is 0 if no part is to blame. */
export interface Place {
  /** From 1. */
  line: number;
  /** From 1, in code points. */
  column: number;
  end_line: number;
  end_column: number;
  /** The index into the source string, as in WebGPU's `GPUCompilationMessage`. */
  offset: number;
  length: number;
}

export interface Diagnostic extends Place {
  severity: "error" | "warning" | "info";
  message: string;
  /** A few words to show at its place. */
  label?: string;
  related?: (Place & { message: string })[];
  notes?: string[];
  help?: string;
}
