// The compiler, on an instance of the WebAssembly module.

import type { Device, Diagnostic, Pipeline, Reply, Request, Status, Target } from "./protocol.js";
import type { ShaderReflection } from "./reflection.js";
import { parseReply } from "./reply.js";

interface Exports {
  memory: WebAssembly.Memory;
  wgslc_reserve(size: number): number;
  wgslc_respond(): number;
  wgslc_buffer(): number;
}

const NOWHERE = { line: 0, column: 0, end_line: 0, end_column: 0, offset: 0, length: 0 };
const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Why a shader was not compiled. Its message has a line for each diagnostic. */
export class WgslcError extends Error {
  override readonly name = "WgslcError";
  readonly status: Status;
  readonly diagnostics: Diagnostic[];

  constructor({ status, diagnostics }: Reply) {
    super(diagnostics.map(describe).join("\n"));
    this.status = status;
    this.diagnostics = diagnostics;
  }
}

/** Every method is synchronous. */
export class Compiler {
  readonly #module: WebAssembly.Module;
  #exports: Exports | undefined;

  /** `load` makes one. Call this only where a bundler or a runtime hands you the module. */
  constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  /** Compiles a shader, or throws a {@link WgslcError}. */
  compile<T extends Target>(wgsl: string, pipeline: Pipeline<T>): Reply<T> {
    return demand(this.respond({ ...pipeline, wgsl }), "ok");
  }

  /** The errors and warnings of a shader. */
  check(wgsl: string, device: Device = {}): Diagnostic[] {
    return demand(this.respond({ ...device, wgsl }), "ok", "shader-error").diagnostics;
  }

  /** What a shader asks of its pipeline. Throws a {@link WgslcError} if it is not valid. */
  reflect(wgsl: string, device: Device = {}): ShaderReflection {
    const reply = demand(this.respond({ ...device, wgsl, reflect: true }), "ok");
    return reply.reflection as ShaderReflection;
  }

  /** Any of the above in one call, with a failure as the reply's `status`. */
  respond<T extends Target>(request: Request<T>): Reply<T> {
    // As in WebGPU, half of a surrogate pair reads as U+FFFD.
    const wellFormed = (_: string, value: unknown) =>
      typeof value === "string" ? value.toWellFormed() : value;
    const bytes = encoder.encode(JSON.stringify(request, wellFormed));
    let json: string;
    try {
      json = this.#exchange(bytes);
    } catch (trap) {
      // A panic stops the instance halfway through its work, so the next request gets a new one.
      this.#exports = undefined;
      const message = `a bug in wgslc: ${trap}`;
      const diagnostics: Diagnostic[] = [{ severity: "error", message, ...NOWHERE }];
      return { status: "internal-error", diagnostics, outputs: [] };
    }
    return parseReply(json, request.wgsl) as Reply<T>;
  }

  #exchange(request: Uint8Array): string {
    this.#exports ??= new WebAssembly.Instance(this.#module).exports as unknown as Exports;
    const { memory, wgslc_reserve, wgslc_respond, wgslc_buffer } = this.#exports;
    // The memory may have grown in the call, and an address past 2 GiB arrives as negative.
    const view = (address: number, size: number) =>
      new Uint8Array(memory.buffer, address >>> 0, size);
    view(wgslc_reserve(request.length), request.length).set(request);
    const size = wgslc_respond();
    return decoder.decode(view(wgslc_buffer(), size));
  }
}

function demand<R extends Reply<Target>>(reply: R, ...allowed: Status[]): R {
  if (!allowed.includes(reply.status)) throw new WgslcError(reply);
  return reply;
}

function describe({ line, column, severity, message, help }: Diagnostic): string {
  const place = line > 0 ? `${line}:${column}: ` : "";
  return `${place}${severity}: ${message}${help ? ` (${help})` : ""}`;
}
