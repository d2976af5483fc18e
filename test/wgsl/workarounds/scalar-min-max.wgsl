// flags: --workarounds scalar-min-max
@group(0) @binding(0) var<storage, read_write> data: vec2f;

@compute @workgroup_size(1)
fn main() {
  data = clamp(saturate(data), min(data, vec2(1)), vec2(2));
}
