//! Failures saved under the package.

use crate::scratch::Scratch;
use std::fs;
use std::path::PathBuf;

const RECALLED: &str = "1 case, then 0 runs";

fn files(scratch: &Scratch) -> Vec<PathBuf> {
    let folder = scratch.root.join("members/threads/plausible-failures");
    fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

/// A workspace in which `few_replies` has failed once, and the file that it saved.
fn after_a_failure() -> (Scratch, PathBuf) {
    let scratch = Scratch::new();
    scratch.failing("", "few_replies").fails().omits(RECALLED).says("saved ");
    let [file] = files(&scratch).try_into().unwrap();
    (scratch, file)
}

#[test]
#[ignore = "builds packages"]
fn a_saved_failure_is_run_first_whatever_its_line_endings() {
    let (scratch, file) = after_a_failure();
    scratch.failing("", "few_replies").fails().says(RECALLED);
    let text = fs::read_to_string(&file).unwrap();
    fs::write(&file, format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    scratch.failing("", "few_replies").fails().says(RECALLED).omits("warning ");
    assert_eq!(files(&scratch), [file]);
}

#[test]
#[ignore = "builds packages"]
fn once_fixed_it_uses_up_none_of_the_cases() {
    let (scratch, _) = after_a_failure();
    scratch.failing("MOST_REPLIES=1000", "few_replies").passes().says("1000 cases");
}

#[test]
#[ignore = "builds packages"]
fn it_is_reported_stale_when_the_type_gains_a_field() {
    let (scratch, _) = after_a_failure();
    scratch.edit(
        "members/threads/src/lib.rs",
        "pub body: String,",
        "pub body: String, pub votes: u8,",
    );
    scratch.failing("", "few_replies").fails().says("is stale").says("votes: 0");
}

#[test]
#[ignore = "builds packages"]
fn a_damaged_file_is_reported_and_kept() {
    let (scratch, file) = after_a_failure();
    let text = fs::read_to_string(&file).unwrap();
    let cut_short = &text.as_bytes()[..text.len() - 3];
    for damaged in [cut_short, text.replace("v1.", "v9.").as_bytes(), b"", b"\xff\xfe"] {
        fs::write(&file, damaged).unwrap();
        scratch.failing("", "few_replies").fails().says("is damaged").says("3 vs 3");
        assert_eq!(fs::read(&file).unwrap(), damaged);
    }
    assert_eq!(files(&scratch).len(), 2);
}

#[test]
#[ignore = "builds packages"]
fn a_folder_that_cannot_be_written_loses_no_report() {
    // No one can make a folder inside a file, whereas permissions do not stop root.
    let ran = Scratch::new().failing("PLAUSIBLE_FAILURES=Cargo.toml/failures", "few_replies");
    ran.fails().says("could not be saved").says("3 vs 3").says("PLAUSIBLE_REPLAY=");
}

#[test]
#[ignore = "builds packages"]
fn parallel_processes_leave_one_whole_file() {
    let scratch = Scratch::new();
    let test = "cargo test -p threads --test failing";
    scratch
        .run(&format!("{test} --no-run; for n in 1 2 3 4 5 6; do {test} few_replies & done; wait"))
        .omits("could not be saved")
        .omits("damaged");
    assert_eq!(files(&scratch).len(), 1);
    scratch.failing("", "few_replies").fails().says(RECALLED);
}

#[test]
#[ignore = "builds packages"]
fn check_saves_nothing() {
    let scratch = Scratch::new();
    scratch.run("cargo test -p threads --test claims -- two_comments").passes().says("1 passed");
    assert_eq!(files(&scratch), [] as [PathBuf; 0]);
}
