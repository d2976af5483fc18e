// Moves particles, and sorts them into the tiles of the screen with a scan in each workgroup.

const GROUP_SIZE = 256u;
const LOG_GROUP_SIZE = 8u;
const TILE_SHIFT = 4u;
const FLAG_ALIVE = 0x1u;
const FLAG_BOUNCES = 0x2u;

alias Bounds = vec4<i32>;

struct Settings {
    gravity: vec3<f32>,
    time_step: f32,
    tiles: vec2<u32>,
    particle_count: u32,
    seed: u32,
}

struct Particle {
    position: vec3<f32>,
    age: f32,
    velocity: vec3<f32>,
    flags: u32,
}

struct Counters {
    allocated: atomic<u32>,
    overflowed: atomic<u32>,
}

// How many entries a run of particles needs, and how many of them are alive.
struct Totals {
    entries: u32,
    alive: u32,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;
@group(0) @binding(2) var<storage, read_write> counters: Counters;
@group(0) @binding(3) var<storage, read_write> entries: array<u32>;
@group(0) @binding(4) var<storage> obstacles: array<vec4<f32>>;
@group(0) @binding(5) var density: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(6) var wind: texture_2d<f32>;

var<workgroup> totals: array<Totals, GROUP_SIZE>;
var<workgroup> occupied: array<atomic<u32>, 8>;
var<workgroup> first_entry: u32;

fn combine(a: Totals, b: Totals) -> Totals {
    return Totals(a.entries + b.entries, a.alive + b.alive);
}

fn next_random(state: ptr<function, u32>) -> f32 {
    var bits = *state * 747796405u + 2891336453u;
    *state = bits;
    bits = ((bits >> ((bits >> 28u) + 4u)) ^ bits) * 277803737u;
    return f32((bits >> 22u) ^ bits) / 4294967296.0;
}

fn advance(index: u32) -> Particle {
    var particle = particles[index];
    var state = settings.seed ^ (index * 0x9e3779b9u);
    let gust = textureLoad(wind, vec2<i32>(particle.position.xy), 0).xyz;
    particle.velocity += (settings.gravity + gust * next_random(&state)) * settings.time_step;

    for (var i = 0u; i < arrayLength(&obstacles); i++) {
        let away = particle.position - obstacles[i].xyz;
        if dot(away, away) > obstacles[i].w || (particle.flags & FLAG_ALIVE) == 0u {
            continue;
        }
        switch (particle.flags >> 1u) & 3u {
            case 0u: {
                particle.flags &= ~FLAG_ALIVE;
            }
            case 1u, 2u: {
                particle.velocity = reflect(particle.velocity, normalize(away)) * 0.8;
            }
            default: {
                particle.velocity = vec3(0.0);
            }
        }
        break;
    }
    particle.position = particle.position + particle.velocity * settings.time_step;
    particle.age -= settings.time_step;
    return particle;
}

// The tiles that the particle touches, as the least corner and the one past the greatest.
fn tile_bounds(particle: Particle) -> Bounds {
    let radius = max(particle.age * 0.5, 1.0);
    let low = vec2<i32>(floor(particle.position.xy - radius)) >> vec2(TILE_SHIFT);
    let high = vec2<i32>(ceil(particle.position.xy + radius)) >> vec2(TILE_SHIFT);
    let last = vec2<i32>(settings.tiles);
    return Bounds(clamp(low, vec2(0), last), clamp(high + 1, vec2(0), last));
}

@compute @workgroup_size(256)
fn main(
    @builtin(global_invocation_id) global_id: vec3<u32>,
    @builtin(local_invocation_id) local_id: vec3<u32>,
    @builtin(workgroup_id) group_id: vec3<u32>,
) {
    var bounds = Bounds();
    var own = Totals();
    if global_id.x < settings.particle_count {
        let particle = advance(global_id.x);
        particles[global_id.x] = particle;
        bounds = tile_bounds(particle);
        own.alive = particle.flags & FLAG_ALIVE;
        own.entries = own.alive * u32((bounds.z - bounds.x) * (bounds.w - bounds.y));
        atomicOr(&occupied[local_id.x / 32u], own.alive << (local_id.x % 32u));
    }

    // An inclusive scan, with two barriers in each step.
    var sum = own;
    totals[local_id.x] = sum;
    for (var step = 0u; step < LOG_GROUP_SIZE; step += 1u) {
        workgroupBarrier();
        if local_id.x >= 1u << step {
            sum = combine(totals[local_id.x - (1u << step)], sum);
        }
        workgroupBarrier();
        totals[local_id.x] = sum;
    }
    if local_id.x == GROUP_SIZE - 1u {
        first_entry = atomicAdd(&counters.allocated, sum.entries);
    }
    var next = workgroupUniformLoad(&first_entry) + sum.entries - own.entries;

    var tile = bounds.xy;
    while own.entries != 0u && tile.y < bounds.w {
        if next >= arrayLength(&entries) {
            atomicStore(&counters.overflowed, 1u);
            return;
        }
        entries[next] = ((u32(tile.y) * settings.tiles.x + u32(tile.x)) << 20u) | global_id.x;
        next++;
        tile.x += 1;
        if tile.x == bounds.z {
            tile = vec2(bounds.x, tile.y + 1);
        }
    }

    if local_id.x < 8u {
        let share = f32(countOneBits(atomicLoad(&occupied[local_id.x]))) * (1.0 / 32.0);
        let place = vec2(local_id.x, group_id.x / settings.tiles.x);
        textureStore(density, place, unpack4x8unorm(settings.seed) * share);
    }
}
