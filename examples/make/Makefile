# Compiles every entry point of every shader to build/<stem>.<entry>.spv.

WGSLC ?= wgslc
SHADERS := $(wildcard shaders/*.wgsl)

all: $(SHADERS:shaders/%.wgsl=build/%.done)

# The entry points decide which files are written, so a stamp stands for them all.
build/%.done: shaders/%.wgsl
	$(WGSLC) $< --target spirv --out-dir build
	touch $@

.PHONY: all
