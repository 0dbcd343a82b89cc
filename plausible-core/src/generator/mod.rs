//! `Gen`: makes each choice behind a value, and records it when asked to.

mod conditions;
mod dice;
mod floats;
mod integers;
mod lists;
mod script;
mod source;
mod style;
mod text;
mod variants;

pub(crate) use conditions::{Guide, Sifting};
pub use dice::Dice;
pub use floats::Float;
pub use integers::Integer;
pub use lists::Elements;
pub(crate) use lists::length_limits;
pub(crate) use script::Script;
pub use source::Fill;
pub(crate) use source::{Bytes, Odometer, Reader, Source};
pub use style::Hints;
pub(crate) use style::Style;
pub use variants::Scope;

use crate::bounds::{Axis, Bounds, Extent};
use crate::tape::{Digest, Group, Token};
use std::any::Any;
use std::hash::Hasher;

/// The size that a run ramps up to, unless `max_size` says otherwise.
pub(crate) const DEFAULT_MAX_SIZE: u64 = 100;
pub(crate) const DEFAULT_BUDGET: u64 = 10_000;
/// Whoever takes a sample drops it, by recursion, on an ordinary stack.
const DROPPABLE_DEPTH: usize = 2_048;

/// The source of every choice in a draw.
///
/// A value that is built only from these choices shrinks and replays with no further code.
///
/// ```
/// # use plausible_core::Gen;
/// fn interval(g: &mut Gen) -> (u8, u8) {
///     let start = g.int(0..=100);
///     (start, g.int(start..=100))
/// }
/// ```
pub struct Gen {
    pub(crate) source: Source,
    pub(crate) dice: Dice,
    pub(crate) style: Style,
    pub(crate) recording: bool,
    pub(crate) tape: Vec<Token>,
    size: u64,
    /// How many elements the payload being drawn may still spread over.
    pub(crate) allowance: u64,
    /// A backstop on the elements and recursive steps of the whole value.
    pub(crate) fuel: u64,
    pub(crate) script: Script,
    pub(crate) scripted: bool,
    /// Whether the script is itself chosen from the tape, so that its steps are no choices.
    pub(crate) dictated_script: bool,
    /// The upper bounds in force, and how much of them is used, where no script keeps to them.
    pub(crate) limits: Bounds,
    pub(crate) used: Used,
    /// Set when a value may differ from its plan, so that it has to be measured.
    pub(crate) irregular: bool,
    /// Set when a set or map could not find enough distinct keys for its least length.
    pub(crate) short_of_keys: bool,
    /// Whether a field's own bound may be overstepped by one.
    pub(crate) oversteps: bool,
    pub(crate) nested_draws: u32,
    /// How often the user's code has called `choose` for its current value.
    own_choices: u64,
    memory: Memory,
    pub(crate) context: Context,
    pub(crate) findings: Findings,
    pub(crate) sifting: Sifting,
    /// Whether a machine is to write its calls down.
    pub(crate) writes_calls: bool,
    pub(crate) before_call: Option<CallHook>,
}

/// Told of each call of a machine before it is made, since it may never return: the tape from some
/// position on, and the call as text.
pub(crate) type CallHook = fn(usize, &[Token], &str);

/// How far an unplanned draw has come.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Used {
    /// Open values of recursive types, records or not.
    nesting: usize,
    depth: usize,
    nodes: usize,
    /// The records that the innermost open record holds, and the most that any has held.
    held: usize,
    width: usize,
}

/// Earlier values of this draw, for repeating.
#[derive(Default)]
struct Memory {
    numbers: [i128; 8],
    numbers_seen: usize,
    float: Option<f64>,
    text: String,
    spans: Vec<(usize, usize)>,
}

/// What the runner tells a space about the case at hand.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Context {
    pub(crate) hints: Hints,
    pub(crate) index: u64,
    pub(crate) hazard: Option<usize>,
    pub(crate) max_size: u64,
    pub(crate) budget: u64,
    pub(crate) safe_depth: usize,
}

impl Context {
    /// Outside any claim.
    pub(crate) const PLAIN: Context = Context {
        hints: Hints { numbers: &[], texts: &[] },
        index: 0,
        hazard: None,
        max_size: DEFAULT_MAX_SIZE,
        budget: DEFAULT_BUDGET,
        safe_depth: DROPPABLE_DEPTH,
    };
}

