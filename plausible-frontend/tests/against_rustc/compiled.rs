//! What rustc makes of some expressions.

use crate::inputs::{Input, VARIABLES};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The one feature that is on.
pub const FEATURE: &str = "on";

#[derive(Debug, PartialEq)]
pub enum Outcome {
    /// As `Debug` writes it.
    Value(String),
    Panic,
    /// Some value. Only a model is so vague.
    Safe,
}

impl Outcome {
    /// Whether a proof could be false by it. A model that panics needlessly proves nothing.
    pub fn contradicts(&self, real: &Outcome) -> bool {
        match self {
            Outcome::Value(_) => self != real,
            Outcome::Safe => *real == Outcome::Panic,
            Outcome::Panic => false,
        }
    }
}

/// A file with a function `case0`, `case1` .. for each expression.
pub struct Library {
    pub root: PathBuf,
    pub edition: u32,
    count: usize,
}

impl Library {
    pub fn write(name: &str, items: &str, result: &str, expressions: &[&str]) -> Library {
        let folder = folder_for(name);
        let parameters = VARIABLES.map(|(name, ty)| format!("mut {name}: {ty}")).join(", ");
        let mut source = format!(
            "{items}\npub struct Any;\nimpl<T> PartialEq<T> for Any {{ fn eq(&self, _: &T) -> bool {{ true }} }}\n"
        );
        for (index, expression) in expressions.iter().enumerate() {
            source += &format!(
                "pub fn case{index}({parameters}) -> {result} {{ let value = {{ {expression} }}; value }}\n"
            );
        }
        fs::write(folder.join("cases.rs"), source).unwrap();
        Library { root: folder.join("cases.rs"), edition: 2024, count: expressions.len() }
    }

    /// The outcomes of each case, on each input.
    pub fn run(&self, inputs: &[Input]) -> Vec<Vec<Outcome>> {
        let names = VARIABLES.map(|(name, _)| name).join(", ");
        let types = VARIABLES.map(|(_, ty)| ty).join(", ");
        let cases: String = (0..self.count)
            .map(|index| format!("|({names})| Box::new(case{index}({names})),\n"))
            .collect();
        let values: String = inputs.iter().map(|own| format!("({}),\n", own.arguments())).collect();
        // Names that a macro brings in are resolved otherwise, so this is no `include!`.
        let source = fs::read_to_string(&self.root).unwrap();
        let main = format!(
            r#"{source}
            const CASES: &[fn(({types})) -> Box<dyn std::fmt::Debug>] = &[{cases}];
            fn main() {{
                std::panic::set_hook(Box::new(|_| ()));
                let inputs = vec![{values}];
                for case in CASES {{
                    for input in inputs.clone() {{
                        match std::panic::catch_unwind(|| case(input)) {{
                            Ok(value) => println!("{{value:?}}"),
                            Err(_) => println!(),
                        }}
                    }}
                }}
            }}"#
        );
        let (file, program) =
            (self.root.with_file_name("main.rs"), self.root.with_file_name("run"));
        fs::write(&file, main).unwrap();
        printed_by(rustc(self.edition).arg(file).arg("-o").arg(&program));
        let outcome = |line: &str| match line {
            "" => Outcome::Panic,
            value => Outcome::Value(value.to_owned()),
        };
        let printed = printed_by(&mut Command::new(program));
        let lines: Vec<&str> = printed.lines().collect();
        assert_eq!(lines.len(), self.count * inputs.len());
        lines
            .chunks(inputs.len())
            .map(|lines| lines.iter().copied().map(outcome).collect())
            .collect()
    }
}

pub fn folder_for(test: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("against_rustc").join(test);
    fs::create_dir_all(&folder).unwrap();
    folder
}

pub fn rustc(edition: u32) -> Command {
    let mut rustc = Command::new("rustc");
    rustc.args([
        &format!("--edition={edition}"),
        "--cap-lints=allow",
        "--error-format=short",
        &format!("--cfg=feature={FEATURE:?}"),
    ]);
    rustc
}

fn printed_by(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
