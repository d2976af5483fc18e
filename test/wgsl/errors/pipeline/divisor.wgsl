override divisor = 0u;
@compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) { _ = i / divisor; }
