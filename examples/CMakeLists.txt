# A project of its own, which uses an installed Umber, or fetches it if UMBER_GIT_URL is set.
cmake_minimum_required(VERSION 3.22)
project(UmberExamples LANGUAGES C CXX)

if(UMBER_GIT_URL)
  include(FetchContent)
  set(UMBER_BUILD_COMMAND ON)  # For umber_add_shaders.
  FetchContent_Declare(Umber GIT_REPOSITORY ${UMBER_GIT_URL} GIT_TAG ${UMBER_GIT_TAG})
  FetchContent_MakeAvailable(Umber)
else()
  find_package(Umber 0.2 REQUIRED)
endif()

foreach(source browser_pipeline.cc from_c.c translate.cc)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE Umber::umber)
endforeach()

find_package(Vulkan)
if(Vulkan_FOUND)
  add_executable(render_picture render_picture.cc)
  target_link_libraries(render_picture PRIVATE Umber::umber Vulkan::Vulkan)
endif()

umber_add_shaders(wgsl_shaders SOURCES gradient.wgsl OUTPUT_FOLDER shaders)
umber_add_shaders(pixel_shaders SOURCES tint.hlsl OPTIONS -T ps_6_0 OUTPUT_FOLDER shaders REFLECT)
