// flags: --bindings 0.0=2.5,0.1=0.0,1.0=3.0+3.1+4.0 --new-entry-point-name shade
@group(0) @binding(0) var<uniform> tint: vec4f;
@group(0) @binding(1) var<storage> scale: f32;
@group(0) @binding(2) var<storage> unlisted: f32;
@group(1) @binding(0) var video: texture_external;

@fragment fn main() -> @location(0) vec4f {
  return tint * scale * unlisted * f32(textureDimensions(video).x);
}
