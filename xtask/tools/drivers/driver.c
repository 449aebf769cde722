// Compiles many files through the C library. xtask/src/interfaces/mod.rs has the protocol.

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wgslc.h>

enum { MOST_OVERRIDES = 256 };

static WgslcShader *check(const char *path) {
  struct stat about;
  FILE *file = fopen(path, "rb");
  if (!file || stat(path, &about) != 0) err(EXIT_FAILURE, "%s", path);
  size_t size = (size_t)about.st_size;
  char *text = malloc(size + 1);
  if (!text || fread(text, 1, size, file) != size) err(EXIT_FAILURE, "%s", path);
  fclose(file);

  WgslcShader *shader;
  wgslc_result_free(wgslc_check(&(WgslcSource){.text = text, .size = size}, &shader));
  free(text);
  return shader;
}

int main(int argc, char **argv) {
  if (argc != 2) errx(EXIT_FAILURE, "no target is given");
  char *line = NULL;
  size_t capacity = 0;
  while (getline(&line, &capacity, stdin) > 0) {
    WgslcShader *shader = check(strtok(line, "\t\n"));
    WgslcOverride overrides[MOST_OVERRIDES];
    WgslcPipeline pipeline = {.target = argv[1], .overrides = overrides};
    for (const char *name; (name = strtok(NULL, "\t\n"));) {
      if (pipeline.override_count == MOST_OVERRIDES) errx(EXIT_FAILURE, "too many overrides");
      overrides[pipeline.override_count++] = (WgslcOverride){name, 1};
    }
    WgslcResult *result = wgslc_compile(shader, &pipeline);
    wgslc_shader_free(shader);
    printf("%zu\n", result->output_count);
    for (size_t index = 0; index < result->output_count; index++) {
      const WgslcOutput *output = &result->outputs[index];
      printf("%zu\n", output->code_size);
      fwrite(output->code, 1, output->code_size, stdout);
    }
    wgslc_result_free(result);
  }
  free(line);
  return EXIT_SUCCESS;
}
