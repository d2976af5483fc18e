# umber_add_shaders(TARGET SOURCES FILE... [OPTIONS WORD...] [OUTPUT_FOLDER FOLDER] [REFLECT])
#
# Adds a target, built by default, that translates each FILE to FOLDER/NAME.spv, where NAME is the
# file's whole name. A shader is translated again when it, a file that it includes, or Umber
# changes. docs/library.md has the details.
function(umber_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "REFLECT" "OUTPUT_FOLDER" "SOURCES;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT DEFINED arg_SOURCES)
    message(FATAL_ERROR "usage: umber_add_shaders(TARGET SOURCES FILE... [OPTIONS WORD...] "
                        "[OUTPUT_FOLDER FOLDER] [REFLECT])")
  endif()
  if(NOT TARGET Umber::command)
    message(FATAL_ERROR "umber_add_shaders needs the command: set UMBER_BUILD_COMMAND")
  endif()
  if(NOT DEFINED arg_OUTPUT_FOLDER)
    set(arg_OUTPUT_FOLDER "${target}")
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_FOLDER BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)

  set(all_outputs)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source FILENAME name)
    set(stem "${arg_OUTPUT_FOLDER}/${name}")
    if("${stem}.spv" IN_LIST all_outputs)
      message(FATAL_ERROR "umber_add_shaders: two sources of ${target} are named ${name}")
    endif()

    set(outputs "${stem}.spv")
    set(words ${arg_OPTIONS} "${source}" -o "${stem}.spv")
    set(depfile)
    if(NOT name MATCHES "\\.wgsl$")
      list(APPEND words -spirv -MF "${stem}.d")
      set(depfile DEPFILE "${stem}.d")
    endif()
    if(arg_REFLECT)
      list(APPEND words --reflect "${stem}.json")
      list(APPEND outputs "${stem}.json")
    endif()
    add_custom_command(OUTPUT ${outputs}
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${arg_OUTPUT_FOLDER}"
      COMMAND Umber::command ${words}
      DEPENDS "${source}" Umber::command
      ${depfile}
      COMMENT "Translating ${name}"
      VERBATIM)
    list(APPEND all_outputs ${outputs})
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${all_outputs})
endfunction()

# umber_add_shader_tests(NAME PATHS PATH... [OPTIONS WORD...])
#
# Adds the CTest test NAME, which runs `umber test` on the paths and writes NAME.xml in the current
# build folder, and the target NAME_update, which rewrites the expectation files.
function(umber_add_shader_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PATHS;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS OR NOT DEFINED arg_PATHS)
    message(FATAL_ERROR "usage: umber_add_shader_tests(NAME PATHS PATH... [OPTIONS WORD...])")
  endif()
  if(NOT TARGET Umber::command)
    message(FATAL_ERROR "umber_add_shader_tests needs the command: set UMBER_BUILD_COMMAND")
  endif()
  set(command Umber::command test ${arg_OPTIONS} ${arg_PATHS})
  add_test(NAME ${name} COMMAND ${command} --junit "${CMAKE_CURRENT_BINARY_DIR}/${name}.xml"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  add_custom_target(${name}_update COMMAND ${command} --update
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" USES_TERMINAL VERBATIM)
endfunction()
