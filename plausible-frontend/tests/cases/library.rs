//! Functions whose integer types and methods are each settled in a roundabout way.

pub struct Counter<T = u8> {
    count: T,
}

pub trait Weigh {
    fn weight(&self) -> u16;
}

impl Weigh for Counter {
    fn weight(&self) -> u16 {
        u16::from(self.count) * 2
    }
}

impl Counter<u32> {
    fn weight(&self) -> u32 {
        self.count + 1
    }
}

pub fn by_default_parameter() -> bool {
    let counter: Counter = Counter { count: 200 };
    counter.count + 1 > 0 && counter.weight() + 1 > 0
}

pub fn by_inherent_method(count: u32) -> bool {
    Counter { count }.weight() - 1 > 0
}

pub fn by_bound<T: Weigh>(items: &[T]) -> bool {
    items.iter().any(|item| item.weight() - 1 > 0)
}

pub fn by_turbofish() -> bool {
    None::<i8>.unwrap_or(0) + 100 > 0
}

fn ones(items: &[u8]) -> impl Iterator<Item = u16> {
    items.iter().map(|_| 1)
}

pub fn by_opaque_type(items: &[u8]) -> bool {
    ones(items).fold(0, |total, one| total + one) > 0
}

pub fn by_fallback(steps: &[bool]) -> u64 {
    let mut total = 0;
    for _ in steps {
        total += 2;
    }
    total as u64
}

macro_rules! doubled {
    ($value:expr) => {{
        let factor = 2;
        $value * factor
    }};
}

pub fn by_hygiene(factor: i64) -> bool {
    doubled!(factor) > 0
}
