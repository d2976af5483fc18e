// Entry point: main
override count: u32 = 8u;

struct Cell {
  @align(16) @size(32) weight: f32,
  hits: atomic<u32>,
}

@group(0) @binding(0) var<storage, read_write> cells: array<Cell>;
var<workgroup> tile: array<vec2f, count * 2u>;
var<private> total: f32 = f32(count) / 2.0;

fn bump(value: ptr<function, vec2i>, by: i32) {
  (*value).x++;
  *value *= by - -1;
}

@compute @workgroup_size(count)
fn main(@builtin(local_invocation_index) index: u32) {
  var steps: vec2i;
  for (var i = 0u; i < count; i++) {
    if (i == index) {
      continue;
    }
    cells[i + 1u].weight += tile[i].y;
  }
  while (steps.x < 4) {
    bump(&steps, 2);
  }
  loop {
    let seen = atomicAdd(&cells[0].hits, 1u);
    continuing {
      total -= 1.0;
      break if seen > 9u || total < 0.0;
    }
  }
  switch (index) {
    case 1u, 2u: {
      steps <<= vec2u(1u);
    }
    case 3u, default: {
      break;
    }
  }
  let order = vec2<bool>((steps.x < steps.y), steps.y > 0);
  let parts = frexp(1.5);
  cells[index].weight = select(parts.fract, total, all(order & !order.yx));
}
