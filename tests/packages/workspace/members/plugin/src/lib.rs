pub fn half(size: u32) -> u32 {
    size / 2
}

pub fn has_sides(size: u32) -> bool {
    shapes::sides(size) > 0
}

pub fn is_narrow(size: u32) -> bool {
    !cfg!(feature = "wide") || size != 7_340_033
}
