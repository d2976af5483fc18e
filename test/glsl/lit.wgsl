struct Light { direction: vec3f, color: vec3f }
struct Scene { view_projection: mat4x4f, lights: array<Light, 2> }

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var<storage> models: array<mat4x4f>;
@group(1) @binding(1) var albedo: texture_2d<f32>;
@group(1) @binding(2) var smooth_sampler: sampler;
var<immediate> cutoff: f32;

struct Varyings {
  @builtin(position) @invariant position: vec4f,
  @location(0) normal: vec3f,
  @location(1) @interpolate(perspective, centroid) uv: vec2f,
}

@vertex fn vs(@builtin(instance_index) instance: u32, @location(0) point: vec3f,
              @location(1) normal: vec3f) -> Varyings {
  return Varyings(scene.view_projection * models[instance] * vec4(point, 1), normal, point.xy);
}

fn fetch(texture: texture_2d<f32>, sample: sampler, uv: vec2f) -> vec4f {
  return textureSample(texture, sample, uv);
}

@fragment fn fs(in: Varyings) -> @location(0) vec4f {
  let base = fetch(albedo, smooth_sampler, in.uv);
  if base.a < cutoff { discard; }
  var sum = vec3f();
  for (var i = 0; i < 2; i++) {
    let light = scene.lights[i];
    sum += saturate(dot(in.normal, light.direction)) * light.color;
  }
  return vec4(sum * base.rgb, 1);
}
