// A skinned, shadowed surface under several lights, as a renderer's forward pass has it.

const PI = 3.14159265359;
const MAX_LIGHTS: u32 = 16u;
const LIGHT_DIRECTIONAL = 0u;
const LIGHT_POINT = 1u;
const LIGHT_SPOT = 2u;
const DIELECTRIC_REFLECTANCE = vec3<f32>(0.04, 0.04, 0.04);

struct Camera {
    view_projection: mat4x4<f32>,
    inverse_view: mat4x4<f32>,
    position: vec3<f32>,
    exposure: f32,
    viewport_size: vec2<f32>,
    fog_range: vec2<f32>,
}

struct Light {
    shadow_matrix: mat4x4<f32>,
    position: vec3<f32>,
    range: f32,
    direction: vec3<f32>,
    kind: u32,
    color: vec3<f32>,
    intensity: f32,
    cone: vec2<f32>,
    shadow_layer: i32,
}

struct LightList {
    ambient: vec3<f32>,
    count: u32,
    lights: array<Light>,
}

struct Material {
    base_color: vec4<f32>,
    emissive: vec3<f32>,
    alpha_cutoff: f32,
    metallic_roughness: vec2<f32>,
    normal_scale: f32,
    flags: u32,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<storage, read> scene: LightList;
@group(0) @binding(2) var shadow_maps: texture_depth_2d_array;
@group(0) @binding(3) var shadow_sampler: sampler_comparison;
@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var base_color_texture: texture_2d<f32>;
@group(1) @binding(2) var normal_texture: texture_2d<f32>;
@group(1) @binding(3) var environment: texture_cube<f32>;
@group(1) @binding(4) var material_sampler: sampler;
@group(2) @binding(0) var<uniform> joint_matrices: array<mat4x4<f32>, 64>;

struct VertexInput {
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) tangent: vec4<f32>,
    @location(3) uv: vec2<f32>,
    @location(4) joints: vec4<u32>,
    @location(5) weights: vec4<f32>,
}

struct Varyings {
    @builtin(position) clip_position: vec4<f32>,
    @location(0) world_position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) tangent: vec4<f32>,
    @location(3) uv: vec2<f32>,
}

struct Surface {
    albedo: vec3f,
    reflectance: vec3f,
    normal: vec3f,
    view: vec3f,
    roughness: f32,
}

var<private> scratch0: vec4<f32>;
var<private> scratch1: vec4<f32>;
var<private> is_fogged: bool;

@vertex
fn vertex_main(input: VertexInput, @builtin(instance_index) instance: u32) -> Varyings {
    let skin = joint_matrices[input.joints.x] * input.weights.x +
               joint_matrices[input.joints.y] * input.weights.y;
    let world = skin * vec4<f32>(input.position + vec3(f32(instance) * 2.5, 0.0, 0.0), 1.0);
    var output: Varyings;
    output.clip_position = camera.view_projection * world;
    output.world_position = world.xyz / world.w;
    output.normal = normalize((skin * vec4<f32>(input.normal, 0.0)).xyz);
    output.tangent = vec4<f32>(normalize((skin * input.tangent).xyz), input.tangent.w);
    output.uv = input.uv;
    return output;
}

// The share of microfacets that face the half vector.
fn distribution(n_dot_h: f32, roughness: f32) -> f32 {
    let alpha_squared = roughness * roughness * roughness * roughness;
    let denominator = n_dot_h * n_dot_h * (alpha_squared - 1.0) + 1.0;
    return alpha_squared / (PI * denominator * denominator);
}

// The share that nothing hides from the light or from the eye.
fn visibility(n_dot_v: f32, n_dot_l: f32, roughness: f32) -> f32 {
    let k = (roughness + 1.0) * (roughness + 1.0) / 8.0;
    return 0.25 / max((n_dot_v * (1.0 - k) + k) * (n_dot_l * (1.0 - k) + k), 0.0001);
}

fn fresnel(cosine: f32, reflectance: vec3f) -> vec3f {
    return reflectance + (vec3f(1.0) - reflectance) * pow(clamp(1.0 - cosine, 0.0, 1.0), 5.0);
}

fn shadow_factor(light: Light, world_position: vec3f) -> f32 {
    if (light.shadow_layer < 0) {
        return 1.0;
    }
    let projected = light.shadow_matrix * vec4f(world_position, 1.0);
    let uv = projected.xy / projected.w * vec2f(0.5, -0.5) + vec2f(0.5, 0.5);
    let texel = 1.0 / vec2f(textureDimensions(shadow_maps));
    var lit = 0.0;
    for (var y = -1; y <= 1; y++) {
        for (var x = -1; x <= 1; x = x + 1) {
            let offset = vec2<f32>(vec2(x, y)) * texel;
            lit += textureSampleCompareLevel(shadow_maps, shadow_sampler, uv + offset,
                                             light.shadow_layer, projected.z / projected.w - 0.005);
        }
    }
    return lit / 9.0;
}

