impl crate::Listed {
    pub fn rank(&self) -> u8 {
        2
    }
}
