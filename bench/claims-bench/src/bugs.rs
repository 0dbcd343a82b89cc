//! How often each planted bug is found and shrunk to its smallest witness, at default settings.

use crate::planted;

const SEEDS: u64 = 50;

pub fn table() {
    println!(
        "| problem | found, of {SEEDS} | smallest | mean cases | mean shrink runs |\n|---|---|---|---|---|"
    );
    for problem in planted::trees().into_iter().chain(planted::challenges()) {
        let reports: Vec<_> =
            (0..SEEDS).map(problem.run).filter(|report| report.witness().is_some()).collect();
        let smallest =
            reports.iter().filter(|report| report.witness() == Some(&problem.smallest)).count();
        let mean = |measure: fn(&plausible::Report) -> u64| {
            reports.iter().map(measure).sum::<u64>() / reports.len().max(1) as u64
        };
        let (cases, runs) = (mean(plausible::Report::cases), mean(plausible::Report::shrink_runs));
        println!("| {} | {} | {smallest} | {cases} | {runs} |", problem.name, reports.len());
    }
}
