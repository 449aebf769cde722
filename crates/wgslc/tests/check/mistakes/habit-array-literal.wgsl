const primes = [2, 3, 5];
// ----
// error: expected an expression, found `[`
//  --> shader.wgsl:1:16
//   |
// 1 | const primes = [2, 3, 5];
//   |                ^
//   |
//   = help: construct a value by calling its type, as in `array(1, 2, 3)`
