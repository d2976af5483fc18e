// flags: --bindings 0.1=0.0
// Direct3D has a `b0` and a `t0`, but Vulkan has only one binding 0.
@group(0) @binding(0) var<uniform> tint: vec4f;
@group(0) @binding(1) var<storage> scale: f32;

@fragment fn main() -> @location(0) vec4f { return tint * scale; }
