diagnostic(off, derivative_uniformity);
diagnostic(off, derivative_uniformity);
diagnostic(warning, derivative_uniformity);
diagnostic(off, derivative_uniformty);
diagnostic(off, vendor.rule);

@diagnostic(off, subgroup_uniformity) @diagnostic(off, subgroup_uniformity)
fn f() {}
