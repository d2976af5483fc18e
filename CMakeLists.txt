cmake_minimum_required(VERSION 3.22)
project(Umber VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Translates WGSL and HLSL shaders to SPIR-V and HLSL")

include(CMakeDependentOption)

option(UMBER_BUILD_COMMAND "Build the command, which needs SPIRV-Tools" ${PROJECT_IS_TOP_LEVEL})
# They reach past what a shared library exports.
cmake_dependent_option(UMBER_BUILD_TESTS "Build the tests, tools and examples"
  ${PROJECT_IS_TOP_LEVEL} "NOT BUILD_SHARED_LIBS" OFF)
option(UMBER_BUILD_D3D12 "Build the Direct3D 12 adapter, which needs DirectX-Headers" OFF)
cmake_dependent_option(UMBER_BUILD_FUZZERS "Link the fuzzers, which needs Clang" OFF
  UMBER_BUILD_COMMAND OFF)
option(UMBER_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(UMBER_STATIC_COMMAND "Link the command statically, so that it starts quickly" OFF)
option(UMBER_JOIN_SOURCES "Compile each folder as one file: quicker from scratch, slower to edit" ON)
option(UMBER_PROFILE_GUIDED "With g++, build twice, the second time guided by a profile" OFF)
option(UMBER_WERROR "Treat warnings as errors" OFF)

include(infra/toolchain.cmake)
include(third_party/dependencies.cmake)
include(infra/package/UmberShaders.cmake)

# sources.txt is shared with BUILD.gn. A file's path decides which target it belongs to.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sources.txt)
file(STRINGS sources.txt sources)
list(REMOVE_DUPLICATES sources)

# Moves the paths that match `pattern` from `sources` to `result`.
macro(take_sources result pattern)
  set(${result} ${sources})
  list(FILTER ${result} INCLUDE REGEX "${pattern}")
  list(FILTER sources EXCLUDE REGEX "${pattern}")
endmacro()

# Most of a small file's time goes on the standard library's headers. Files that put a whole
# enumeration or table in scope stay out of their folder's group.
if(UMBER_JOIN_SOURCES)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_MODE GROUP)
endif()
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH group)
  if(source MATCHES "_test\\.cc$")
    string(REGEX MATCH "^[^/]+/[^/]+" group ${group}/all)
  endif()
  if(NOT source MATCHES "(_table|ir/type_rules|evaluate_test|main|allocator)\\.cc$|^(tools|examples)/")
    string(MAKE_C_IDENTIFIER ${group} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endif()
endforeach()

take_sources(test_sources "^test/|_test\\.cc$")
take_sources(main_sources "^src/cli/(main|allocator)\\.cc$")
take_sources(cli_sources "^src/(cli|dxc|spirv/tools)/")
take_sources(d3d12_sources "^src/d3d12/")
take_sources(same_bytes_sources "^tools/same_bytes\\.cc$")
take_sources(mutator_sources "^tools/fuzz/common/")
take_sources(fuzzer_sources "^tools/fuzz/")
take_sources(tool_sources "^tools/")
take_sources(example_sources "^examples/")

add_library(umber_lib ${sources})
add_library(Umber::umber ALIAS umber_lib)
set_target_properties(umber_lib PROPERTIES OUTPUT_NAME umber EXPORT_NAME umber
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(umber_lib PUBLIC cxx_std_20)
target_compile_options(umber_lib PRIVATE -fno-exceptions -fno-rtti)
target_include_directories(umber_lib PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  PRIVATE src)
target_link_libraries(umber_lib PRIVATE $<BUILD_INTERFACE:umber_abseil>
  $<BUILD_INTERFACE:umber_spirv_headers> $<INSTALL_INTERFACE:PkgConfig::umber_abseil>)
if(BUILD_SHARED_LIBS)
  set(exports ${PROJECT_SOURCE_DIR}/infra/package/exports.map)
  target_compile_options(umber_lib PRIVATE -fno-semantic-interposition)
  target_link_options(umber_lib PRIVATE LINKER:--version-script=${exports})
  set_target_properties(umber_lib PROPERTIES LINK_DEPENDS ${exports})
endif()

# What the project's own programs need to reach past the public interface.
add_library(umber_internals INTERFACE)
target_include_directories(umber_internals INTERFACE src)
target_link_libraries(umber_internals INTERFACE umber_lib umber_abseil umber_spirv_headers)

if(UMBER_BUILD_COMMAND AND main_sources)
  add_library(umber_cli STATIC ${cli_sources})
  target_compile_options(umber_cli PRIVATE -fno-exceptions -fno-rtti)
  target_link_libraries(umber_cli PUBLIC umber_internals umber_spirv_tools umber_json)

  add_executable(umber ${main_sources})
  add_executable(Umber::command ALIAS umber)
  set_target_properties(umber PROPERTIES EXPORT_NAME command)
  target_link_libraries(umber PRIVATE umber_cli)
  if(UMBER_STATIC_COMMAND)
    target_link_options(umber PRIVATE -static)
  endif()
  if(UMBER_PROFILE_GUIDED AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    include(infra/training/guide.cmake)
  endif()
endif()

if(UMBER_BUILD_D3D12 OR UMBER_BUILD_TESTS)
  add_library(umber_d3d12 STATIC ${d3d12_sources})
  add_library(Umber::d3d12 ALIAS umber_d3d12)
  set_target_properties(umber_d3d12 PROPERTIES EXPORT_NAME d3d12)
  target_compile_options(umber_d3d12 PRIVATE -fno-exceptions -fno-rtti)
  target_include_directories(umber_d3d12 PRIVATE src)
  target_link_libraries(umber_d3d12 PUBLIC umber_lib PRIVATE $<BUILD_INTERFACE:umber_directx>)
endif()

# It needs only the library, so it can be built for another system.
if(PROJECT_IS_TOP_LEVEL)
  add_executable(umber_same_bytes EXCLUDE_FROM_ALL ${same_bytes_sources})
  target_link_libraries(umber_same_bytes PRIVATE umber_lib)
endif()

# tools/fuzz/NAME.cc builds fuzz_NAME. Builds without libFuzzer only compile them.
if(UMBER_BUILD_FUZZERS)
  add_library(umber_mutator OBJECT ${mutator_sources})
  target_compile_options(umber_mutator PRIVATE -fno-sanitize=all)
  target_link_libraries(umber_mutator PRIVATE umber_abseil)
  foreach(source IN LISTS fuzzer_sources)
    cmake_path(GET source STEM name)
    add_executable(fuzz_${name} ${source})
    target_link_libraries(fuzz_${name} PRIVATE umber_mutator umber_cli -fsanitize=fuzzer)
  endforeach()
elseif(UMBER_BUILD_TESTS)
  add_library(umber_fuzzers OBJECT ${fuzzer_sources} ${mutator_sources})
  target_compile_options(umber_fuzzers PRIVATE -O0)
  target_link_libraries(umber_fuzzers PRIVATE umber_internals)
endif()

if(UMBER_INSTALL)
  include(infra/package/install.cmake)
endif()

if(UMBER_BUILD_TESTS)
  add_executable(umber_tests ${test_sources})
  # Optimizing GoogleTest's macros takes far longer than running them.
  target_compile_options(umber_tests PRIVATE -O0)
  target_include_directories(umber_tests PRIVATE .)
  target_link_libraries(umber_tests PRIVATE
    $<TARGET_NAME_IF_EXISTS:umber_cli> umber_internals umber_spirv_tools umber_gtest umber_vulkan
    umber_d3d12)
  # These folders have stand-ins for Windows' headers, which no other test should see.
  list(TRANSFORM umber_directx_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE directx_flags)
  set_source_files_properties(src/d3d12/pipeline_test.cc PROPERTIES
    COMPILE_OPTIONS "${directx_flags}")
  set_source_files_properties(test/support/paths.cc PROPERTIES
    COMPILE_DEFINITIONS "UMBER_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")

  enable_testing()
  add_test(NAME umber_tests COMMAND umber_tests)

  # tools/NAME.cc builds umber_NAME, and examples/NAME.cc builds example_NAME.
  foreach(source IN LISTS tool_sources)
    cmake_path(GET source STEM name)
    add_executable(umber_${name} ${source})
    target_link_libraries(umber_${name} PRIVATE umber_cli umber_google_benchmark)
  endforeach()
  foreach(source IN LISTS example_sources)
    cmake_path(GET source STEM name)
    add_executable(example_${name} ${source})
    target_link_libraries(example_${name} PRIVATE Umber::umber)
  endforeach()
  target_link_libraries(umber_pipeline_benchmark PRIVATE umber_vulkan)
  target_link_libraries(example_render_picture PRIVATE umber_vulkan)
endif()
