struct Particles { items: array<vec4f>, count: u32 }
