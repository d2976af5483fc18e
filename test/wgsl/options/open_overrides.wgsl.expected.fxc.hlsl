open_overrides.wgsl: error: only SPIR-V can keep overrides open
