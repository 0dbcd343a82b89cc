//! The machines. Each keeps a plain model beside the structure that has the bug.

use super::{CASES, Planted, STEPS};
use plausible::{Report, check};
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// Writes a machine once for all three testers. Each argument is a number below some count.
macro_rules! planted {
    ($name:ident, $this:ident, sound if $sound:expr;
     $($index:literal $step:ident($($argument:ident < $count:expr),*) if $when:expr => $body:block)*) => {
        #[plausible::machine]
        impl $name {
            #[start]
            fn new() -> Self {
                Self::default()
            }

            $(#[step(when = $when)]
            fn $step(&mut $this, $(#[within(0..$count)] $argument: usize),*) $body)*
        }

        impl Planted for $name {
            const STEP_COUNT: usize = [$($index),*].len();

            fn ranges(&$this, step: usize) -> Option<Vec<usize>> {
                match step {
                    $($index => $when.then(|| vec![$($count),*]),)*
                    _ => None,
                }
            }

            fn apply(&mut $this, step: usize, arguments: &[usize]) {
                match (step, arguments) {
                    $(($index, &[$($argument),*]) => $this.$step($($argument),*),)*
                    _ => unreachable!("every step is listed"),
                }
            }

            fn is_sound(&$this) -> bool {
                $sound
            }

            fn check(seed: u64) -> Report {
                check!(for m in L[reachable($name), len <= STEPS], m.is_sound(); seed = seed, cases = CASES, isolate = false)
            }
        }
    };
}

/// It grows without unwrapping its contents.
#[derive(Debug, Clone, Default)]
pub struct Ring {
    slots: Vec<usize>,
    head: usize,
    model: VecDeque<usize>,
}

planted! { Ring, self, sound if (0..self.model.len()).all(|at| self.slots[(self.head + at) % self.slots.len()] == self.model[at]);
    0 push(value < 1_000) if true => {
        if self.model.len() == self.slots.len() {
            self.slots.resize((2 * self.slots.len()).max(7), usize::MAX);
        }
        let at = (self.head + self.model.len()) % self.slots.len();
        self.slots[at] = value;
        self.model.push_back(value);
    }
    1 pop() if !self.model.is_empty() => {
        self.head = (self.head + 1) % self.slots.len();
        self.model.pop_front();
    }
    2 clear() if true => {
        self.head = 0;
        self.model.clear();
    }
}

/// Writing to a key that it holds does not make the key recent.
#[derive(Debug, Clone, Default)]
pub struct Cache {
    keys: Vec<usize>,
    model: Vec<usize>,
}

fn touch(keys: &mut Vec<usize>, key: usize) {
    keys.retain(|&own| own != key);
    keys.push(key);
    keys.drain(..keys.len().saturating_sub(3));
}

planted! { Cache, self, sound if self.keys.iter().all(|key| self.model.contains(key));
    0 put(key < 1_000) if true => {
        if !self.keys.contains(&key) {
            touch(&mut self.keys, key);
        }
        touch(&mut self.model, key);
    }
    1 get(key < 1_000) if true => {
        if self.keys.contains(&key) {
            touch(&mut self.keys, key);
            touch(&mut self.model, key);
        }
    }
}

/// A slot's generation has one bit, so an old handle comes back to life.
#[derive(Debug, Clone, Default)]
pub struct Slab {
    slots: Vec<(bool, bool)>,
    live: Vec<(usize, bool)>,
    dead: Vec<(usize, bool)>,
}

planted! { Slab, self, sound if self.dead.iter().all(|&(slot, generation)| slot == 0 || self.slots[slot] != (true, generation));
    0 insert() if true => {
        let slot = self.slots.iter().rposition(|(is_used, _)| !is_used).unwrap_or(self.slots.len());
        self.slots.resize(self.slots.len().max(slot + 1), (false, false));
        self.slots[slot].0 = true;
        self.live.push((slot, self.slots[slot].1));
    }
    1 remove(handle < self.live.len()) if !self.live.is_empty() => {
        let (slot, generation) = self.live.remove(handle);
        self.slots[slot] = (false, !generation);
        self.dead.push((slot, generation));
    }
}

/// An edit forgets only the latest of the states that could be redone.
#[derive(Debug, Clone, Default)]
pub struct Editor {
    text: Vec<usize>,
    undone: Vec<Vec<usize>>,
    done: Vec<Vec<usize>>,
    redoable: usize,
}

planted! { Editor, self, sound if self.undone.len() == self.redoable;
    0 insert(at < self.text.len() + 1, letter < 26) if true => {
        self.done.push(self.text.clone());
        self.text.insert(at, letter);
        self.undone.pop();
        self.redoable = 0;
    }
    1 undo() if !self.done.is_empty() => {
        self.undone.extend(self.done.pop().map(|text| std::mem::replace(&mut self.text, text)));
        self.redoable += 1;
    }
    2 redo() if self.redoable > 0 => {
        self.done.extend(self.undone.pop().map(|text| std::mem::replace(&mut self.text, text)));
        self.redoable -= 1;
    }
}

/// A transfer to a frozen account takes the money and then refuses.
#[derive(Debug, Clone, Default)]
pub struct Bank {
    accounts: Vec<(usize, bool)>,
    total: usize,
}

planted! { Bank, self, sound if self.accounts.iter().map(|account| account.0).sum::<usize>() == self.total;
    0 open() if true => { self.accounts.push((0, false)); }
    1 deposit(to < self.accounts.len(), amount < 1_000) if !self.accounts.is_empty() => {
        self.accounts[to].0 += amount;
        self.total += amount;
    }
    2 freeze(account < self.accounts.len()) if !self.accounts.is_empty() => { self.accounts[account].1 = true; }
    3 transfer(from < self.accounts.len(), to < self.accounts.len(), amount < 1_000) if !self.accounts.is_empty() => {
        if !self.accounts[from].1 && amount <= self.accounts[from].0 {
            self.accounts[from].0 -= amount;
            self.accounts[to].0 += if self.accounts[to].1 { 0 } else { amount };
        }
    }
}

/// An insertion takes the first tombstone without looking past it for the key.
#[derive(Debug, Clone, Default)]
pub struct Table {
    /// `Some(None)` is a tombstone.
    slots: [Option<Option<usize>>; 16],
    model: BTreeSet<usize>,
}

planted! { Table, self, sound if self.slots.iter().flatten().flatten().count() == self.model.len();
    0 insert(key < 200) if self.model.len() < 12 => {
        let mut probes = (key..key + 16).map(|at| at % 16);
        let at = probes.find(|&at| self.slots[at].flatten().is_none_or(|own| own == key));
        at.into_iter().for_each(|at| self.slots[at] = Some(Some(key)));
        self.model.insert(key);
    }
    1 remove(key < 200) if true => {
        let slot = self.slots.iter_mut().find(|slot| **slot == Some(Some(key)));
        slot.into_iter().for_each(|slot| *slot = Some(None));
        self.model.remove(&key);
    }
}

/// Finding a root takes only two steps.
#[derive(Debug, Clone, Default)]
pub struct Sets {
    parents: Vec<usize>,
    labels: Vec<usize>,
}

impl Sets {
    fn root(&self, item: usize) -> usize {
        self.parents[self.parents[item]]
    }
}

planted! { Sets, self, sound if (0..self.labels.len()).all(|item| self.root(item) == self.labels[item]);
    0 add() if true => {
        self.parents.push(self.labels.len());
        self.labels.push(self.labels.len());
    }
    1 join(one < self.labels.len(), other < self.labels.len()) if !self.labels.is_empty() => {
        let (old, new) = (self.root(one), self.root(other));
        self.parents[old] = new;
        self.labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
    }
}

/// After holding more than 24, it frees too much when it is down to 8.
#[derive(Debug, Clone, Default)]
pub struct Pool {
    held: usize,
    capacity: usize,
}

planted! { Pool, self, sound if self.held <= self.capacity;
    0 acquire() if true => {
        self.held += 1;
        self.capacity = self.capacity.max(self.held.next_multiple_of(8));
    }
    1 release() if self.held > 0 => {
        self.held -= 1;
        if self.capacity >= 32 && self.held == 8 {
            self.capacity = 7;
        }
    }
    2 inspect() if true => {}
}

/// Committing an inner transaction forgets how to undo it.
#[derive(Debug, Clone, Default)]
pub struct Store {
    values: BTreeMap<usize, usize>,
    logs: Vec<Vec<(usize, Option<usize>)>>,
    model: BTreeMap<usize, usize>,
    snapshots: Vec<BTreeMap<usize, usize>>,
}

planted! { Store, self, sound if self.values == self.model;
    0 set(key < 1_000, value < 1_000) if true => {
        let old = self.values.insert(key, value);
        self.logs.last_mut().into_iter().for_each(|log| log.push((key, old)));
        self.model.insert(key, value);
    }
    1 begin() if true => {
        self.logs.push(Vec::new());
        self.snapshots.push(self.model.clone());
    }
    2 commit() if !self.logs.is_empty() => {
        self.logs.pop();
        self.snapshots.pop();
    }
    3 roll_back() if !self.logs.is_empty() => {
        for (key, old) in self.logs.pop().into_iter().flatten().rev() {
            self.values.remove(&key);
            self.values.extend(old.map(|old| (key, old)));
        }
        self.model = self.snapshots.pop().unwrap_or_default();
    }
}
