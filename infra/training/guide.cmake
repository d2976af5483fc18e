# Profile-guided and link-time optimization, for g++ and Clang. An instrumented command is built
# first, and translates the shaders in this folder. Its counts then guide the real build.

set(profile ${PROJECT_BINARY_DIR}/profile)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Functions are matched to their counts by their order in a file, since the two builds give a
  # unity file different paths.
  set(common --param=profile-func-internal-id=1)
  # Code that no training shader reaches is optimized as usual, not for size.
  set(guided -fprofile-use=${profile} -fprofile-partial-training --param=max-inline-insns-auto=60
    --param=inline-unit-growth=80)
  # The profile is flat, so whatever ran is worth optimizing for speed.
  set(link_options --param=hot-bb-count-ws-permille=1000)
  list(APPEND guided ${link_options})
  set(merge_tool "")
elseif(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  # A private function's counts are named by its file alone, without the folder, for that reason.
  set(common "SHELL:-mllvm -static-func-full-module-prefix=false")
  set(guided -fprofile-use=${profile}/merged.profdata)
  string(REGEX MATCH "^[0-9]+" major ${CMAKE_CXX_COMPILER_VERSION})
  find_program(UMBER_LLVM_PROFDATA NAMES llvm-profdata-${major} llvm-profdata REQUIRED)
  set(merge_tool ${UMBER_LLVM_PROFDATA})
else()
  message(FATAL_ERROR "UMBER_PROFILE_GUIDED needs g++ or Clang")
endif()

function(umber_profile_options target)
  target_compile_options(${target} PRIVATE ${common} ${ARGN})
  # g++ names a file of counts after the object. Without the target's folder, both builds agree.
  target_compile_options(${target} PRIVATE
    $<$<CXX_COMPILER_ID:GNU>:-fprofile-prefix-path=${PROJECT_BINARY_DIR}/CMakeFiles/${target}.dir>)
endfunction()

set(trainee_sources)
foreach(component IN LISTS components)
  get_target_property(component_sources ${component} SOURCES)
  list(APPEND trainee_sources ${component_sources})
endforeach()
add_executable(umber_trainee EXCLUDE_FROM_ALL ${trainee_sources} ${main_sources})
umber_compile_as_component(umber_trainee)
# What the compiler may inline before it counts must be the same in both builds.
target_compile_options(umber_trainee PRIVATE -fPIC)
target_compile_definitions(umber_trainee PRIVATE ${api_definitions})
target_link_libraries(umber_trainee PRIVATE ${umber_abseil_targets} SPIRV-Headers::SPIRV-Headers
  SPIRV-Tools-opt nlohmann_json::nlohmann_json Threads::Threads -fprofile-generate)
set_target_properties(umber_trainee PROPERTIES POSITION_INDEPENDENT_CODE OFF)
umber_profile_options(umber_trainee -fprofile-generate=${profile})

file(GLOB shaders ${CMAKE_CURRENT_LIST_DIR}/*.*sl*)
add_custom_command(OUTPUT ${profile}/out
  COMMAND ${CMAKE_COMMAND} -DCOMMAND=$<TARGET_FILE:umber_trainee> -DPROFILE=${profile}
    -DMERGE_TOOL=${merge_tool} -P ${CMAKE_CURRENT_LIST_DIR}/train.cmake
  DEPENDS umber_trainee ${CMAKE_CURRENT_LIST_DIR}/train.cmake ${shaders}
  COMMENT "Counting what the command does with the training shaders")
add_custom_target(umber_training DEPENDS ${profile}/out)

# An object whose source has not changed keeps its counts, which still fit it. Warnings about flow
# would vary with the counts, so the instrumented build alone gives them.
foreach(component IN LISTS components ITEMS umber)
  add_dependencies(${component} umber_training)
  umber_profile_options(${component} ${guided} -w)
endforeach()

# An archive of such objects could be linked only by the compiler that made it.
if(BUILD_SHARED_LIBS)
  set_target_properties(${components} umber_lib umber PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
  target_link_options(umber_lib PRIVATE ${link_options} -w)
  target_link_options(umber PRIVATE ${link_options} -w)
  if(TARGET umber_dxcompiler)
    set_target_properties(umber_dxcompiler PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
    target_link_options(umber_dxcompiler PRIVATE ${link_options} -w)
  endif()
endif()
