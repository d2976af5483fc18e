enable f64;
enable subgroup;
requires pointer_composite_acess;
diagnostic(loud, derivative_uniformity);
enable 16;
