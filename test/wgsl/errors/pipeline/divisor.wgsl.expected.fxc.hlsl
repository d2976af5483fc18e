divisor.wgsl:2:84: error: integer division by zero
@compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) { _ = i / divisor; }
                                                                                   ^^^^^^^^^^^
