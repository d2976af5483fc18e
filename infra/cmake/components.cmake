# Turns sources.txt, which BUILD.gn also reads, into targets. A file's path decides its target.

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS sources.txt)
file(STRINGS sources.txt sources)
list(REMOVE_DUPLICATES sources)

# A unity build compiles each folder as one file, since most of a small file's time goes on the
# standard library's headers. Files that put a whole enumeration or table in scope stay apart.
set(CMAKE_UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH group)
  if(source MATCHES "_test\\.cc$")
    string(REGEX MATCH "^[^/]+/[^/]+" group ${group}/all)
  endif()
  if(NOT source MATCHES "(_table|ir/type_rules|evaluate_test|main|first_allocations|other_dxc)\\.cc$|^(tools|examples)/")
    string(MAKE_C_IDENTIFIER ${group} group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endif()
endforeach()

# Moves the paths that match `pattern` from `sources` to `result`.
macro(umber_take_sources result pattern)
  set(${result} ${sources})
  list(FILTER ${result} INCLUDE REGEX "${pattern}")
  list(FILTER sources EXCLUDE REGEX "${pattern}")
endmacro()

function(umber_compile_as_component target)
  target_include_directories(${target} PRIVATE include src)
  target_compile_options(${target} PRIVATE ${umber_component_options})
  if(NOT (DEFINED CMAKE_POSITION_INDEPENDENT_CODE OR EMSCRIPTEN) OR BUILD_SHARED_LIBS
     OR UMBER_BUILD_DXCOMPILER)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  endif()
endfunction()

# Usage: umber_component(NAME FOLDER_PATTERN [IF CONDITION])
# Makes the object library umber_NAME, and adds it to `components`.
set(components)
macro(umber_component name folder)
  cmake_parse_arguments(component "" IF "" ${ARGN})
  umber_take_sources(component_sources "^${folder}/")
  if(component_sources AND (NOT DEFINED component_IF OR component_IF))
    add_library(umber_${name} OBJECT ${component_sources})
    umber_compile_as_component(umber_${name})
    target_link_libraries(umber_${name} PRIVATE ${umber_abseil_targets}
      SPIRV-Headers::SPIRV-Headers)
    list(APPEND components umber_${name})
  endif()
endmacro()

function(umber_link_as_command target)
  if(UMBER_STATIC_COMMAND AND UMBER_HAS_GNU_LINKER)
    umber_find_archives(abseil_archives ${umber_abseil_targets})
  endif()
  target_link_libraries(${target} PRIVATE ${umber_spirv_tools} $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:Threads::Threads>)
  if(abseil_archives)
    target_link_libraries(${target} PRIVATE ${abseil_archives})
    target_link_options(${target} PRIVATE -static -fno-pie)
  else()
    if(UMBER_STATIC_COMMAND)
      message(STATUS "The command is linked dynamically: a static one needs Linux and Abseil's archives")
    endif()
    target_link_libraries(${target} PRIVATE ${umber_abseil_targets})
  endif()
endfunction()
