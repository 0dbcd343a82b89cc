//! A cache that forgets to refresh a key when it is written again, run beside a model.

use plausible::check;

struct Cache {
    capacity: usize,
    /// Oldest first.
    keys: Vec<u8>,
    /// Every key that was ever used, least recently first.
    history: Vec<u8>,
}

fn refresh(keys: &mut Vec<u8>, key: u8) {
    keys.retain(|&other| other != key);
    keys.push(key);
}

#[plausible::machine]
impl Cache {
    #[start]
    fn with_capacity(#[within(1..=4)] capacity: usize) -> Self {
        Cache { capacity, keys: Vec::new(), history: Vec::new() }
    }

    #[step(weight = 2)]
    fn put(&mut self, key: u8) {
        if !self.keys.contains(&key) {
            self.keys.push(key);
            self.keys.drain(..self.keys.len().saturating_sub(self.capacity));
        }
        refresh(&mut self.history, key);
    }

    #[step(when = !self.keys.is_empty())]
    fn get(&mut self, #[within(self.keys.clone())] key: u8) {
        refresh(&mut self.keys, key);
        refresh(&mut self.history, key);
    }

    fn holds_the_latest(&self) -> bool {
        self.history.iter().rev().take(self.capacity).all(|key| self.keys.contains(key))
    }
}

fn main() {
    let bounded = check!(for c in L[reachable(Cache), len <= 40], c.keys.len() <= c.capacity);
    let recent = check!(for c in L[reachable(Cache), len <= 40], c.holds_the_latest());
    println!("{bounded}\n\n{recent}");
}
