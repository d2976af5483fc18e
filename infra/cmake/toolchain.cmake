# Compiler and linker settings for every CMake target. infra/gn/BUILD.gn holds GN's.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  find_program(UMBER_CCACHE ccache)
  if(UMBER_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Relative paths let checkouts in different folders share results.
    set(CMAKE_CXX_COMPILER_LAUNCHER
      env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${UMBER_CCACHE})
  endif()
endif()

if(MSVC)
  add_compile_options(/utf-8 /Zc:preprocessor /bigobj $<$<BOOL:${UMBER_WERROR}>:/WX>)
  return()
endif()

set(umber_component_options -fno-exceptions -fno-rtti)
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffunction-sections
  -fdata-sections $<$<BOOL:${UMBER_WERROR}>:-Werror>)

if(NOT WIN32 AND NOT APPLE AND NOT EMSCRIPTEN)
  set(UMBER_HAS_GNU_LINKER ON)
  add_link_options(LINKER:--gc-sections LINKER:--as-needed LINKER:-z,now)
  # Position-independent code may then inline and call its own functions directly.
  list(APPEND umber_component_options -fno-semantic-interposition -fvisibility-inlines-hidden)
endif()

# g++ 12 reports impossible overlaps inside std::string's operator+ (GCC bug 105329).
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)
endif()
