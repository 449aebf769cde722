//! The rules of MSL that clang cannot enforce: which attribute may stand where, on what type, and
//! that every pointer and reference has an address space.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};

use super::syntax::{ADDRESS_SPACES, Declaration, Source, split_attribute};
use crate::compiler::Stage;

/// Where an attribute stands.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Position {
    KernelFunction,
    OtherFunction,
    KernelParameter,
    VertexParameter,
    FragmentParameter,
    VertexInput,
    VertexOutput,
    FragmentInput,
    FragmentOutput,
    ArgumentBufferMember,
}

#[derive(Clone, Copy)]
enum Argument {
    None,
    Below(u64),
    OneOf(&'static [&'static str]),
    Name,
}

#[derive(Clone, Copy)]
enum Types {
    Only(&'static str),
    /// A scalar or vector, but not of bools.
    Numbers,
    /// A pointer or reference into one of these address spaces.
    Indirect(&'static [&'static str]),
    Texture,
    /// The attribute only qualifies another, or stands on a whole struct or function.
    Any,
}

/// From the attribute tables of the Metal Shading Language Specification, chapter 5.
fn rule(name: &str) -> Option<(&'static [Position], Argument, Types)> {
    use Position::*;
    use {Argument::Below, Types::Only};
    const PARAMETER: &[Position] = &[KernelParameter, VertexParameter, FragmentParameter];
    const NONE: Argument = Argument::None;
    Some(match name {
        "max_total_threads_per_threadgroup" => (&[KernelFunction], Below(1 << 32), Types::Any),
        "buffer" => (PARAMETER, Below(31), Types::Indirect(&["device", "constant"])),
        "texture" => (PARAMETER, Below(128), Types::Texture),
        "sampler" => (PARAMETER, Below(16), Only("sampler")),
        "threadgroup" => (&[KernelParameter], Below(31), Types::Indirect(&["threadgroup"])),
        "id" => (&[ArgumentBufferMember], Below(1 << 32), Types::Any),
        "stage_in" => (&[VertexParameter, FragmentParameter], NONE, Types::Any),
        "thread_position_in_grid"
        | "thread_position_in_threadgroup"
        | "threadgroup_position_in_grid"
        | "threadgroups_per_grid" => (&[KernelParameter], NONE, Only("uint3")),
        "thread_index_in_threadgroup"
        | "simdgroup_index_in_threadgroup"
        | "simdgroups_per_threadgroup" => (&[KernelParameter], NONE, Only("uint")),
        "thread_index_in_simdgroup" | "threads_per_simdgroup" => {
            (&[KernelParameter, FragmentParameter], NONE, Only("uint"))
        }
        "vertex_id" | "instance_id" => (&[VertexParameter], NONE, Only("uint")),
        "attribute" => (&[VertexInput], Below(31), Types::Numbers),
        "position" => (&[VertexOutput, FragmentParameter], NONE, Only("float4")),
        "invariant" => (&[VertexOutput], NONE, Types::Any),
        "point_size" | "clip_distance" => (&[VertexOutput], NONE, Only("float")),
        "user" => (&[VertexOutput, FragmentInput], Argument::Name, Types::Numbers),
        "flat"
        | "center_perspective"
        | "center_no_perspective"
        | "centroid_perspective"
        | "centroid_no_perspective"
        | "sample_perspective"
        | "sample_no_perspective" => (&[VertexOutput, FragmentInput], NONE, Types::Any),
        "front_facing" => (&[FragmentParameter], NONE, Only("bool")),
        "sample_id" | "primitive_id" => (&[FragmentParameter], NONE, Only("uint")),
        "sample_mask" => (&[FragmentParameter, FragmentOutput], NONE, Only("uint")),
        "color" => (&[FragmentParameter, FragmentOutput], Below(8), Types::Numbers),
        "index" => (&[FragmentOutput], Below(2), Types::Any),
        "depth" => (&[FragmentOutput], Argument::OneOf(&["any", "greater", "less"]), Only("float")),
        _ => return None,
    })
}

pub fn check(source: &Source) -> Result<()> {
    ensure!(source.function.name != "main", "no function may be called `main`");
    check_address_spaces(source)?;
    let (function, parameter, input, output) = match source.stage {
        Stage::Compute => (Position::KernelFunction, Position::KernelParameter, None, None),
        Stage::Vertex => (
            Position::OtherFunction,
            Position::VertexParameter,
            Some(Position::VertexInput),
            Some(Position::VertexOutput),
        ),
        Stage::Fragment => (
            Position::OtherFunction,
            Position::FragmentParameter,
            Some(Position::FragmentInput),
            Some(Position::FragmentOutput),
        ),
    };
    let mut checked =
        check_attributes(&source.function, function)? + check_all(&source.parameters, parameter)?;
    for parameter in &source.parameters {
        let position =
            if parameter.has("stage_in") { input } else { Some(Position::ArgumentBufferMember) };
        if parameter.has("stage_in") || source.is_argument_buffer(parameter) {
            let members = source.members(parameter);
            ensure!(!members.is_empty(), "`{}` must be a struct with members", parameter.name);
            checked += check_all(members, position.context("a kernel has no stage input")?)?;
        }
    }
    if source.function.ty != ["void"] {
        checked += check_all(source.outputs(), output.context("a kernel must return void")?)?;
    }
    let has_position = source.outputs().iter().any(|output| output.has("position"));
    ensure!(has_position || source.stage != Stage::Vertex, "a vertex function needs a position");
    let lists = source.tokens.iter().filter(|token| token.starts_with("[["));
    let all: usize = lists.map(|list| list.split(',').count()).sum();
    ensure!(checked == all, "an attribute stands outside the entry point's interface");
    Ok(())
}

