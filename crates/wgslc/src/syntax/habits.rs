//! The WGSL for syntax that people bring from GLSL, HLSL, Rust and early drafts of WGSL.

use super::token::TokenKind;

/// Help for an unexpected token, of this `kind` and `text`, which starts the `rest` of the source.
pub(super) fn help(kind: TokenKind, text: &str, rest: &str) -> Option<&'static str> {
    let after = rest[text.len()..].trim_start();
    let before_word = after.starts_with(char::is_alphabetic);
    Some(match text {
        "?" => "WGSL has no `?:` operator: write `select(if_false, if_true, condition)`",
        "#" => "WGSL has no preprocessor: use `const`, `override` and `alias` declarations",
        "\"" | "'" => "WGSL has no strings or characters",
        "\u{feff}" => "remove the byte order mark",
        "++" | "--" => "`++` and `--` are statements of their own, as in `i++;`",
        "->" if before_word => "to reach a member through a pointer, write `p.member`",
        "[" if rest.starts_with("[[") => "attributes are written as in `@location(0)`",
        ":" if rest.starts_with("::") => "WGSL has no paths: construct a value as in `vec3f(0)`",
        "<" if kind == TokenKind::OpenTemplate => {
            "this `<` and a later `>` form a template list: put a comparison in parentheses"
        }
        "as" if before_word => "convert a value by calling the type, as in `f32(x)`",
        "mut" if before_word => "declare a mutable variable with `var`",
        "type" | "typedef" | "using" if before_word => "name a type with `alias Name = Type;`",
        "static" | "pub" | "inline" | "export" if before_word => "WGSL has no such qualifier",
        "shared" | "groupshared" if before_word => "write `var<workgroup> name: Type;`",
        "layout" if after.starts_with('(') => {
            "use the attributes `@location`, `@group` and `@binding`"
        }
        "precision" | "highp" | "mediump" | "lowp" if before_word => {
            "WGSL has no precision qualifiers: use `f32` or `f16`"
        }
        "do" if after.starts_with('{') => {
            "write `loop { ... continuing { break if !condition; } }`"
        }
        "match" if before_word => "write `switch value { case 1 { ... } default { ... } }`",
        "fallthrough" if after.starts_with(';') => "give one case several selectors: `case 1, 2`",
        "elif" | "elseif" => "write `else if`",
        _ => return None,
    })
}

/// Help for an attribute or built-in value that goes by this name elsewhere.
pub(super) fn renamed(name: &str) -> Option<&'static str> {
    Some(match name {
        "stage" | "shader" => "write `@vertex`, `@fragment` or `@compute`",
        "numthreads" | "local_size" => "write `@workgroup_size`",
        "set" => "write `@group`",
        "flat" | "nointerpolation" => "write `@interpolate(flat)`",
        "frag_coord" | "gl_Position" | "gl_FragCoord" | "SV_Position" => "write `position`",
        "vertex_id" | "gl_VertexID" | "SV_VertexID" => "write `vertex_index`",
        "instance_id" | "gl_InstanceID" | "SV_InstanceID" => "write `instance_index`",
        "global_id" | "SV_DispatchThreadID" => "write `global_invocation_id`",
        _ => return None,
    })
}
