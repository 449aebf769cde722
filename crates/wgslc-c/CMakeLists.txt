# Builds the C library with cargo. After `add_subdirectory`, link wgslc::static or wgslc::shared.
cmake_minimum_required(VERSION 3.20)
project(wgslc LANGUAGES C)

set(WGSLC_TARGETS "spirv;hlsl;msl;glsl;dxil;wgsl" CACHE STRING "The languages that wgslc can write")
set(WGSLC_PROFILE release CACHE STRING "The cargo profile: release or dev")
set(WGSLC_CARGO_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
find_program(WGSLC_CARGO cargo REQUIRED)
find_package(Threads REQUIRED)

string(REGEX REPLACE "^dev$" debug profile_folder "${WGSLC_PROFILE}")
string(REPLACE ";" "," features "${WGSLC_TARGETS}")
set(built "${WGSLC_CARGO_TARGET_DIR}/${profile_folder}")
set(static "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}wgslc_c${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(shared "${built}/${CMAKE_SHARED_LIBRARY_PREFIX}wgslc_c${CMAKE_SHARED_LIBRARY_SUFFIX}")

# Always run: cargo knows best whether anything has changed.
add_custom_target(wgslc_cargo
  COMMAND "${WGSLC_CARGO}" build --profile "${WGSLC_PROFILE}" --target-dir "${WGSLC_CARGO_TARGET_DIR}"
          --no-default-features "--features=${features}"
  BYPRODUCTS "${static}" "${shared}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  USES_TERMINAL VERBATIM)

foreach(kind static shared)
  string(TOUPPER ${kind} type)
  add_library(wgslc::${kind} ${type} IMPORTED GLOBAL)
  add_dependencies(wgslc::${kind} wgslc_cargo)
  target_include_directories(wgslc::${kind} INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")
  set_target_properties(wgslc::${kind} PROPERTIES IMPORTED_LOCATION "${${kind}}" IMPORTED_NO_SONAME TRUE)
endforeach()

# What Rust's standard library needs.
if(WIN32)
  set_target_properties(wgslc::shared PROPERTIES IMPORTED_IMPLIB "${shared}.lib")
  target_link_libraries(wgslc::static INTERFACE ntdll userenv ws2_32 dbghelp)
else()
  target_link_libraries(wgslc::static INTERFACE ${CMAKE_THREAD_LIBS_INIT} ${CMAKE_DL_LIBS} m)
endif()
