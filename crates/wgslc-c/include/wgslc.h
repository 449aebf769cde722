// wgslc: compiles WGSL to SPIR-V, HLSL, MSL, GLSL and DXIL.
//
// Text is UTF-8. A function copies what it needs of its arguments. What it returns belongs to the
// caller, who gives it to the matching `_free` function once; each of those also takes NULL. Any
// function may be called on any thread, and none unwinds.

#ifndef WGSLC_H
#define WGSLC_H

// Generated from the Rust source by `cargo xtask header`.

#include <stddef.h>
#include <stdint.h>

// How a call has ended.
typedef enum WgslcStatus {
  // There may still be warnings.
  WGSLC_STATUS_OK,
  // WGSL's shader-creation error, or a limit was passed.
  WGSLC_STATUS_SHADER_ERROR,
  // WGSL's pipeline-creation error, an unknown entry point, or options that do not fit.
  WGSLC_STATUS_PIPELINE_ERROR,
  // Valid WGSL that this target, or this version of it, cannot express.
  WGSLC_STATUS_UNSUPPORTED,
  // An argument is NULL or not UTF-8, or names no target, extension or option.
  WGSLC_STATUS_BAD_REQUEST,
  // A bug in wgslc.
  WGSLC_STATUS_INTERNAL_ERROR,
} WgslcStatus;

// A valid WGSL module. It never changes, so several threads may compile from it at once.
typedef struct WgslcShader WgslcShader;

// The code for one entry point.
typedef struct WgslcOutput {
  // The entry point's name in the source. For the WGSL of a whole module, this and the other two
  // strings are empty.
  const char *entry_point;
  // The entry point's name in the code.
  const char *name;
  // What a host must bind, as JSON.
  const char *reflection;
  // Text or binary code. It is aligned for `uint32_t`, and a NUL follows it.
  const void *code;
  // The length of `code` in bytes, without that NUL.
  size_t code_size;
} WgslcOutput;

// The answer to a call. All that it points to lives until `wgslc_result_free`.
typedef struct WgslcResult {
  // How the call has ended.
  enum WgslcStatus status;
  // Errors and warnings beside their source lines, ready to print. Empty if there are none.
  const char *messages;
  // An array of `output_count` outputs, in the order of the source.
  const struct WgslcOutput *outputs;
  // Zero unless `wgslc_compile` has succeeded.
  size_t output_count;
} WgslcResult;

// A text to check. Set the fields that you do not need to zero.
typedef struct WgslcSource {
  // The WGSL, which need not end in NUL.
  const char *text;
  // Its length in bytes.
  size_t size;
  // What messages call the file, or NULL for "shader.wgsl". Nothing is read from it.
  const char *path;
  // The names of all the extensions that the device allows, language extensions included, with
  // spaces between them. NULL allows every one.
  const char *extensions;
} WgslcSource;

// A value for an `override`.
typedef struct WgslcOverride {
  // Its name, or its `@id` in decimal.
  const char *key;
  // Converted to the override's type as WebGPU does.
  double value;
} WgslcOverride;

// What to compile a shader to. Set the fields that you do not need to zero.
typedef struct WgslcPipeline {
  // "spirv", "hlsl", "hlsl-fxc", "msl", "glsl", "dxil" or "wgsl".
  const char *target;
  // The entry point's name. NULL compiles each one, or for "wgsl" the whole module.
  const char *entry_point;
  // An array of `override_count` values.
  const struct WgslcOverride *overrides;
  // The length of `overrides`.
  size_t override_count;
  // A JSON object of options, or NULL for the safe defaults.
  const char *options;
} WgslcPipeline;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The version of the library, such as "0.1.0". It is never freed.
const char *wgslc_version(void);

// Checks a source, and returns its errors and warnings. Never returns NULL.
//
// Unless `shader` is NULL, `*shader` becomes the checked module, or NULL if the status is not OK.
//
// # Safety
//
// Each pointer, in `source` too, is NULL or points to what its type and comment say.
struct WgslcResult *wgslc_check(const struct WgslcSource *source, struct WgslcShader **shader);

// Compiles a checked module. Never returns NULL. The result may outlive the shader.
//
// # Safety
//
// Each pointer, in `pipeline` too, is NULL or points to what its type and comment say.
struct WgslcResult *wgslc_compile(const struct WgslcShader *shader,
                                  const struct WgslcPipeline *pipeline);

// The reflection of a whole module as JSON, for `wgslc_string_free`. NULL if `shader` is.
//
// # Safety
//
// `shader` is NULL, or is from `wgslc_check` and not yet freed.
char *wgslc_reflect(const struct WgslcShader *shader);

// Answers one JSON request as `wgslc serve` does. Never returns NULL. The reply is for
// `wgslc_string_free`.
//
// # Safety
//
// `request` is NULL or points to `size` bytes.
char *wgslc_respond(const char *request, size_t size);

// Frees a result, and all that it points to.
//
// # Safety
//
// `result` is NULL, or is from `wgslc_check` or `wgslc_compile` and not yet freed.
void wgslc_result_free(struct WgslcResult *result);

// Frees a shader.
//
// # Safety
//
// `shader` is NULL, or is from `wgslc_check` and not yet freed.
void wgslc_shader_free(struct WgslcShader *shader);

// Frees a string.
//
// # Safety
//
// `string` is NULL, or is from `wgslc_reflect` or `wgslc_respond`, unchanged and not yet freed.
void wgslc_string_free(char *string);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* WGSLC_H */
