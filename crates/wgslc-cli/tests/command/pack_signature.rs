//! `wgslc pack-signature`.

use std::io::Write;

use serde_json::{Value, json};

use crate::Project;

fn answer(arguments: &str, lines: &[String]) -> String {
    let project = Project::new();
    let mut child = project.command(arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(lines.join("\n").as_bytes()).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

fn request(stage: &str, method: &str, heights: &[u32]) -> String {
    let element = |rows| json!({"semantic": "A", "type": "float", "rows": rows, "cols": 2});
    let elements: Vec<Value> = heights.iter().map(element).collect();
    json!({"stage": stage, "io": "input", "method": method, "elements": elements}).to_string()
}

#[test]
fn each_line_gets_a_reply_whatever_came_before() {
    let lines = [
        request("pixel", "optimized", &[1, 1]),
        "{".to_owned(),
        request("pixel", "stacked", &[]),
        request("vertex", "optimized", &[1, 1, u32::MAX]),
    ];
    let output = answer("pack-signature", &lines);
    let replies: Vec<Value> = output.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(replies[0], json!({"rows": 1, "places": [[0, 0], [0, 2]]}));
    for reply in &replies[1..3] {
        assert!(reply["error"] == "InvalidInput" && reply["message"].is_string());
    }
    let places = json!([[0, 0], [1, 0], null]);
    assert_eq!(replies[3], json!({"error": "SignatureOverflow", "element": 2, "places": places}));
}

#[test]
fn the_grid_can_be_drawn() {
    let drawing = answer("pack-signature --draw", &[request("pixel", "optimized", &[1])]);
    assert_eq!(drawing, "   | x  | y  | z  | w  |\n 0 | A0 | A0 | .  | .  |\n\n");
}
