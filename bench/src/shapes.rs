//! Checks that cost grows in step with the input, on generated shaders of two sizes.

use wgslc::TargetOptions;

use crate::{Fallible, callgrind, memory};

const SIZES: [usize; 2] = [2_000, 20_000];

/// What ten times the items may cost.
const MOST_GROWTH: f64 = 12.0;

/// Gives the declarations, and the body of the entry point, of a shader of so many items.
type Shape = fn(usize) -> [String; 2];

const SHAPES: [(&str, Shape); 7] = [
    ("statements", statements),
    ("functions", functions),
    ("structs", structs),
    ("reversed constants", reversed_constants),
    ("reused name", reused_name),
    ("constant table", constant_table),
    ("branches before barrier", branches_before_barrier),
];

/// A line for each item. Its number has a fixed width, so that the text grows as the items do.
fn lines(items: usize, line: impl Fn(usize) -> String) -> String {
    (100_000..100_000 + items).map(|number| line(number) + "\n").collect()
}

fn statements(items: usize) -> [String; 2] {
    [String::new(), lines(items, |n| format!("let v{n} = data[x % {n}u]; x = x * 3u + v{n};"))]
}

fn functions(items: usize) -> [String; 2] {
    let declarations = lines(items, |n| format!("fn f{n}(a: u32) -> u32 {{ return a ^ {n}u; }}"));
    [declarations, lines(items, |n| format!("x = f{n}(x);"))]
}

fn structs(items: usize) -> [String; 2] {
    let declarations = lines(items, |n| format!("struct S{n} {{ a: u32, b{n}: vec2f }}"));
    [declarations, lines(items, |n| format!("var s{n} = S{n}(x, vec2f()); x += s{n}.a;"))]
}

fn reversed_constants(items: usize) -> [String; 2] {
    let chain = lines(items, |n| format!("const c{n} = c{} + 1u;", n + 1));
    [format!("{chain}const c{} = 0u;", 100_000 + items), "x += c100000;".into()]
}

fn reused_name(items: usize) -> [String; 2] {
    [String::new(), lines(items, |n| format!("{{ var name = x ^ {n}u; x += name; }}"))]
}

fn constant_table(items: usize) -> [String; 2] {
    let entries = lines(items, |n| format!("{n}.5,"));
    [format!("const table = array<f32, {items}>({entries});"), "x = u32(table[x]);".into()]
}

fn branches_before_barrier(items: usize) -> [String; 2] {
    let variables = lines(items, |n| format!("var v{n} = 0u;"));
    let branches = lines(items, |n| format!("if group.x == {n}u {{ v{n} = group.y; }}"));
    let uses = lines(items, |n| format!("x += v{n};"));
    [String::new(), format!("{variables}{branches}{uses}if x > 0u {{ workgroupBarrier(); }}")]
}

fn source([declarations, body]: [String; 2]) -> String {
    format!(
        "@group(0) @binding(0) var<storage, read_write> data: array<u32>;
        {declarations}
        @compute @workgroup_size(64) fn main(@builtin(workgroup_id) group: vec3u) {{
            var x = group.z;
            {body}
            data[0] = x;
        }}"
    )
}

pub fn print(filter: &str, targets: &[TargetOptions]) -> Fallible {
    let shapes: Vec<_> = (SHAPES.into_iter().filter(|(name, _)| name.contains(filter)))
        .map(|(name, shape)| (name, SIZES.map(|items| source(shape(items)))))
        .collect();
    let mut jobs = Vec::new();
    for (name, sources) in &shapes {
        for options in targets {
            jobs.extend(sources.iter().map(|source| (name, source, options)));
        }
    }
    let compile =
        |&(_, source, options): &(_, &String, _)| crate::compile(source, &vec![], options);
    let counts = callgrind::count(&jobs, |job| drop(compile(job)))?;

    println!("growth from {} to {} items   instructions   memory", SIZES[0], SIZES[1]);
    let mut worst = 0.0_f64;
    for (jobs, counts) in jobs.chunks(SIZES.len()).zip(counts.chunks(SIZES.len())) {
        let (name, _, options) = jobs[0];
        let target = options.target().name();
        jobs.iter().try_for_each(compile).map_err(|error| format!("{name}, {target}: {error}"))?;
        let peak = |job| memory::measure(|| drop(compile(job))).peak_bytes as f64;
        let memory = peak(&jobs[1]) / peak(&jobs[0]);
        let instructions = counts[1].total as f64 / counts[0].total as f64;
        println!("{name:<24} {target:<9}{instructions:>11.2}x{memory:>8.2}x");
        worst = worst.max(instructions).max(memory);
    }
    if worst > MOST_GROWTH {
        return Err(format!("a cost grows {worst:.1} times, more than {MOST_GROWTH}").into());
    }
    Ok(())
}
