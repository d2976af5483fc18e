var<workgroup> tile: f32;
@group(0) @binding(0) var<storage, read_write> output: f32;
@group(0) @binding(0) var target_image: texture_storage_2d<r32float, write>;
var<immediate> first: u32;
var<immediate> second: u32;

fn cut() { discard; }
fn shade() { cut(); _ = tile; }

@vertex fn main() -> @builtin(position) vec4f {
  shade();
  _ = output;
  _ = target_image;
  _ = first + second;
  return vec4f();
}
