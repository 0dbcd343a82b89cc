//! One walk that measures a value and finds the first place where it leaves a language.

use super::{Axis, Bounds, Extent};
use crate::space::NotAMember;
use crate::stack::on_large_stack;
use crate::walk::{Frame, Leaf, Observer};
use std::collections::BTreeMap;

/// A place with more steps than this loses its middle.
const SHOWN_STEPS: usize = 48;

pub(super) struct Survey {
    bounds: Bounds,
    pub(super) extent: Extent,
    pub(super) checks_invariants: bool,
    fault: Option<NotAMember>,
    /// The open frames, each with the number of parts it has finished.
    frames: Vec<(Frame, usize)>,
    /// How many records each open record holds so far.
    held: Vec<usize>,
    /// The open shared pointers, each with the number of frames above it.
    shared: BTreeMap<usize, usize>,
}

impl Survey {
    pub(super) fn run(bounds: Bounds, walk: impl FnOnce(&mut Survey)) -> Survey {
        let mut survey = Survey {
            bounds,
            extent: Extent::default(),
            checks_invariants: false,
            fault: None,
            frames: Vec::new(),
            held: Vec::new(),
            shared: BTreeMap::new(),
        };
        on_large_stack(|| walk(&mut survey));
        survey
    }

    pub(super) fn judge(self, length: Option<usize>) -> Result<Extent, NotAMember> {
        let Survey { bounds, extent, fault, .. } = self;
        let measures = [Some(extent.depth), Some(extent.nodes), Some(extent.width), length];
        let at_root = || {
            let mut axes = Axis::ALL.into_iter().zip(measures);
            let reason = axes.find_map(|(axis, value)| bounds.broken_by(axis, value?))?;
            Some(NotAMember::new(reason, "root"))
        };
        fault.or_else(at_root).map_or(Ok(extent), Err)
    }

    fn note(&mut self, reason: impl FnOnce(&Survey) -> Option<String>) {
        if self.fault.is_none() {
            self.fault = reason(self).map(|reason| NotAMember::new(reason, place(&self.frames)));
        }
    }

    fn finish_part(&mut self) {
        if let [.., (_, finished)] = self.frames.as_mut_slice() {
            *finished += 1;
        }
    }
}

impl Observer for Survey {
    fn open(&mut self, frame: Frame) {
        if let Frame::Data { record: true, .. } = frame {
            if let [.., held] = self.held.as_mut_slice() {
                *held += 1;
            }
            self.held.push(0);
            self.extent.nodes += 1;
            if self.held.len() > self.extent.depth {
                self.extent.depth = self.held.len();
                if self.extent.depth > self.bounds.depth.max {
                    self.note(|survey| survey.bounds.broken_by(Axis::Depth, survey.extent.depth));
                }
            }
            if self.extent.nodes > self.bounds.nodes.max {
                self.note(|survey| survey.bounds.broken_by(Axis::Nodes, survey.extent.nodes));
            }
        }
        self.frames.push((frame, 0));
    }

    fn close(&mut self) {
        if let Some((Frame::Data { record: true, .. }, _)) = self.frames.pop() {
            let held = self.held.pop().unwrap_or(0);
            self.extent.leaves += usize::from(held == 0);
            if held > self.extent.width {
                self.extent.width = held;
                if held > self.bounds.width.max {
                    self.note(|survey| survey.bounds.broken_by(Axis::Width, held));
                }
            }
        }
        self.finish_part();
    }

    fn leaf(&mut self, _: Leaf<'_>) {
        self.finish_part();
    }

    fn enter_shared(&mut self, address: usize) -> bool {
        let Some(&above) = self.shared.get(&address) else {
            self.shared.insert(address, self.frames.len());
            return true;
        };
        self.note(|survey| {
            let start = place(&survey.frames[..above]);
            Some(format!("the value contains itself: a cycle back to {start} closes"))
        });
        false
    }

    fn leave_shared(&mut self, address: usize) {
        self.shared.remove(&address);
    }

    fn checks_invariants(&self) -> bool {
        self.checks_invariants && self.fault.is_none()
    }

    fn broken_field(&mut self, bound: &dyn Fn() -> String) {
        self.note(|_| Some(bound()));
    }
}

fn place(frames: &[(Frame, usize)]) -> String {
    let mut steps: Vec<String> = frames
        .iter()
        .filter_map(|(frame, index)| match frame {
            Frame::Data { fields, .. } => fields.get(*index).map(|field| format!(".{field}")),
            Frame::Tuple => Some(format!(".{index}")),
            Frame::List | Frame::Array => Some(format!("[{index}]")),
            Frame::Opaque => None,
        })
        .collect();
    if steps.len() > SHOWN_STEPS {
        let hidden = steps.len() - SHOWN_STEPS;
        steps.splice(SHOWN_STEPS / 2..SHOWN_STEPS / 2 + hidden, [format!("(..{hidden} steps..)")]);
    }
    format!("root{}", steps.concat())
}