pub(crate) fn case_seed(seed: u64, index: u64, attempt: u64) -> u64 {
    let mut digest = Digest::default();
    [seed, index, attempt].into_iter().for_each(|word| digest.write_u64(word));
    digest.finish()
}

pub(crate) fn ramped_size(index: u64, ramp: u64, max_size: u64) -> u64 {
    if index >= ramp { max_size } else { (max_size * (index + 1)).div_ceil(ramp) }
}

/// What a space tells the runner about a draw.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub(crate) reached: Option<Extent>,
    pub(crate) remark: Option<String>,
    /// The length of the collection or string that was finished last.
    pub(crate) last_length: usize,
    /// How far down the stack recorded building has gone.
    pub(crate) lowest_frame: Option<usize>,
    /// How large the variable is, and along which axis.
    pub(crate) size: Option<(Axis, usize)>,
    /// A machine's calls as text, the start first, and the panic that one of them ended in.
    pub(crate) calls: Vec<String>,
    pub(crate) panic: Option<Box<dyn Any + Send>>,
    /// How often each step has been taken, over all draws.
    pub(crate) steps: Vec<(&'static str, u64)>,
}

impl Findings {
    pub(crate) fn step_count(&mut self, name: &'static str) -> &mut u64 {
        let index = self.steps.iter().position(|(own, _)| *own == name).unwrap_or_else(|| {
            self.steps.push((name, 0));
            self.steps.len() - 1
        });
        &mut self.steps[index].1
    }
}

impl Gen {
    pub(crate) fn new(context: Context) -> Gen {
        Gen {
            source: Source::Random,
            dice: Dice::new(0),
            style: Style::VARIED,
            recording: false,
            tape: Vec::new(),
            size: 0,
            allowance: 0,
            fuel: 0,
            script: Script::default(),
            scripted: false,
            dictated_script: false,
            limits: Bounds::NONE,
            used: Used::default(),
            irregular: false,
            short_of_keys: false,
            oversteps: false,
            nested_draws: 0,
            own_choices: 0,
            memory: Memory::default(),
            context,
            findings: Findings::default(),
            sifting: Sifting::default(),
            writes_calls: false,
            before_call: None,
        }
    }

    /// What `draw` records when every payload takes this extreme.
    pub(crate) fn choices_of(fill: Fill, draw: &dyn Fn(&mut Gen)) -> Vec<Token> {
        let mut g = Gen { source: Source::Fill(fill), recording: true, ..Gen::new(Context::PLAIN) };
        draw(&mut g);
        g.tape
    }

    /// Starts a case afresh, keeping only the buffers.
    pub(crate) fn restart(&mut self, source: Source, seed: u64, size: u64) {
        self.source = source;
        self.dice = Dice::new(seed);
        self.style = Style::pick(&mut self.dice);
        self.size = size;
        self.tape.clear();
        self.script.clear();
        self.scripted = false;
        self.dictated_script = false;
        self.limits = Bounds::NONE;
        self.used = Used::default();
        self.oversteps = false;
        self.short_of_keys = false;
        self.nested_draws = 0;
        self.context.hazard = None;
        self.memory.numbers_seen = 0;
        self.memory.float = None;
        self.memory.text.clear();
        self.memory.spans.clear();
        self.sifting.clear();
        self.refill();
    }

    /// Makes every payload from here on take this extreme, within a budget.
    pub(crate) fn fill_with(&mut self, fill: Fill, allowance: u64, fuel: u64) {
        self.source = Source::Fill(fill);
        self.allowance = allowance;
        self.fuel = fuel;
    }

    /// Gives the next variable a whole budget.
    pub(crate) fn refill(&mut self) {
        self.own_choices = 0;
        self.allowance = self.size;
        self.fuel = self.size.saturating_mul(40);
    }

    /// How large this draw should be. It ramps up to `max_size` (100 by default) over a run.
    ///
    /// Use it only to weigh choices: a replayed case has the same choices at another size.
    #[must_use]
    pub fn size(&self) -> u64 {
        self.size
    }

    #[inline(always)]
    pub(crate) fn record(&mut self, token: Token) {
        if self.recording {
            self.tape.push(token);
        }
    }

