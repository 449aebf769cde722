const float PI = 3.14159;
const TAU = 2 * PI;
