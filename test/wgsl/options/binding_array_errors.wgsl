// flags: --binding-arrays
enable wgpu_binding_array;

override count = 2;
alias Maps = binding_array<texture_2d<f32>, 4>;
@group(0) @binding(0) var maps: Maps;
@group(0) @binding(1) var numbers: binding_array<f32, 4>;
@group(0) @binding(2) var videos: binding_array<texture_external, 4>;
@group(0) @binding(3) var nested: binding_array<Maps, 4>;
@group(0) @binding(4) var late: binding_array<sampler, count>;
@group(0) @binding(5) var none: binding_array<sampler, 0>;
var<private> own: Maps;

fn pass_whole(all: Maps) {}

fn misuse() {
  let whole = maps;
  _ = maps[4];
  _ = &maps[0];
  _ = Maps();
}
