alias Wide = atomic<vec2u>;
