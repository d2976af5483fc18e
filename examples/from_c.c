// Translates a WGSL shader and an HLSL one to SPIR-V through the C interface, and lists their
// bindings.
#include <stdio.h>
#include <string.h>

#include "umber/umber_c.h"

static const char kWgsl[] =
    "@group(0) @binding(1) var<uniform> color: vec4f;\n"
    "@fragment fn main() -> @location(0) vec4f { return color; }\n";

static const char kHlsl[] =
    "cbuffer Paint : register(b1) { float4 color; };\n"
    "float4 main() : SV_Target { return color; }\n";

// Prints the diagnostics, frees the result, and returns whether it was a success.
static bool Finish(const umber_result* result) {
  const bool succeeded = result->status == UMBER_OK;
  fputs(result->diagnostics_text, stderr);
  umber_result_destroy(result);
  return succeeded;
}

static bool Translate(const umber_shader* shader, const umber_options* options) {
  const umber_result* reflected = umber_reflect(shader, options);
  for (size_t i = 0; i < reflected->entry_point_count; ++i) {
    const umber_entry_point* entry = reflected->entry_points[i];
    for (size_t j = 0; j < entry->binding_count; ++j) {
      const umber_binding* binding = entry->bindings[j];
      printf("%s: set %u, binding %u, %u bytes\n", binding->name, binding->slot->group,
             (unsigned)binding->slot->binding, binding->minimum_size);
    }
  }
  if (!Finish(reflected)) return false;

  const umber_result* generated = umber_generate(shader, options);
  printf("%zu bytes of SPIR-V\n", generated->size);
  return Finish(generated);
}

int main(void) {
  umber_options* options = umber_options_create();
  umber_options_set_text(options, UMBER_OPTION_HLSL_PROFILE, "ps_6_0");

  umber_shader* wgsl = NULL;
  umber_shader* hlsl = NULL;
  const bool succeeded = Finish(umber_read_wgsl(kWgsl, strlen(kWgsl), options, &wgsl)) &&
                         Finish(umber_read_hlsl(kHlsl, strlen(kHlsl), options, &hlsl)) &&
                         Translate(wgsl, options) && Translate(hlsl, options);

  umber_shader_destroy(wgsl);
  umber_shader_destroy(hlsl);
  umber_options_destroy(options);
  return succeeded ? 0 : 1;
}
