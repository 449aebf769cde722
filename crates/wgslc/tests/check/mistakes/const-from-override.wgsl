override scale: f32;
const doubled = scale * 2;
