pub fn sides(_: u32) -> u32 {
    4
}
