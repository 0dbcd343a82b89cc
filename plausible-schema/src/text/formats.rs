//! Known formats, as patterns that match only well-formed strings.
//!
//! A format has a familiar spelling first. Broader ones follow, for when a pattern or a length
//! beside the format rules that out. Its outline errs the other way, and matches them all.

use super::{Pattern, grammars};
use crate::hash::Table;
use crate::width::Width;
use std::sync::{Arc, LazyLock, Mutex};

pub(super) const MONTH_AND_DAY: &str =
    "((0[1-9]|1[0-2])-(0[1-9]|1[0-9]|2[0-8])|(0[13-9]|1[0-2])-(29|30)|(0[13578]|1[02])-31)";
const CLOCK: &str = r"([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,9})?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)";
const LOCAL_CLOCK: &str = r"([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d{1,6})?";
/// Formats that say how a string is shown or used, and allow any.
const UNCONSTRAINED: [&str; 6] =
    ["password", "binary", "path", "file-path", "directory-path", "textarea"];
const DOMAIN: &str = r"([a-z][a-z0-9]{0,9}\.){1,2}(com|org|net|example)";
const ANY_DOMAIN: &str =
    r"[a-zA-Z0-9]{1,20}(-[a-zA-Z0-9]{1,9})?(\.[a-zA-Z][a-zA-Z0-9]{0,19}(-[a-zA-Z0-9]{1,9})?){0,5}";
const PATH_CHARACTER: &str = r"([\w.~!$&'()*+,;=:@-]|%[0-9A-F]{2})";
const POINTER: &str = "(/([a-z0-9]|~[01])*)*";
const ANY_POINTER: &str = "(/([^~/]|~[01])*)*";
const HEX: &str = "[0-9a-f]";

fn sources(format: &str) -> Vec<String> {
    let standard = standard_sources(format);
    if standard.is_empty() { library_sources(format) } else { standard }
}

/// Whether JSON Schema or OpenAPI defines this format or encoding of strings.
///
/// Saved tapes depend on the answer, so a newly known format goes in [`library_sources`].
pub fn is_standard(format: &str) -> bool {
    !standard_sources(format).is_empty()
}