/// Checks the parameters of a function or the members of a struct. Returns the attributes seen.
fn check_all(declarations: &[Declaration], position: Position) -> Result<usize> {
    let mut connections = BTreeSet::new();
    declarations.iter().try_fold(0, |count, declaration| {
        let (name, connection) = (declaration.name, declaration.connection());
        ensure!(!connection.is_empty(), "`{name}` has no attribute");
        ensure!(connections.insert(connection), "two declarations have the attribute of `{name}`");
        let is_integer = declaration.base_type().contains("int");
        let is_interpolated = position == Position::FragmentInput && !declaration.has("flat");
        ensure!(!(is_integer && is_interpolated), "the integer input `{name}` must be flat");
        Ok(count + check_attributes(declaration, position)?)
    })
}

fn check_attributes(declaration: &Declaration, position: Position) -> Result<usize> {
    for attribute in &declaration.attributes {
        let (name, argument) = split_attribute(attribute);
        let Some((positions, wanted, types)) = rule(name) else {
            bail!("unknown attribute `{name}`")
        };
        ensure!(positions.contains(&position), "`{name}` may not stand on a {position:?}");
        let argument_fits = match (wanted, argument) {
            (Argument::None, None) | (Argument::Name, Some(_)) => true,
            (Argument::Below(end), Some(text)) => {
                text.parse().is_ok_and(|number: u64| number < end)
            }
            (Argument::OneOf(words), Some(word)) => words.contains(&word),
            _ => false,
        };
        ensure!(argument_fits, "the argument of `{attribute}` is wrong or out of range");
        let (base, ty) = (declaration.base_type(), &declaration.ty);
        let type_fits = match types {
            Types::Any => true,
            Types::Indirect(spaces) => {
                declaration.is_indirect() && ty.iter().any(|word| spaces.contains(word))
            }
            _ if declaration.is_indirect() || (declaration.is_array && name != "clip_distance") => {
                false
            }
            Types::Only(wanted) => base == wanted,
            Types::Numbers => NUMBERS.contains(&base.trim_end_matches(['2', '3', '4'])),
            Types::Texture => base.starts_with("texture") || base.starts_with("depth"),
        };
        ensure!(type_fits, "`{name}` may not stand on the type `{}`", ty.join(" "));
    }
    Ok(declaration.attributes.len())
}

const NUMBERS: [&str; 4] = ["int", "uint", "half", "float"];

/// Where a `*` or `&` follows a type, an address space must come before that type.
fn check_address_spaces(source: &Source) -> Result<()> {
    let tokens = &source.tokens;
    let is_type = |word: &str| {
        let stem = word.trim_start_matches("packed_").trim_start_matches("atomic_");
        let scalar = match stem.as_bytes() {
            [.., b'2'..=b'4', b'x', b'2'..=b'4'] => &stem[..stem.len() - 3],
            [.., b'2'..=b'4'] => &stem[..stem.len() - 1],
            _ => stem,
        };
        NUMBERS.contains(&scalar)
            || ["bool", "char", "ulong", "void"].contains(&scalar)
            || source.structs.contains_key(word)
    };
    for index in 1..tokens.len() {
        let is_template = tokens.get(index + 1) == Some(&"<") && tokens[index] == "Array";
        if tokens[index - 1] == "." || !(is_template || is_type(tokens[index])) {
            continue;
        }
        let mut depth = 0;
        let mut rest = tokens[index + 1..].iter();
        let after = rest.find(|&&token| {
            let was_outside = depth == 0;
            depth += i32::from(token == "<") - i32::from(token == ">");
            was_outside && token != "<"
        });
        let before = tokens[..index].iter().rfind(|&&token| token != "const");
        let has_space = before.is_some_and(|word| ADDRESS_SPACES.contains(word));
        // In `a &= b` and `a & 1`, a variable may have the name of a struct.
        let is_operand =
            |next: &&str| next.starts_with(|it: char| it == '=' || it.is_ascii_digit());
        let is_indirect =
            matches!(after, Some(&("*" | "&"))) && !rest.next().is_some_and(is_operand);
        ensure!(
            has_space || !is_indirect,
            "a pointer or reference to `{}` has no address space",
            tokens[index]
        );
    }
    Ok(())
}
