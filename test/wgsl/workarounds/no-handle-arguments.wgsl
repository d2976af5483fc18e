// flags: --workarounds no-handle-arguments
@group(0) @binding(0) var<storage, read_write> data: u32;
@group(0) @binding(1) var photo: texture_2d<f32>;

fn width(t: texture_2d<f32>) -> u32 { return textureDimensions(t).x; }

@compute @workgroup_size(1)
fn main() {
  data = width(photo);
}
