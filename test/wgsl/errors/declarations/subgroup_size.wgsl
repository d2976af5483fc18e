enable subgroup_size_control, f16;
@compute @workgroup_size(24) @subgroup_size(12) fn uneven() {}
@fragment @subgroup_size(8) fn not_compute() {}
alias Odd = buffer<3>;
