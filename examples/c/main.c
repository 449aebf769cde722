// Checks a shader once, and compiles it to HLSL and to SPIR-V.

#include <stdio.h>
#include <stdlib.h>
#include <wgslc.h>

static const char wgsl[] =
    "override gain = 1.0;\n"
    "@group(0) @binding(0) var<storage, read_write> samples: array<f32>;\n"
    "@compute @workgroup_size(64)\n"
    "fn amplify(@builtin(global_invocation_id) id: vec3u) { samples[id.x] *= gain; }\n";

// Prints the errors and warnings, and stops at an error.
static WgslcResult *require(WgslcResult *result) {
  fputs(result->messages, stderr);
  if (result->status != WGSLC_STATUS_OK) exit(EXIT_FAILURE);
  return result;
}

int main(void) {
  WgslcSource source = {.text = wgsl, .size = sizeof wgsl - 1, .path = "amplify.wgsl"};
  WgslcShader *shader;
  wgslc_result_free(require(wgslc_check(&source, &shader)));

  WgslcPipeline pipeline = {
      .target = "hlsl",
      .entry_point = "amplify",
      .overrides = &(WgslcOverride){"gain", 2.5},
      .override_count = 1,
      .options = "{\"shader_model\": \"6.2\"}",
  };
  WgslcResult *hlsl = require(wgslc_compile(shader, &pipeline));
  printf("%s\n%s\n", (const char *)hlsl->outputs[0].code, hlsl->outputs[0].reflection);
  wgslc_result_free(hlsl);

  pipeline.target = "spirv";
  WgslcResult *spirv = require(wgslc_compile(shader, &pipeline));
  const uint32_t *words = spirv->outputs[0].code;
  printf("%zu bytes of SPIR-V, starting with %08x\n", spirv->outputs[0].code_size, words[0]);
  wgslc_result_free(spirv);

  wgslc_shader_free(shader);
  return EXIT_SUCCESS;
}
