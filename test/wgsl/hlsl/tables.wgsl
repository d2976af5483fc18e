// For FXC, the large tables that are only read become constants, and the others stay variables.
alias Table = array<mat4x4f, 16>;
const ones = mat4x4f(vec4(1), vec4(1), vec4(1), vec4(1));
const table = Table(ones, mat4x4f(), ones, ones, ones, ones, ones, ones, ones, ones, ones, ones, ones,
                    ones, ones, ones);

@group(0) @binding(0) var<storage, read_write> out: array<f32>;
var<private> only_read = table;
var<private> written = table;
var<private> passed = table;

fn clear(p: ptr<private, Table>) { p[0] = mat4x4f(); }

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) id: vec3u) {
  let named = table;
  var local = table;
  var changed = table;
  written[id.y][1].x = 2;
  changed[id.y][1].x = 3;
  clear(&passed);
  let row = &only_read[id.x];
  out[0] = row[2][id.y] + named[id.x][0].x + local[id.x][0].x;
  out[1] = written[id.x][1].x + changed[id.x][1].x + passed[id.x][1].x;
}
