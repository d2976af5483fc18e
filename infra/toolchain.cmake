# Compiler and linker settings for every CMake target. infra/gn/BUILD.gn holds GN's.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
add_compile_options(-ffunction-sections -fdata-sections)
if(NOT WIN32 AND NOT APPLE)
  add_link_options(LINKER:--gc-sections LINKER:--as-needed LINKER:-z,now)
endif()

if(UMBER_WERROR)
  add_compile_options(-Werror)
endif()

# g++ 12 reports impossible overlaps inside std::string's operator+ (GCC bug 105329).
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)
endif()

if(UMBER_STATIC_COMMAND)
  add_compile_options(-fno-pie)
  add_link_options(-no-pie)
endif()

if(PROJECT_IS_TOP_LEVEL)
  find_program(UMBER_CCACHE ccache)
  if(UMBER_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Relative paths let checkouts in different folders share results.
    set(CMAKE_CXX_COMPILER_LAUNCHER
      env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${UMBER_CCACHE})
  endif()
endif()
