# The two WebAssembly modules of the npm package, which web/build asks for: the library, for Node
# and browsers, and the command, which uses Node's files.

umber_take_sources(wasm_sources "^src/wasm/")
if(NOT EMSCRIPTEN)
  return()
endif()

add_executable(umber_wasm ${wasm_sources} ${command_objects})
umber_compile_as_component(umber_wasm)
umber_link_as_command(umber_wasm)
target_compile_definitions(umber_wasm PRIVATE EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
set_target_properties(umber_wasm PROPERTIES OUTPUT_NAME umber SUFFIX .mjs)
# Without code made from strings, it can run under a strict content security policy.
target_link_options(umber_wasm PRIVATE -lembind -fno-rtti -sEXPORT_ES6 -sFILESYSTEM=0
  -sDYNAMIC_EXECUTION=0)

set_target_properties(umber PROPERTIES OUTPUT_NAME command SUFFIX .cjs)
target_link_options(umber PRIVATE -sNODERAWFS -sENVIRONMENT=node -sEXIT_RUNTIME)

foreach(target umber umber_wasm)
  # The stack comes first, so that overflowing it traps.
  target_link_options(${target} PRIVATE -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB
    LINKER:--stack-first)
  # More would run wasm-opt, and conda-forge's Emscripten comes with one that is too old for it.
  target_link_options(${target} PRIVATE -O1 -sASSERTIONS=0
    LINKER:--strip-all,--compress-relocations)
endforeach()
