# Profile-guided and link-time optimization, for g++. An instrumented command is built first, and
# translates the shaders in this folder. The library and the command are then compiled with its counts.

set(profile ${PROJECT_BINARY_DIR}/profile)

# A file's counts have one name in every target, and its functions are known by their order.
function(umber_profile_options target)
  target_compile_options(${target} PRIVATE ${ARGN} --param=profile-func-internal-id=1
    -fprofile-prefix-path=${PROJECT_BINARY_DIR}/CMakeFiles/${target}.dir)
endfunction()

add_executable(umber_trainee EXCLUDE_FROM_ALL ${sources} ${cli_sources} ${main_sources})
target_include_directories(umber_trainee PRIVATE include src)
target_compile_options(umber_trainee PRIVATE -fno-exceptions -fno-rtti)
target_link_libraries(umber_trainee PRIVATE umber_abseil umber_spirv_headers umber_spirv_tools
  umber_json -fprofile-generate)
umber_profile_options(umber_trainee -fprofile-generate=${profile})

file(GLOB shaders ${CMAKE_CURRENT_LIST_DIR}/*.*sl*)
add_custom_command(OUTPUT ${profile}/out
  COMMAND ${CMAKE_COMMAND} -DCOMMAND=$<TARGET_FILE:umber_trainee> -DPROFILE=${profile}
    -P ${CMAKE_CURRENT_LIST_DIR}/train.cmake
  DEPENDS umber_trainee ${CMAKE_CURRENT_LIST_DIR}/train.cmake ${shaders}
  COMMENT "Counting what the command does with the training shaders")
add_custom_target(umber_training DEPENDS ${profile}/out)

# An object whose source has not changed keeps its counts, which still fit it. Code that no training
# shader reaches is optimized as usual. The objects also hold machine code, for other programs.
# Warnings about flow would vary with the counts, so the instrumented build alone gives them.
target_link_options(umber PRIVATE -w)
foreach(target umber_lib umber_cli umber)
  add_dependencies(${target} umber_training)
  umber_profile_options(${target} -fprofile-use=${profile} -fprofile-partial-training
    -w -flto -ffat-lto-objects --param=max-inline-insns-auto=60
    --param=inline-unit-growth=80)
endforeach()
target_link_options(umber_lib INTERFACE $<IF:$<STREQUAL:$<TARGET_PROPERTY:NAME>,umber>,-flto=auto,-fno-lto>)
