//! Prints the figures of one comparison.

use std::time::Duration;

use crate::inputs::LARGE_FILE;
use crate::memory::Usage;

const LARGEST: usize = 10;

pub struct Row<'a> {
    pub name: &'a str,
    pub bytes: usize,
    pub wgslc: Cost,
    pub naga: Cost,
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub time: Duration,
    pub usage: Usage,
}

impl Row<'_> {
    fn speedup(&self) -> f64 {
        self.naga.time.div_duration_f64(self.wgslc.time)
    }

    /// wgslc's peak as a part of naga's.
    fn memory(&self) -> f64 {
        self.wgslc.usage.peak_bytes as f64 / self.naga.usage.peak_bytes as f64
    }
}

pub fn print(title: &str, mut rows: Vec<Row>, files: usize, per_file: bool) {
    println!("{title}: {} of {files} files count", rows.len());
    rows.sort_by(|a, b| a.speedup().total_cmp(&b.speedup()));
    let Some(worst) = rows.first() else { return };
    println!(
        "  speed-up, geometric mean   {:>9.2}x",
        geometric_mean(&rows.iter().collect::<Vec<_>>())
    );
    let large: Vec<_> = rows.iter().filter(|row| row.bytes > LARGE_FILE).collect();
    if !large.is_empty() {
        println!(
            "    over 16 kB               {:>9.2}x  {} files",
            geometric_mean(&large),
            large.len()
        );
    }
    println!("    worst file               {:>9.2}x  {}", worst.speedup(), worst.name);
    if let Some(row) = largest(&rows).max_by(|a, b| a.memory().total_cmp(&b.memory())) {
        println!("  peak, worst of ten largest {:>9.2}x  {}", row.memory(), row.name);
    }

    let (wgslc, naga) = (totals(&rows, |row| row.wgslc), totals(&rows, |row| row.naga));
    println!("  {:<26} {:>10} {:>10}", "", "wgslc", "naga");
    for ((title, ours), (_, theirs)) in wgslc.into_iter().zip(naga) {
        println!("  {title:<26} {ours:>10.1} {theirs:>10.1}");
    }
    if per_file {
        println!("  speed-up     bytes  wgslc µs   naga µs  allocations  memory  file");
        for row in &rows {
            let Row { name, bytes, wgslc, naga } = row;
            let (ours, theirs) = (microseconds(wgslc.time), microseconds(naga.time));
            let (speedup, allocations, memory) =
                (row.speedup(), wgslc.usage.allocations, row.memory());
            println!(
                "  {speedup:>7.2}x {bytes:>9} {ours:>9.1} {theirs:>9.1} {allocations:>12} {memory:>6.2}x  {name}"
            );
        }
    }
    println!();
}

fn totals(rows: &[Row], cost: fn(&Row) -> Cost) -> [(&'static str, f64); 4] {
    let mut times: Vec<_> = rows.iter().map(|row| cost(row).time).collect();
    times.sort();
    let bytes: usize = rows.iter().map(|row| row.bytes).sum();
    let allocations: u64 = rows.iter().map(|row| cost(row).usage.allocations).sum();
    let peaks: isize = largest(rows).map(|row| cost(row).usage.peak_bytes).sum();
    [
        ("MB/s", bytes as f64 / microseconds(times.iter().sum())),
        ("median file, µs", microseconds(times[times.len() / 2])),
        ("allocations per file", allocations as f64 / rows.len() as f64),
        ("peak kB, ten largest, mean", peaks as f64 / 1000.0 / rows.len().min(LARGEST) as f64),
    ]
}

fn largest<'a>(rows: &'a [Row]) -> impl Iterator<Item = &'a Row<'a>> {
    let mut rows: Vec<_> = rows.iter().collect();
    rows.sort_by_key(|row| std::cmp::Reverse(row.bytes));
    rows.into_iter().take(LARGEST)
}

fn geometric_mean(rows: &[&Row]) -> f64 {
    (rows.iter().map(|row| row.speedup().ln()).sum::<f64>() / rows.len() as f64).exp()
}

fn microseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e6
}