fn standard_sources(format: &str) -> Vec<String> {
    let date = format!(r"((19|20)\d\d-{MONTH_AND_DAY}|20[02][048]-02-29)");
    let any_date = format!(r"[1-9]\d{{3}}-{MONTH_AND_DAY}");
    let path = r"(/[a-z0-9._-]*[a-z0-9])*";
    let url = format!(r"https?://{DOMAIN}{path}(\?[a-z]+=[a-z0-9]+)?(#[a-z]+)?");
    let ending = format!(r"(\?({PATH_CHARACTER}|/)*)?(#({PATH_CHARACTER}|/)*)?");
    let any_uri = format!(
        r"[a-z][a-z0-9+.-]*:(//([\w.-]+@)?[a-zA-Z0-9][a-zA-Z0-9.-]*(:[1-9]\d{{0,3}})?(/{PATH_CHARACTER}*)*|(//)?/{PATH_CHARACTER}+(/{PATH_CHARACTER}*)*|{PATH_CHARACTER}+(/{PATH_CHARACTER}*)*){ending}"
    );
    let relative = format!(r"(/?[\w.~@+$-]+(/{PATH_CHARACTER}*)*|/)?{ending}");
    let base64 = |c: &str| format!("({c}{{4}})*({c}[AQgw]==|{c}{c}[AEIMQUYcgkosw048]=)?");
    match format {
        "date" => vec![date, any_date],
        "time" => vec![CLOCK.into()],
        "date-time" => vec![format!("{date}T{CLOCK}"), format!("{any_date}T{CLOCK}")],
        "duration" => vec![grammars::duration(r"\d{1,3}")],
        "email" | "idn-email" => vec![
            format!(r"[a-z][a-z0-9]{{0,11}}([.+_-][a-z0-9]{{1,8}})?@{DOMAIN}"),
            format!(r"[\w+-]{{1,20}}(\.[\w+-]{{1,20}})?@{ANY_DOMAIN}"),
        ],
        "hostname" | "idn-hostname" => vec![DOMAIN.into(), ANY_DOMAIN.into()],
        "ipv4" => vec![grammars::ipv4()],
        "ipv6" => {
            let group = format!("{HEX}{{1,4}}");
            let few = format!("({group}(:{group}){{0,2}})?");
            vec![format!("{group}(:{group}){{7}}|{few}::{few}")]
        }
        "uri" | "iri" | "url" => vec![url, any_uri],
        "uri-reference" | "iri-reference" => {
            vec![format!("{url}|[a-z]*{path}(#[a-z]+)?"), format!("{any_uri}|{relative}")]
        }
        "uri-template" => vec![
            format!(r"(https://{DOMAIN})?(/([a-z]+|\{{[a-z]+\}}))+"),
            r"([\w./:?=&#@~+,;!$*()-]|\{[+#./;?&]?\w+\})*".into(),
        ],
        "uuid" => vec![
            format!("{HEX}{{8}}-{HEX}{{4}}-4{HEX}{{3}}-[89ab]{HEX}{{3}}-{HEX}{{12}}"),
            "h{8}(-h{4}){3}-h{12}".replace('h', "[0-9a-fA-F]"),
        ],
        "json-pointer" => vec![POINTER.into(), ANY_POINTER.into()],
        "relative-json-pointer" => {
            [POINTER, ANY_POINTER].map(|pointer| format!(r"(0|[1-9]\d?)(#|{pointer})")).into()
        }
        "regex" => vec![
            r"\^?(([a-z0-9.]|\\[dw.]|\[a-z\]|\([a-z]+\|[a-z]+\))[*+?]?)+\$?".into(),
            r"\^?(([\w ./:@=,<>!#%&~-]|\\[dws.])[*+?]?)*\$?".into(),
        ],
        "base64" | "byte" => vec![base64("[A-Za-z0-9+/]")],
        "base64url" => vec![base64(r"[\w-]")],
        "base32" => vec!["([A-Z2-7]{8})*".into()],
        "base32hex" => vec!["([0-9A-V]{8})*".into()],
        "base16" => vec!["([0-9A-F]{2})*".into()],
        "json" => vec![r#"null|true|[1-9]\d{0,8}|"[a-z]*"|\[\d?\]|\{("[a-z]+":\d)?\}"#.into()],
        "json in base64" => vec!["e30=|W10=|bnVsbA==|dHJ1ZQ==".into()],
        _ => Vec::new(),
    }
}

/// The formats that schemars, pydantic and protocol buffers write.
fn library_sources(format: &str) -> Vec<String> {
    let either = |a, b| vec![format!("{}|{}", sources(a)[0], sources(b)[0])];
    match format {
        "partial-time" | "local-time" | "time-local" => vec![LOCAL_CLOCK.into()],
        "partial-date-time" | "local-date-time" | "date-time-local" => {
            vec![format!("{}T{LOCAL_CLOCK}", sources("date")[0])]
        }
        "time-delta" => sources("duration"),
        "name-email" => vec![format!("[A-Z][a-z]{{1,9}} <{}>", sources("email")[0])],
        "multi-host-uri" => sources("uri"),
        "json-string" => sources("json"),
        "decimal" => vec![r"-?(0|[1-9]\d{0,8})(\.\d{1,6})?".into()],
        "fraction" => vec![r"-?(0|[1-9]\d{0,5})/[1-9]\d{0,5}".into()],
        "phone" => vec![r"\+1212[2-9][2-9]\d{5}".into()],
        "color" => vec![format!("#{HEX}{{6}}")],
        "zoneinfo" => vec!["UTC|Europe/Paris|America/New_York|Asia/Tokyo".into()],
        "ip" | "ipvanyaddress" => either("ipv4", "ipv6"),
        "ipv4interface" => vec![format!(r"{}/(3[0-2]|[12]?\d)", grammars::ipv4())],
        "ipv6interface" => vec![format!(r"({})/(12[0-8]|[1-9]?\d)", sources("ipv6")[0])],
        "ipvanyinterface" => either("ipv4interface", "ipv6interface"),
        // A network has no bit set past its prefix.
        "ipv4network" => {
            vec![r"n\.(0\.0\.0/8|n\.(0\.0/16|n\.(0/24|n/32)))".replace('n', grammars::OCTET)]
        }
        "ipv6network" => {
            let group = format!("{HEX}{{1,4}}");
            vec!["g:g(::/32|:g(::/48|:g::/64))".replace('g', &group)]
        }
        "ipvanynetwork" => either("ipv4network", "ipv6network"),
        // Protocol buffers write their widest integers as strings.
        "int64" => vec![r"0|-?[1-9]\d{0,17}".into()],
        "uint64" => vec![r"0|[1-9]\d{0,18}".into()],
        _ => Vec::from_iter(uuid_version(format).map(|version| {
            format!("{HEX}{{8}}-{HEX}{{4}}-{version}{HEX}{{3}}-[89ab]{HEX}{{3}}-{HEX}{{12}}")
        })),
    }
}

/// The `4` of `uuid4`.
pub(super) fn uuid_version(format: &str) -> Option<&str> {
    format.strip_prefix("uuid").filter(|version| matches!(version.as_bytes(), [b'1'..=b'8']))
}

pub fn is_known(format: &str) -> bool {
    UNCONSTRAINED.contains(&format) || Width::of(format).is_some() || !sources(format).is_empty()
}

/// The pattern that a string must match if the format is asserted.
pub fn grammar(format: &str) -> Option<Arc<Pattern>> {
    static COMPILED: LazyLock<Mutex<Table<String, Option<Arc<Pattern>>>>> =
        LazyLock::new(Mutex::default);
    let mut compiled = COMPILED.lock().expect("no holder panics");
    let entry = compiled.entry(format.to_owned());
    entry.or_insert_with(|| grammars::source(format).map(|source| compile(&source))).clone()
}

fn outline_source(format: &str) -> Option<&'static str> {
    Some(match format {
        "date" => r"\d{4}-\d\d-\d\d",
        "time" => r"\d\d:\d\d:\d\d.*",
        "date-time" => r"\d{4}-\d\d-\d\d[Tt ].+",
        "duration" => r"[Pp][\w.,]+",
        "email" | "idn-email" => "[^]+@[^]+",
        "hostname" => r"[\w.-]+",
        "idn-hostname" => r"[^ :/@]+",
        "ipv4" => r"\d+(\.\d+){3}",
        "ipv6" => "[0-9a-fA-F]*:[0-9a-fA-F:.]+",
        "uri" | "iri" | "url" => "[a-zA-Z][a-zA-Z0-9+.-]*:[^ ]*",
        "uri-reference" | "iri-reference" => "[^ ]*",
        "uuid" => "[0-9a-fA-F-]{32,36}",
        "json-pointer" => "(/[^]*)?",
        "relative-json-pointer" => r"\d[^]*",
        _ => return None,
    })
}

fn compile(source: &str) -> Arc<Pattern> {
    Arc::new(Pattern::new(&format!("^(?:{source})$")).expect("the formats are valid patterns"))
}

/// A pattern that only ill-formed strings fail, if the format has one.
pub fn outline(format: &str) -> Option<Arc<Pattern>> {
    outline_source(format).map(compile)
}

/// The spellings of a format, most familiar first. An unknown format has none.
pub fn spellings(format: &str) -> Vec<Arc<Pattern>> {
    static COMPILED: LazyLock<Mutex<Table<String, Vec<Arc<Pattern>>>>> =
        LazyLock::new(Mutex::default);
    let mut compiled = COMPILED.lock().expect("no holder panics");
    let entry = compiled.entry(format.to_owned());
    entry.or_insert_with(|| sources(format).iter().map(|source| compile(source)).collect()).clone()
}
