cmake_minimum_required(VERSION 3.20)
project(wgslc_example LANGUAGES C)

add_subdirectory(../../crates/wgslc-c wgslc)

add_executable(example_static main.c)
target_link_libraries(example_static PRIVATE wgslc::static)

add_executable(example_shared main.c)
target_link_libraries(example_shared PRIVATE wgslc::shared)
