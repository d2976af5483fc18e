@group(0) @binding(0) var<uniform> tint: vec4f;
@group(0) @binding(2) var<storage> weights: array<f32>;
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var filtering: sampler;
var<immediate> chosen: u32;

fn shade(uv: vec2f) -> vec4f { return textureSample(image, filtering, uv) * weights[chosen]; }

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f { return tint * shade(uv); }
