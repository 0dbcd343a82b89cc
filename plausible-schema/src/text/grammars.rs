//! What each format means when it is asserted, as a pattern.

pub const OCTET: &str = r"(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)";
const HEX: &str = "[0-9a-fA-F]";
const LABEL: &str = "[a-zA-Z0-9]([a-zA-Z0-9-]{0,61}[a-zA-Z0-9])?";
/// What an IRI allows besides the characters of a URI.
const BEYOND_ASCII: &str = r"\u{a0}-\u{d7ff}\u{f900}-\u{fdcf}\u{fdf0}-\u{ffef}\u{10000}-\u{efffd}";

pub fn ipv4() -> String {
    format!(r"{OCTET}(\.{OCTET}){{3}}")
}

fn ipv6() -> String {
    let group = format!("{HEX}{{1,4}}");
    let ending = format!("({group}:{group}|{})", ipv4());
    let mut forms = vec![format!("({group}:){{6}}{ending}")];
    for after in 0..=7 {
        let head = match 7 - after {
            0 => String::new(),
            before => format!("(({group}:){{0,{}}}{group})?", before - 1),
        };
        forms.push(match after {
            0 => format!("{head}::"),
            1 => format!("{head}::{group}"),
            _ => format!("{head}::({group}:){{{}}}{ending}", after - 2),
        });
    }
    format!("({})", forms.join("|"))
}

/// An absolute URI and a relative reference, with these characters besides the unreserved ones.
fn uri_and_relative(extra: &str) -> (String, String) {
    let character = |more: &str| format!(r"([\w.~!$&'()*+,;={more}{extra}-]|%{HEX}{{2}})");
    let (step, first_step) = (character(":@"), character("@"));
    let host = format!(r"(\[{}\]|{}*)", ipv6(), character(""));
    let rooted =
        format!(r"//({}*@)?{host}(:\d*)?(/{step}*)*|/({step}+(/{step}*)*)?", character(":"));
    let ending = format!(r"(\?{0}*)?(#{0}*)?", character(":@/?"));
    (
        format!("[a-zA-Z][a-zA-Z0-9+.-]*:({rooted}|{step}+(/{step}*)*)?{ending}"),
        format!("({rooted}|{first_step}+(/{step}*)*)?{ending}"),
    )
}

pub fn duration(count: &str) -> String {
    let time = "T(nH(nM(nS)?)?|nM(nS)?|nS)";
    format!("P((nY(nM(nD)?)?|nM(nD)?|nD)({time})?|{time}|nW)").replace('n', count)
}

/// `None` for a format that is unknown, or that no pattern describes.
pub fn source(format: &str) -> Option<String> {
    let fours = "(0[48]|[2468][048]|[13579][26])";
    let days = super::formats::MONTH_AND_DAY;
    let date = format!(r"(\d{{4}}-{days}|(\d\d{fours}|({fours}|00)00)-02-29)");
    let clock = r"([01]\d|2[0-3]):[0-5]\d:[0-5]\d(\.\d+)?";
    let time =
        format!(r"({clock}([Zz]|[+-]([01]\d|2[0-3]):[0-5]\d)|23:59:60(\.\d+)?([Zz]|[+-]00:00))");
    let uuid = |version: &str, variant: &str| {
        format!("{HEX}{{8}}-{HEX}{{4}}-{version}{HEX}{{3}}-{variant}{HEX}{{3}}-{HEX}{{12}}")
    };
    let pointer = "(/([^~/]|~[01])*)*";
    let network4 = || format!(r"{}(/(3[0-2]|[12]?\d))?", ipv4());
    let network6 = || format!(r"{}(/(12[0-8]|1[01]\d|[1-9]?\d))?", ipv6());
    let either = |(uri, relative)| format!("{uri}|{relative}");
    Some(match format {
        "date" => date,
        "time" => time,
        "date-time" => format!("{date}[Tt]{time}"),
        "partial-time" => clock.into(),
        "partial-date-time" => format!("{date}[Tt]{clock}"),
        "duration" => duration(r"\d+"),
        "email" => {
            let atom = r"[\w!#$%&'*+/=?^`{|}~-]+";
            let quoted = r#""([ !#-\[\]-~]|\\[ -~])*""#;
            let domain = format!(r"{LABEL}(\.{LABEL})*|\[({}|IPv6:{})\]", ipv4(), ipv6());
            format!(r"({atom}(\.{atom})*|{quoted})@({domain})")
        }
        "hostname" => format!(r"{LABEL}(\.{LABEL})*"),
        "ipv4" => ipv4(),
        "ipv6" => ipv6(),
        "ip" | "ipvanyaddress" => format!("{}|{}", ipv4(), ipv6()),
        "ipv4network" | "ipv4interface" => network4(),
        "ipv6network" | "ipv6interface" => network6(),
        "ipvanynetwork" | "ipvanyinterface" => format!("{}|{}", network4(), network6()),
        "uri" | "url" => uri_and_relative("").0,
        "iri" => uri_and_relative(BEYOND_ASCII).0,
        "uri-reference" => either(uri_and_relative("")),
        "iri-reference" => either(uri_and_relative(BEYOND_ASCII)),
        "uri-template" => {
            let name = format!(r"(\w|%{HEX}{{2}})+");
            let variable = format!(r"{name}(\.{name})*(:[1-9]\d{{0,3}}|\*)?");
            let literal = format!(r"[!#$&(-;=?-\[\]_a-z~{BEYOND_ASCII}]|%{HEX}{{2}}");
            format!(r"({literal}|\{{[+#./;?&=,!@|]?{variable}(,{variable})*\}})*")
        }
        "uuid" => uuid(HEX, HEX),
        "json-pointer" => pointer.into(),
        "relative-json-pointer" => format!(r"(0|[1-9]\d*)(#|{pointer})"),
        "byte" | "base64" => "(c{4})*(c{2}==|c{3}=)?".replace('c', "[A-Za-z0-9+/]"),
        _ => uuid(super::formats::uuid_version(format)?, "[89abAB]"),
    })
}
