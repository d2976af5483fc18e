# The two WebAssembly modules of the npm package, which web/build asks for: the library, for Node
# and browsers, and the command, which uses Node's files.

umber_take_sources(wasm_sources "^src/wasm/")
if(NOT EMSCRIPTEN)
  return()
endif()

# The rest is optimized for size. Reading is most of the time that WGSL takes, and is little code.
target_compile_options(umber_wgsl_reader PRIVATE -O2)

add_executable(umber_wasm ${wasm_sources} ${command_objects})
umber_compile_as_component(umber_wasm)
umber_link_as_command(umber_wasm)
set_target_properties(umber_wasm PROPERTIES OUTPUT_NAME umber SUFFIX .mjs)
# Without code made from strings, it can run under a strict content security policy.
target_link_options(umber_wasm PRIVATE -sEXPORT_ES6 -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0)
target_link_options(umber_wasm PRIVATE LINKER:--wrap=_ZNSt3__220__d2fixed_buffered_nEPcS0_dj)

set_target_properties(umber PROPERTIES OUTPUT_NAME command SUFFIX .cjs)
target_link_options(umber PRIVATE -sNODERAWFS -sENVIRONMENT=node -sEXIT_RUNTIME)

# Of wasm-opt's usual passes, inlining makes the code a tenth slower, merging adds calls, and packing
# cuts the data into pieces that compress badly. In order of name, functions compress better.
set(passes -Os --skip-pass=inlining-optimizing --skip-pass=merge-similar-functions
  --skip-pass=memory-packing --reorder-functions-by-name)
list(JOIN passes , passes)

foreach(target umber umber_wasm)
  # The stack comes first, so that overflowing it traps.
  target_link_options(${target} PRIVATE -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=1MB
    LINKER:--stack-first)
  # With -O1, Emscripten adds no passes of its own. For a map, it keeps the names until the end.
  target_link_options(${target} PRIVATE -O1 -sASSERTIONS=0 --emit-symbol-map
    -sBINARYEN_EXTRA_PASSES=${passes} -Wno-version-check)
endforeach()
