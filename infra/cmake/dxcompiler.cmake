# libdxcompiler.so, or dxcompiler.dll. It holds every component so far, and exports two functions.

umber_take_sources(dxcompiler_sources "^src/dxcompiler/")
if(NOT UMBER_BUILD_DXCOMPILER)
  return()
endif()

list(TRANSFORM components REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE dxcompiler_objects)
add_library(umber_dxcompiler SHARED ${dxcompiler_objects})
set_target_properties(umber_dxcompiler PROPERTIES OUTPUT_NAME dxcompiler)
umber_compile_as_component(umber_dxcompiler)
target_link_libraries(umber_dxcompiler PRIVATE ${umber_abseil_targets} ${CMAKE_DL_LIBS}
  $<TARGET_NAME_IF_EXISTS:SPIRV-Tools-opt>)

if(WIN32)
  list(REMOVE_ITEM dxcompiler_sources src/dxcompiler/system/posix.cc)
  list(APPEND dxcompiler_sources src/dxcompiler/exports.def)
  set_target_properties(umber_dxcompiler PROPERTIES PREFIX "")
  target_link_libraries(umber_dxcompiler PRIVATE ole32)
else()
  list(REMOVE_ITEM dxcompiler_sources src/dxcompiler/system/windows.cc)
endif()
target_sources(umber_dxcompiler PRIVATE ${dxcompiler_sources})

if(MINGW)
  # An engine has none of MinGW's runtime libraries.
  target_link_options(umber_dxcompiler PRIVATE -static)
elseif(UMBER_HAS_GNU_LINKER)
  set(exports ${PROJECT_SOURCE_DIR}/src/dxcompiler/exports.map)
  target_link_options(umber_dxcompiler PRIVATE LINKER:--version-script=${exports})
  set_target_properties(umber_dxcompiler PROPERTIES LINK_DEPENDS ${exports})
endif()
