//! Copying a real value into the form that the prover's model reads.

use crate::Arbitrary;
use plausible_core::internal::{Frame, Leaf, Observer, on_large_stack};
use plausible_kernel::Value;

/// Values with more parts than this are not copied.
const MOST_PARTS: usize = 3_000;

pub(crate) fn reflect<T: Arbitrary>(value: &T) -> Option<Value> {
    on_large_stack(|| {
        let mut mirror = Mirror::default();
        value.walk(&mut mirror);
        mirror.finished.pop().filter(|_| mirror.parts <= MOST_PARTS)
    })
}

#[derive(Default)]
struct Mirror {
    /// The open frames, each with where its parts begin among the finished values.
    open: Vec<(Frame, usize)>,
    finished: Vec<Value>,
    parts: usize,
}

impl Observer for Mirror {
    fn open(&mut self, frame: Frame) {
        self.parts += 1;
        if self.parts <= MOST_PARTS {
            self.open.push((frame, self.finished.len()));
        }
    }

    fn close(&mut self) {
        if self.parts <= MOST_PARTS
            && let Some((frame, start)) = self.open.pop()
        {
            let parts = self.finished.split_off(start);
            self.finished.push(match frame {
                Frame::Data { variant, .. } => Value::tree(variant, parts),
                Frame::Tuple | Frame::Array => Value::tree(0, parts),
                Frame::List => Value::list(parts),
                Frame::Opaque => Value::Opaque,
            });
        }
    }

    fn leaf(&mut self, leaf: Leaf<'_>) {
        self.parts += 1;
        if self.parts <= MOST_PARTS {
            self.finished.push(match leaf {
                Leaf::Int(number) => Value::Int(number),
                Leaf::Bool(truth) => Value::Bool(truth),
                Leaf::Text(text) => Value::Text(text.into()),
                Leaf::Other => Value::Opaque,
            });
        }
    }
}
