//! A planned skeleton: the variants and lengths of the parts that hold records, in preorder.

/// It is written whole and then read once. Every record passes through here twice, so it indexes a
/// plain slice, which in a debug build is several times as fast as a `Vec`'s methods.
#[derive(Debug, Clone, Default)]
pub(crate) struct Script {
    steps: Box<[u32]>,
    written: usize,
    read: usize,
    /// Where the stack stood when its deepest record was planned.
    pub(crate) deepest_frame: Option<usize>,
}

impl Script {
    pub(crate) fn of(steps: &[u32]) -> Script {
        Script { steps: steps.into(), written: steps.len(), ..Script::default() }
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        (self.written, self.read) = (0, 0);
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.written
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, step: u32) {
        if self.written == self.steps.len() {
            self.enlarge();
        }
        self.steps[self.written] = step;
        self.written += 1;
    }

    #[cold]
    fn enlarge(&mut self) {
        self.steps = [&*self.steps, &*self.steps, &[0; 64]].concat().into();
    }

    /// Writes the steps from `start` on a second time.
    pub(crate) fn repeat_from(&mut self, start: usize) {
        for at in start..self.written {
            self.push(self.steps[at]);
        }
    }

    #[inline(always)]
    pub(crate) fn next(&mut self) -> Option<usize> {
        if self.read == self.written {
            return None;
        }
        self.read += 1;
        Some(self.steps[self.read - 1] as usize)
    }
}
