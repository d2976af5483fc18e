mentioned_override.wgsl:1:10: error: the override 'limit' has no default, and was given no value
override limit: u32;
         ^^^^^
