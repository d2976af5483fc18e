enable atomic_vec2u_min_max;

struct Cell { nearest: atomic<vec2u> }
var<workgroup> cells: array<Cell, 2>;
alias Signed = atomic<vec2i>;
@group(0) @binding(0) var<storage, read_write> wide: atomic<vec2u>;
@group(0) @binding(1) var<storage, read_write> narrow: atomic<u32>;

fn f() {
  _ = atomicLoad(&wide);
  atomicStoreMax(&narrow, vec2u());
  atomicStoreMin(&wide, 1u);
  _ = atomicStoreMin(&wide, vec2u());
}
