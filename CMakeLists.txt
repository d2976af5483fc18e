cmake_minimum_required(VERSION 3.22)
file(STRINGS version.txt version)
project(Umber VERSION ${version} LANGUAGES CXX
  DESCRIPTION "Translates WGSL and HLSL shaders to SPIR-V and HLSL")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS version.txt)

# docs/library.md describes these.
option(UMBER_SPIRV_WRITER "Include the SPIR-V writer" ON)
option(UMBER_HLSL_WRITER "Include the HLSL writer" ON)
option(UMBER_BUILD_COMMAND "Build the command, which needs SPIRV-Tools" ${PROJECT_IS_TOP_LEVEL})
option(UMBER_BUILD_DXCOMPILER "Build the stand-in for DXC's library" ${UMBER_BUILD_COMMAND})
option(UMBER_BUILD_D3D12 "Build the Direct3D 12 adapter, which needs DirectX-Headers" OFF)
option(UMBER_BUILD_TESTS "Build the tests, tools and examples" OFF)
option(UMBER_BUILD_FUZZERS "Link the fuzzers, which needs Clang" OFF)
option(UMBER_INSTALL "Add the rules for installing and packaging" ${PROJECT_IS_TOP_LEVEL})
option(UMBER_STATIC_COMMAND "Link the command statically, so that it starts quickly" OFF)
option(UMBER_COMMAND_ARENA "Serve the command's first allocations from an arena" OFF)
option(UMBER_PROFILE_GUIDED "Build twice, the second time guided by a profile" OFF)
option(UMBER_WERROR "Treat warnings as errors" $ENV{UMBER_WERROR})

if((UMBER_BUILD_TESTS OR UMBER_BUILD_FUZZERS OR UMBER_PROFILE_GUIDED)
   AND NOT (UMBER_BUILD_COMMAND AND UMBER_SPIRV_WRITER AND UMBER_HLSL_WRITER))
  message(FATAL_ERROR "The tests, the fuzzers and the profile need the command and every writer")
endif()

include(infra/cmake/toolchain.cmake)
include(infra/cmake/components.cmake)
include(third_party/dependencies.cmake)
include(infra/package/UmberShaders.cmake)

umber_take_sources(dxcompiler_test_sources "^test/dxcompiler/")
umber_take_sources(test_sources "^test/|_test\\.cc$")

# The library's components. Each names the folder that it takes from sources.txt.
umber_component(base src/base)
umber_component(core src/core)
umber_component(wgsl_reader src/wgsl/reader)
umber_component(hlsl_reader src/hlsl/reader)
umber_component(spirv_writer src/spirv/writer IF ${UMBER_SPIRV_WRITER})
umber_component(hlsl_writer src/hlsl/writer IF ${UMBER_HLSL_WRITER})
umber_component(text src/text IF ${UMBER_HLSL_WRITER})
umber_component(api "src/(api|options|spirv/strip)")
set(api_definitions UMBER_VERSION="${PROJECT_VERSION}"
  UMBER_SPIRV_WRITER=$<BOOL:${UMBER_SPIRV_WRITER}> UMBER_HLSL_WRITER=$<BOOL:${UMBER_HLSL_WRITER}>)
target_compile_definitions(umber_api PRIVATE ${api_definitions})
list(TRANSFORM components REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE library_objects)

add_library(umber_lib ${library_objects})
add_library(Umber::umber ALIAS umber_lib)
set_target_properties(umber_lib PROPERTIES OUTPUT_NAME umber EXPORT_NAME umber
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(umber_lib PUBLIC cxx_std_20)
target_include_directories(umber_lib PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(umber_lib PRIVATE ${umber_abseil_targets})
if(BUILD_SHARED_LIBS AND UMBER_HAS_GNU_LINKER)
  set(exports ${PROJECT_SOURCE_DIR}/infra/package/exports.map)
  target_link_options(umber_lib PRIVATE LINKER:--version-script=${exports})
  set_target_properties(umber_lib PROPERTIES LINK_DEPENDS ${exports})
endif()

# DXC's driver and the command. They reach past the library's interface, so a program that has them
# links the components' objects, and never the shared library.
if(TARGET SPIRV-Tools-opt)
  list(REMOVE_ITEM sources src/spirv/tools/absent.cc)
else()
  list(REMOVE_ITEM sources src/spirv/tools/spirv_tools.cc)
endif()
if(UMBER_BUILD_COMMAND OR UMBER_BUILD_DXCOMPILER)
  set(needs_dxc ON)
else()
  set(needs_dxc OFF)
endif()
umber_component(dxc "src/(dxc|spirv/tools)" IF ${needs_dxc})
if(needs_dxc)
  target_link_libraries(umber_dxc PRIVATE $<TARGET_NAME_IF_EXISTS:SPIRV-Tools-opt>)
endif()
include(infra/cmake/dxcompiler.cmake)

umber_take_sources(main_sources "^src/cli/(main|first_allocations)\\.cc$")
umber_component(cli src/cli IF ${UMBER_BUILD_COMMAND})

if(UMBER_BUILD_COMMAND)
  target_link_libraries(umber_cli PRIVATE nlohmann_json::nlohmann_json)
  list(TRANSFORM components REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE command_objects)

  add_executable(umber ${main_sources} ${command_objects})
  add_executable(Umber::command ALIAS umber)
  set_target_properties(umber PROPERTIES EXPORT_NAME command)
  umber_compile_as_component(umber)
  umber_link_as_command(umber)
  set_source_files_properties(${main_sources} PROPERTIES
    COMPILE_DEFINITIONS UMBER_COMMAND_ARENA=$<BOOL:${UMBER_COMMAND_ARENA}>)
  if(UMBER_PROFILE_GUIDED)
    include(infra/training/guide.cmake)
  endif()
endif()

umber_take_sources(d3d12_sources "^src/d3d12/")
if(UMBER_BUILD_D3D12 OR UMBER_BUILD_TESTS)
  add_library(umber_d3d12 STATIC ${d3d12_sources})
  add_library(Umber::d3d12 ALIAS umber_d3d12)
  set_target_properties(umber_d3d12 PROPERTIES EXPORT_NAME d3d12)
  umber_compile_as_component(umber_d3d12)
  target_link_libraries(umber_d3d12 PUBLIC umber_lib
    PRIVATE $<BUILD_INTERFACE:Microsoft::DirectX-Headers>)
endif()

if(UMBER_INSTALL)
  include(infra/package/install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(infra/cmake/development.cmake)
endif()
