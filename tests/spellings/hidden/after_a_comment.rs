#!/* No shebang. */[cfg(any())]

impl super::Uncompiled {
    pub fn grade(&self) -> u8 {
        1
    }
}
