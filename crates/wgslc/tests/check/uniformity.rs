//! Which barriers, derivatives and subgroup operations are proved uniform.

use wgslc::{Extension, Extensions, Limits, Severity};

use crate::{accept, errors_with, refuse};

const NOT_UNIFORM: &str = "must only be called from uniform control flow";

/// A compute shader in which `same` is uniform and `varies` is not.
fn compute(functions: &str, body: &str) -> String {
    format!(
        "enable subgroups;
         @group(0) @binding(0) var<uniform> setting: u32;
         var<workgroup> tile: array<u32, 4>;
         {functions}
         @compute @workgroup_size(64)
         fn main(@builtin(local_invocation_index) lane: u32, @builtin(subgroup_id) group: u32) {{
             let same = setting > 0;
             let varies = lane > 0;
             {body}
         }}"
    )
}

/// Whether a barrier may follow `body`, under the condition `x` that it leaves.
#[track_caller]
fn leaves_uniform(functions: &str, body: &str) -> bool {
    let source = compute(functions, &format!("var x: bool; {body} if x {{ workgroupBarrier(); }}"));
    let errors = errors_with(&source, Extensions::ALL, &Limits::default());
    assert!(errors.iter().all(|error| error.contains(NOT_UNIFORM)), "{errors:?}");
    errors.is_empty()
}

#[track_caller]
fn expect(functions: &str, uniform: &[&str], divergent: &[&str]) {
    uniform.iter().for_each(|body| assert!(leaves_uniform(functions, body), "{body}"));
    divergent.iter().for_each(|body| assert!(!leaves_uniform(functions, body), "{body}"));
}

#[test]
fn control_flow_comes_together_again_unless_a_branch_can_leave() {
    let uniform = [
        "if varies { tile[0] = 1; }",
        "if same { return; } else if varies {}",
        "loop { if varies { break; } }",
        "switch lane { case 0 { break; } default {} }",
    ];
    let divergent = [
        "if varies { return; }",
        "if varies {} else if same { return; }",
        "while same { if varies { return; } }",
        "loop { workgroupBarrier(); continuing { break if varies; } }",
        "for (; same;) { switch lane { case 0 { continue; } default {} } workgroupBarrier(); }",
    ];
    expect("", &uniform, &divergent);
}

#[test]
fn a_variable_has_the_values_that_reach_it() {
    let uniform = [
        "x = varies; x = same;",
        "x = varies; if same { x = true; } else { x = false; }",
        "if same { x = varies; return; }",
        "loop { x = varies; x = same; if same { break; } x = varies; }",
        "var v = vec2(varies); v.yx = vec2(same); x = v.x;",
    ];
    let divergent = [
        "if varies { x = true; }",
        "x = varies; if same { x = true; }",
        "loop { if same { break; } x = varies; if same { break; } x = same; }",
        "var y: bool; while same { x = y; y = varies; }",
        "var y: bool; let p = &y; while same { x = y; *p = varies; }",
        "loop { var y: bool; if same { y = varies; continue; } continuing { x = y; break if same; } }",
        "switch setting { case 0 { x = varies; } default { x = same; } }",
        "var v = vec2(varies); v.y = same; x = v.y;",
        "var v = vec2(varies); x = all((&v).yx);",
        "var v: vec2<bool>; v[lane] = true; x = v.x;",
    ];
    expect("", &uniform, &divergent);
}

#[test]
fn writable_memory_varies_but_its_address_does_not() {
    let uniform = ["x = workgroupUniformLoad(&tile[setting]) > 0;"];
    expect("", &uniform, &["x = tile[0] > 0;", "let p = &tile; x = p[0] > 0;"]);
    refuse(&compute("", "_ = workgroupUniformLoad(&tile[lane]);"), "argument of");
}

