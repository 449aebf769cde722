struct Light { position: vec3f, power: f32 }

fn f(light: Light) -> vec3f { return light.positon; }
