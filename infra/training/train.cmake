# Usage: cmake -DCOMMAND=PATH -DPROFILE=FOLDER [-DMERGE_TOOL=PATH] -P train.cmake
# Runs an instrumented command on the shaders beside this file, which stand for real ones.

file(REMOVE_RECURSE ${PROFILE})
file(MAKE_DIRECTORY ${PROFILE})
set(here ${CMAKE_CURRENT_LIST_DIR})

function(translate)
  execute_process(COMMAND ${COMMAND} ${ARGN} -o ${PROFILE}/out WORKING_DIRECTORY ${here}
    COMMAND_ERROR_IS_FATAL ANY)
endfunction()

foreach(format spirv hlsl msl)
  translate(lit.wgsl --entry-point vertex_main --format ${format})
  translate(lit.wgsl --entry-point fragment_main --format ${format})
  translate(binning.wgsl --format ${format})
endforeach()
translate(lit.hlsl -spirv -T ps_6_0 -DSHADOW_TAPS=4)
translate(blur.hlsl -spirv -T cs_6_0)
translate(skin.hlsl -spirv -T vs_6_0 -E main -fspv-target-env=vulkan1.1)

# Clang's raw counts need one more step.
if(MERGE_TOOL)
  file(GLOB raw ${PROFILE}/*.profraw)
  execute_process(COMMAND ${MERGE_TOOL} merge -o ${PROFILE}/merged.profdata ${raw}
    COMMAND_ERROR_IS_FATAL ANY)
endif()