#[test]
fn values_and_requirements_pass_through_calls() {
    let functions = "
        fn first(a: bool, b: bool) -> bool { return a; }
        fn put(p: ptr<function, bool>, value: bool) { *p = value; }
        fn swap(p: ptr<function, bool>, q: ptr<function, bool>) { let t = *p; *p = *q; *q = t; }
        fn wait(condition: bool) -> bool { if condition { storageBarrier(); } return true; }";
    let uniform = [
        "x = first(same, varies);",
        "x = varies; put(&x, same);",
        "x = varies; var y = same; swap(&x, &y);",
        "_ = same && wait(same);",
    ];
    let divergent = [
        "x = first(varies, same);",
        "if varies { put(&x, true); }",
        "var y = varies; swap(&x, &y);",
        "var a = array(varies, varies); put(&a[0], same); x = a[1];",
        "_ = wait(varies);",
        "_ = varies && wait(same);",
    ];
    expect(functions, &uniform, &divergent);
}

#[test]
fn a_subgroup_operation_needs_agreement_only_within_its_subgroup() {
    let source = compute("", "if group > 0 && subgroupAny(same) { _ = subgroupElect(); }");
    accept(&source);
    let without = Extensions::ALL.without(Extension::SubgroupUniformity);
    assert!(errors_with(&source, without, &Limits::default())[0].contains(NOT_UNIFORM));
    refuse(&compute("", "if group > 0 { workgroupBarrier(); }"), NOT_UNIFORM);
    refuse(&compute("", "_ = subgroupShuffleUp(1, lane);"), "argument of");
}

#[test]
fn the_filter_at_the_builtin_sets_the_severity() {
    let fragment = |at_builtin: &str, at_caller: &str| {
        format!(
            "{at_builtin} fn slope() -> f32 {{ return dpdx(1.0); }}
             @fragment {at_caller} fn main(@location(0) x: f32) {{ if x > 0 {{ _ = slope(); }} }}"
        )
    };
    let severities = |filter| {
        let shader = wgslc::check(&fragment(filter, "")).unwrap();
        shader.warnings().iter().map(|warning| warning.severity).collect::<Vec<_>>()
    };
    assert_eq!(severities("@diagnostic(off, derivative_uniformity)"), []);
    assert_eq!(severities("@diagnostic(info, derivative_uniformity)"), [Severity::Info]);
    refuse(&fragment("", "@diagnostic(off, derivative_uniformity)"), NOT_UNIFORM);
}

fn each(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn many_variables_under_many_branches_take_a_few_steps_each() {
    const COUNT: usize = 2000;
    let mut limits = Limits::default();
    limits.uniformity_steps = 50 * COUNT as u32;
    let variables = each(COUNT, |n| format!("var v{n}: bool;"));
    let breaks = each(COUNT, |n| format!("v{n} = same; if same {{ break; }}"));
    let cases = each(COUNT, |n| format!("case {n} {{ v{n} = same; }}"));
    for branches in [
        each(COUNT, |n| format!("if same {{ v{n} = same; }}")),
        each(COUNT, |n| format!("if same {{ v{n} = same; }} else ")) + "{}",
        each(COUNT, |n| format!("while same {{ v{n} = same; }}")),
        format!("loop {{ {breaks} }}"),
        format!("switch setting {{ {cases} default {{}} }}"),
    ] {
        let source = compute("", &format!("{variables} {branches} if v0 {{ storageBarrier(); }}"));
        assert_eq!(errors_with(&source, Extensions::ALL, &limits), [""; 0]);
    }
}

#[test]
fn many_variables_under_deep_nesting_meet_a_named_limit() {
    let mut limits = Limits::default();
    limits.uniformity_steps = 100_000;
    let body = [
        each(200, |n| format!("var v{n}: bool;")),
        "if same {".repeat(100),
        each(200, |n| format!("v{n} = same;")),
        "storageBarrier(); }".repeat(100),
    ];
    let errors = errors_with(&compute("", &body.concat()), Extensions::ALL, &limits);
    std::assert_matches!(&errors[..], [only] if only.contains("`uniformity_steps`"));
}
