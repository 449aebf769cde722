type Color = vec4f;
const black = Color();
