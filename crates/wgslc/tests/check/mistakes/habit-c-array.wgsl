var<private> weights: f32[4];
