//! Which calls may reach one variable by two names.

use crate::{accept, refuse};

fn two_pointers(with_p: &str, with_q: &str) -> String {
    format!(
        "fn inner(p: ptr<function, vec2i>, q: ptr<function, vec2i>) {{ {with_p}; {with_q}; }}
         fn outer(p: ptr<function, vec2i>, q: ptr<function, vec2i>) {{ inner(q, p); }}
         fn main() {{ var a: array<vec2i, 2>; let first = &a[0]; outer(first, &a[1]); }}"
    )
}

#[test]
fn two_pointers_into_one_variable_conflict_if_both_are_used_and_one_writes() {
    accept(&two_pointers("_ = *p", "_ = q.x"));
    accept(&two_pointers("p.x++", "let unused = &*q"));
    for read in ["_ = *q", "_ = q.yx", "let r = q; _ = r[0]", "*q = vec2()"] {
        refuse(&two_pointers("p.x++", read), "the same variable");
    }
}

#[test]
fn a_read_counts_even_where_it_is_never_evaluated() {
    refuse(&two_pointers("p.x++", "_ = false && (*q).x > 0"), "the same variable");
    let ignore = "fn ignore(p: ptr<function, vec2i>) -> bool { return true; }";
    accept(&(two_pointers("p.x++", "_ = true || ignore(&*q)") + ignore));
}

#[test]
fn a_pointer_conflicts_with_a_use_by_name_at_any_depth() {
    // More variables than are settled at once.
    let variables: String = (0..130).map(|n| format!("var<private> g{n}: i32;")).collect();
    let shader = |by_name: &str, by_pointer: &str| {
        format!(
            "{variables} fn deep() {{ {by_name}; }}
             fn f(p: ptr<private, i32>) {{ deep(); {by_pointer}; }}
             fn main() {{ f(&g0); f(&g129); }}"
        )
    };
    accept(&shader("_ = g129", "_ = *p"));
    accept(&shader("g65 = g64", "*p = 1"));
    refuse(&shader("_ = g129", "*p = 1"), "`g129`, which `f` also reads");
    refuse(&shader("g0 = 1", "_ = *p"), "`g0`, which `f` also writes");
}

#[test]
fn builtins_read_and_write_through_pointers() {
    let shader = |call: &str| {
        format!(
            "var<workgroup> a: atomic<u32>;
             fn f(p: ptr<workgroup, atomic<u32>>) {{ atomicLoad(&a); {call}; }}
             fn main() {{ f(&a); }}"
        )
    };
    accept(&shader("atomicLoad(p)"));
    refuse(&shader("atomicAdd(p, 1)"), "also reads");
}