    #[inline]
    pub(crate) fn open(&mut self, group: Group, label: u32) {
        if let Some(chooser) = self.source.chooser() {
            chooser.open(group);
        }
        self.record(Token::Open(group, label));
    }

    #[inline]
    pub(crate) fn close(&mut self) {
        if let Some(chooser) = self.source.chooser() {
            chooser.close();
        }
        self.record(Token::Close);
    }

    /// Draws until `draw` gives a value, leaving failed tries off the tape. Dictated choices get
    /// one try. Later tries of a hazard are random, since the same extremes would fail again.
    #[doc(hidden)]
    pub fn retry<T>(
        &mut self,
        tries: u32,
        mut draw: impl FnMut(&mut Gen) -> Option<T>,
    ) -> Option<T> {
        let mark = self.tape.len();
        let mut found = draw(self);
        if found.is_some() || !self.is_free() {
            return found;
        }
        let source = std::mem::replace(&mut self.source, Source::Random);
        let (style, allowance, hazard) = (self.style, self.allowance, self.context.hazard.take());
        self.style = Style::VARIED;
        for tried in 1..tries {
            self.tape.truncate(mark);
            self.allowance = allowance.max(u64::from(tried.min(8)) + 1);
            self.fuel = self.fuel.max(self.allowance);
            found = draw(self);
            if found.is_some() {
                break;
            }
        }
        (self.source, self.style, self.allowance) = (source, style, allowance);
        self.context.hazard = hazard;
        found
    }
}

/// For spaces in other crates of this project that steer their own draws.
#[doc(hidden)]
impl Gen {
    /// Whether choices are ours to make, and not dictated by a tape, a fuzzer or an enumeration.
    #[inline]
    pub fn is_free(&self) -> bool {
        matches!(self.source, Source::Random | Source::Fill(_))
    }

    /// Whether the runner is visiting every member in turn.
    pub fn is_enumerating(&self) -> bool {
        matches!(self.source, Source::Odometer(_))
    }

    /// Whether a tape is being read, and a record is what it holds next.
    pub fn replays_a_record_next(&self) -> bool {
        matches!(&self.source, Source::Replay(reader) if reader.is_at(Group::Record))
    }

    /// Says that this enumeration will miss members, so that it proves nothing.
    pub fn spoil_enumeration(&mut self) {
        if let Source::Odometer(odometer) = &mut self.source {
            odometer.spoil();
        }
    }

    /// Unrecorded randomness, for planning which choices to prefer.
    pub fn dice(&mut self) -> &mut Dice {
        &mut self.dice
    }

    /// Which of the space's hazards is wanted, if one is.
    pub fn hazard(&self) -> Option<usize> {
        self.context.hazard
    }

    /// The number of this random case in its run.
    pub fn case_index(&self) -> u64 {
        self.context.index
    }

    /// The size that the run ramps up to.
    pub fn max_size(&self) -> u64 {
        self.context.max_size
    }

    /// The most work that one draw may do: the `budget` option.
    pub fn budget(&self) -> u64 {
        self.context.budget
    }

    /// The deepest value that may be drawn unless a lower bound demands more.
    pub fn safe_depth(&self) -> usize {
        self.context.safe_depth
    }

    /// Adds a member's measures to the depth, nodes and width that the report says were reached.
    pub fn reached(&mut self, extent: Extent) {
        let reached = self.findings.reached.get_or_insert(extent);
        *reached = reached.join(extent);
    }

    /// Shows a remark, such as an address, beside the value if it becomes the witness.
    pub fn remark(&mut self, remark: impl FnOnce() -> String) {
        if self.recording {
            self.findings.remark = Some(remark());
        }
    }

    /// Brackets the choices of one record. Records with one label can replace each other.
    pub fn in_record<T>(&mut self, label: u32, draw: impl FnOnce(&mut Gen) -> T) -> T {
        self.open(Group::Record, label);
        let value = draw(self);
        self.close();
        value
    }

    /// Brackets choices that belong together, so that changing them leaves later ones alone.
    pub fn in_part<T>(&mut self, label: u32, draw: impl FnOnce(&mut Gen) -> T) -> T {
        self.open(Group::Part, label);
        let value = draw(self);
        self.close();
        value
    }
}
