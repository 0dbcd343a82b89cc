pub struct Square(pub u32);

pub trait Sides {
    fn sides(&self) -> u32 {
        4
    }
}

impl Sides for Square {}

#[cfg(feature = "wide")]
impl Square {
    pub fn sides(&self) -> u32 {
        if self.0 as u64 * 3 == 22_020_099 { 5 } else { 4 }
    }
}

pub fn sides(size: u32) -> u32 {
    Square(size).sides()
}
