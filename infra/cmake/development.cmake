# The programs that only Umber's own development needs: tests, fuzzers, tools and examples.

umber_take_sources(same_bytes_source "^tools/same_bytes\\.cc$")
umber_take_sources(mutator_sources "^tools/fuzz/common/")
umber_take_sources(fuzzer_sources "^tools/fuzz/")
umber_take_sources(tool_sources "^tools/")
umber_take_sources(example_sources "^examples/")
if(sources)
  message(FATAL_ERROR "No target in CMakeLists.txt takes these sources: ${sources}")
endif()

# It needs only the library, so it can be built for another system.
add_executable(umber_same_bytes EXCLUDE_FROM_ALL ${same_bytes_source})
target_link_libraries(umber_same_bytes PRIVATE umber_lib)

# The same holds for libdxcompiler's tests. One of their files is a library that plays a real DXC.
if(UMBER_BUILD_DXCOMPILER AND NOT TARGET GTest::gmock_main)
  find_package(GTest 1.11 CONFIG QUIET)
endif()
if(UMBER_BUILD_DXCOMPILER AND TARGET GTest::gmock_main)
  set(other_dxc test/dxcompiler/other_dxc.cc)
  list(REMOVE_ITEM dxcompiler_test_sources ${other_dxc})
  add_library(umber_other_dxc MODULE EXCLUDE_FROM_ALL ${other_dxc})
  umber_compile_as_component(umber_other_dxc)

  add_executable(umber_dxcompiler_tests ${dxcompiler_test_sources})
  set_target_properties(umber_dxcompiler_tests PROPERTIES
    EXCLUDE_FROM_ALL $<NOT:$<BOOL:${UMBER_BUILD_TESTS}>>)
  add_dependencies(umber_dxcompiler_tests umber_other_dxc)
  target_compile_options(umber_dxcompiler_tests PRIVATE -O0)
  target_include_directories(umber_dxcompiler_tests PRIVATE . src)
  target_compile_definitions(umber_dxcompiler_tests PRIVATE
    "UMBER_OWN_LIBRARY=\"$<TARGET_FILE:umber_dxcompiler>\""
    "UMBER_OTHER_LIBRARY=\"$<TARGET_FILE:umber_other_dxc>\""
    UMBER_HAS_SPIRV_TOOLS=$<TARGET_EXISTS:SPIRV-Tools-opt>)
  target_link_libraries(umber_dxcompiler_tests PRIVATE umber_dxcompiler GTest::gmock_main)
endif()

if(NOT UMBER_BUILD_TESTS AND NOT UMBER_BUILD_FUZZERS)
  return()
endif()

# All that the command has, but for `main`, and the parser of text IR.
add_library(umber_text_ir OBJECT ${text_ir_sources})
umber_compile_as_component(umber_text_ir)
target_include_directories(umber_text_ir PRIVATE .)
target_link_libraries(umber_text_ir PRIVATE ${umber_abseil_targets})
add_library(umber_internals STATIC ${command_objects} $<TARGET_OBJECTS:umber_text_ir>)
target_include_directories(umber_internals INTERFACE . include src)
target_link_libraries(umber_internals INTERFACE ${umber_abseil_targets}
  SPIRV-Headers::SPIRV-Headers SPIRV-Tools-opt Threads::Threads)

# tools/fuzz/NAME.cc builds fuzz_NAME. Builds without libFuzzer only compile them.
if(UMBER_BUILD_FUZZERS)
  add_library(umber_mutator OBJECT ${mutator_sources})
  target_compile_options(umber_mutator PRIVATE -fno-sanitize=all)
  target_link_libraries(umber_mutator PRIVATE ${umber_abseil_targets})
  foreach(source IN LISTS fuzzer_sources)
    cmake_path(GET source STEM name)
    add_executable(fuzz_${name} ${source})
    target_link_libraries(fuzz_${name} PRIVATE umber_mutator umber_internals -fsanitize=fuzzer)
  endforeach()
else()
  add_library(umber_fuzzers OBJECT ${fuzzer_sources} ${mutator_sources})
  target_compile_options(umber_fuzzers PRIVATE -O0)
  target_link_libraries(umber_fuzzers PRIVATE umber_internals)
endif()

if(NOT UMBER_BUILD_TESTS)
  return()
endif()

find_library(EGL_LIBRARY EGL REQUIRED)
find_library(GLES_LIBRARY GLESv2 REQUIRED)
add_executable(umber_tests ${test_sources})
# Optimizing GoogleTest's macros takes far longer than running them.
target_compile_options(umber_tests PRIVATE -O0)
target_link_libraries(umber_tests PRIVATE umber_d3d12 umber_internals GTest::gmock_main
  Vulkan::Vulkan ${EGL_LIBRARY} ${GLES_LIBRARY})
# These folders have stand-ins for Windows' headers, which no other test should see.
get_target_property(directx_flags Microsoft::DirectX-Headers INTERFACE_INCLUDE_DIRECTORIES)
list(REMOVE_ITEM directx_flags ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
list(TRANSFORM directx_flags PREPEND -isystem)
set_source_files_properties(src/d3d12/pipeline_test.cc PROPERTIES
  COMPILE_OPTIONS "${directx_flags}")
set_source_files_properties(test/support/paths.cc PROPERTIES
  COMPILE_DEFINITIONS "UMBER_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")

enable_testing()
add_test(NAME umber_tests COMMAND umber_tests)
if(UMBER_BUILD_DXCOMPILER)
  add_test(NAME umber_dxcompiler_tests COMMAND umber_dxcompiler_tests)
endif()
umber_add_shader_tests(expectation_files PATHS test)

# tools/NAME.cc builds umber_NAME, and examples/NAME.cc builds example_NAME.
foreach(source IN LISTS tool_sources)
  cmake_path(GET source STEM name)
  add_executable(umber_${name} ${source})
  target_link_libraries(umber_${name} PRIVATE umber_internals benchmark::benchmark)
endforeach()
foreach(source IN LISTS example_sources)
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE Umber::umber)
endforeach()
if(UMBER_BUILD_DXCOMPILER)
  target_link_libraries(umber_interface_benchmark PRIVATE umber_dxcompiler)
else()
  set_target_properties(umber_interface_benchmark PROPERTIES EXCLUDE_FROM_ALL ON)
endif()
target_link_libraries(umber_pipeline_benchmark PRIVATE Vulkan::Vulkan)
target_link_libraries(example_render_picture PRIVATE Vulkan::Vulkan)
