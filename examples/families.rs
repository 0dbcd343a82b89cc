//! The catalogue of families from the command line. With no arguments, it checks them all.

use plausible::families::{AnyFamily, BigUint, Checks, Decline, Findings, catalogue};
use std::fmt;
use std::process::ExitCode;
use std::str::FromStr;

const USAGE: &str = "\
usage: families                           run the guard, every check and every law
       families guard                     run the guard alone
       families honesty                   measure time and memory against the declared costs
       families list                      name the families and their parameters
       families count FAMILY PARAM...     print the count, `infinite` or `open`
       families at FAMILY PARAM... RANK   print the member at a 0-based rank";

const ALL_CHECKS: &[&str] = &["run", "--features", "families", "--example", "families"];

enum Error {
    Usage,
    NoSuchFamily(String),
    NotANumber(String),
    Declined(AnyFamily, Decline),
    Failed,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Error::Usage => f.write_str(USAGE),
            Error::NoSuchFamily(name) => write!(f, "no family is called `{name}`; try `list`"),
            Error::NotANumber(word) => {
                write!(f, "`{word}` is not a whole number, or is too large for a parameter")
            }
            Error::Declined(family, decline) => write!(f, "{} declined: {decline}", family.name()),
            Error::Failed => f.write_str("some checks failed"),
        }
    }
}

fn main() -> ExitCode {
    let arguments: Vec<String> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let Err(error) = run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("{error}");
    ExitCode::from(if matches!(error, Error::Declined(..) | Error::Failed) { 1 } else { 2 })
}

fn run(arguments: &[&str]) -> Result<(), Error> {
    let checks = || Checks::catalogue().replay_with(ALL_CHECKS);
    match *arguments {
        [] => return show(&checks().run()),
        ["guard"] => return show(&checks().guard()),
        ["honesty"] => {
            let honesty = &["run", "--features", "families", "--example", "families", "honesty"];
            return show(&checks().replay_with(honesty).cost_honesty());
        }
        ["help" | "--help" | "-h"] => println!("{USAGE}"),
        ["list"] => catalogue().iter().for_each(|family| println!("{family:?}")),
        ["count", name, ref params @ ..] => {
            let family = named(name)?;
            let count = family.count(&numbers(params)?);
            println!("{}", count.map_err(|decline| Error::Declined(family, decline))?);
        }
        ["at", name, ref params @ .., rank] => {
            let family = named(name)?;
            let member = family.at(&numbers(params)?, number::<BigUint>(rank)?);
            println!("{}", member.map_err(|decline| Error::Declined(family, decline))?);
        }
        _ => return Err(Error::Usage),
    }
    Ok(())
}

fn show(findings: &Findings) -> Result<(), Error> {
    println!("{findings}");
    if findings.passed() { Ok(()) } else { Err(Error::Failed) }
}

fn named(name: &str) -> Result<AnyFamily, Error> {
    let family = catalogue().into_iter().find(|family| family.name() == name);
    family.ok_or_else(|| Error::NoSuchFamily(name.to_owned()))
}

fn number<N: FromStr>(word: &str) -> Result<N, Error> {
    word.parse().map_err(|_| Error::NotANumber(word.to_owned()))
}

fn numbers(words: &[&str]) -> Result<Vec<u64>, Error> {
    words.iter().map(|word| number(word)).collect()
}