fn radiance(light: Light, surface: Surface, world_position: vec3f) -> vec3f {
    var to_light = -light.direction;
    var attenuation = 1.0;
    if (light.kind != LIGHT_DIRECTIONAL) {
        to_light = light.position - world_position;
        let reach = length(to_light) / light.range;
        attenuation = saturate(1.0 - pow(reach, 4.0)) / max(dot(to_light, to_light), 0.01);
    } else if (light.kind == LIGHT_SPOT && light.cone.x > 0.0) {
        attenuation *= smoothstep(light.cone.y, light.cone.x, dot(light.direction, -to_light));
    }
    let l = normalize(to_light);
    let h = normalize(l + surface.view);
    let n_dot_l = max(dot(surface.normal, l), 0.0);
    let f = fresnel(dot(h, surface.view), surface.reflectance);
    let specular = f * distribution(max(dot(surface.normal, h), 0.0), surface.roughness) *
                   visibility(abs(dot(surface.normal, surface.view)), n_dot_l, surface.roughness);
    let diffuse = (1.0 - f) * surface.albedo / PI;
    return (diffuse + specular) * light.color * light.intensity * attenuation * n_dot_l;
}

/* As a translator from another language writes it: every step has a name or a register. */
fn apply_fog_1(color_2 : ptr<function, vec3<f32>>, depth_3 : f32) {
  var weight : f32;
  let x_14 : f32 = camera.fog_range.x;
  let x_18 : f32 = camera.fog_range[1];
  scratch0.x = (-(x_14) + depth_3);
  let x_23 : f32 = scratch0.x;
  scratch0.y = (x_23 / (x_18 - x_14));
  let x_27 : vec4<f32> = scratch0;
  let x_29 : vec2<f32> = (vec2<f32>(x_27.y, x_27.y) * vec2<f32>(1.442695022f, -0.693147182f));
  let x_31 : vec4<f32> = scratch1;
  scratch1 = vec4<f32>(x_29.x, x_29.y, x_31.z, x_31.w);
  let x_35 : f32 = scratch1.x;
  is_fogged = (0.0f < x_35);
  let x_38 : bool = is_fogged;
  if (x_38) {
    let x_41 : f32 = scratch1.y;
    weight = exp2(x_41);
  } else {
    weight = 1.0f;
  }
  let x_46 : vec3<f32> = *(color_2);
  let x_47 : f32 = weight;
  let x_49 : vec3<f32> = ((x_46 * vec3<f32>(x_47, x_47, x_47)) + vec3<f32>(0.25f, 0.3125f, 0.375f));
  *(color_2) = select(x_46, x_49, ((bitcast<i32>(material.flags) & 4i) != 0i));
  return;
}

@fragment
fn fragment_main(input: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4<f32> {
    let base_color = material.base_color * textureSample(base_color_texture, material_sampler, input.uv);
    let bump = textureSample(normal_texture, material_sampler, input.uv).rgb * 2.0 - 1.0;
    let bitangent = cross(input.normal, input.tangent.xyz) * input.tangent.w;
    let frame = mat3x3<f32>(input.tangent.xyz, bitangent, input.normal);

    var surface: Surface;
    surface.normal = normalize(frame * bump) * select(-1.0, 1.0, is_front);
    surface.view = normalize(camera.position - input.world_position);
    surface.roughness = clamp(material.metallic_roughness.y, 0.045, 1.0);
    surface.albedo = base_color.rgb * (1.0 - material.metallic_roughness.x);
    surface.reflectance = mix(DIELECTRIC_REFLECTANCE, base_color.rgb, material.metallic_roughness.x);

    var color = scene.ambient * surface.albedo + material.emissive;
    if ((material.flags & 1u) != 0u) {
        let mirrored = reflect(-surface.view, surface.normal);
        color += textureSample(environment, material_sampler, mirrored).rgb * surface.reflectance;
    }
    for (var i = 0u; i < min(scene.count, MAX_LIGHTS); i += 1u) {
        let light = scene.lights[i];
        color += radiance(light, surface, input.world_position) * shadow_factor(light, input.world_position);
    }
    apply_fog_1(&color, input.clip_position.w);
    if (base_color.a < material.alpha_cutoff) {
        discard;
    }
    color = color * camera.exposure;
    return vec4<f32>(pow(color / (color + vec3(1.0)), vec3(1.0 / 2.2)), base_color.a);
}
