// flags: --workarounds reflect-vec2
@group(0) @binding(0) var<storage, read_write> data: vec4f;

@compute @workgroup_size(1)
fn main() {
  data = reflect(data, reflect(data.xy, data.zw).xyxy);
}
