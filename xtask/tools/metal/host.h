// What the code that calls an entry point uses to reach the runner's values, each by its name.

#include <metal_stdlib>

extern "C" ulong wgslc_address(const __constant char* name);
extern "C" void wgslc_read(ulong place, ulong size, const __constant char* name);
extern "C" void wgslc_write(ulong place, ulong size, const __constant char* name);
