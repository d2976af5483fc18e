# Usage: cmake -DCOMMAND=PATH -DPROFILE=FOLDER [-DMERGE_TOOL=PATH] -P train.cmake
# Runs an instrumented command on the shaders beside this file, which stand for real ones.

file(REMOVE_RECURSE ${PROFILE})
file(MAKE_DIRECTORY ${PROFILE})
set(here ${CMAKE_CURRENT_LIST_DIR})

function(run)
  execute_process(COMMAND ${COMMAND} ${ARGN} WORKING_DIRECTORY ${here} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(hlsl_shaders
  "lit.hlsl -T ps_6_0 -DSHADOW_TAPS=4"
  "blur.hlsl -T cs_6_0"
  "skin.hlsl -T vs_6_0 -E main -fspv-target-env=vulkan1.1")
set(wgsl_shaders
  "lit.wgsl --entry-point vertex_main"
  "lit.wgsl --entry-point fragment_main"
  "binning.wgsl"
  "generated.wgsl")

# A shader alone reads its headers without the batch's cache.
foreach(shader IN LISTS hlsl_shaders ITEMS generated.wgsl)
  separate_arguments(words UNIX_COMMAND ${shader})
  run(${words} --format spirv -o ${PROFILE}/out)
endforeach()

# g++ optimizes for size whatever ran no more often than the command did, which would be all the code
# that runs once for a shader. One batch of many shaders gives that code higher counts.
set(lines "")
set(count 0)
macro(add_lines shaders)
  foreach(shader IN LISTS ${shaders})
    foreach(flags IN ITEMS ${ARGN})
      math(EXPR count "${count} + 1")
      string(APPEND lines "${shader} ${flags} -o \"${PROFILE}/out${count}\"\n")
    endforeach()
  endforeach()
endmacro()
foreach(round RANGE 1 5)
  add_lines(wgsl_shaders "-f spirv" "-f hlsl" "-f msl" "-f glsl" "-f wgsl")
  add_lines(hlsl_shaders "-spirv" "-spirv -O0")
endforeach()
file(WRITE ${PROFILE}/list "${lines}")
run(batch --jobs 1 ${PROFILE}/list)

# Clang's raw counts need one more step.
if(MERGE_TOOL)
  file(GLOB raw ${PROFILE}/*.profraw)
  execute_process(COMMAND ${MERGE_TOOL} merge -o ${PROFILE}/merged.profdata ${raw}
    COMMAND_ERROR_IS_FATAL ANY)
endif()
