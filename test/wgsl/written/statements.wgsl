// Each form of loop, assignment and pointer, and the expressions that need parentheses.
struct Cell { @size(32) weight: f32, @align(16) hits: atomic<u32> }
@group(0) @binding(0) var<storage, read_write> cells: array<Cell>;
override count: u32 = 8;
var<workgroup> tile: array<vec2f, count * 2>;
var<private> total = f32(count) / 2;

fn bump(value: ptr<function, vec2i>, by: i32) {
  (*value).x++;
  *value *= by - -1;
}

@compute @workgroup_size(count)
fn main(@builtin(local_invocation_index) index: u32) {
  var steps = vec2i();
  for (var i = 0u; i < count; i++) {
    if (i == index) { continue; }
    cells[i + 1].weight += tile[i].y;
  }
  while (steps.x < 4) { bump(&steps, 2); }
  loop {
    let seen = atomicAdd(&cells[0].hits, 1u);
    continuing {
      total -= 1;
      break if seen > 9 || total < 0;
    }
  }
  switch (index) {
    case 1, 2: { steps <<= vec2u(1); }
    case 3, default: { break; }
  }
  let order = vec2((steps.x < steps.y), steps.y > 0);
  let parts = frexp(1.5);
  cells[index].weight = select(parts.fract, total, all(order & !order.yx));
}
