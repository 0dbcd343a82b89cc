//! An `impl` that only a `#[path]` leads to.

impl Drop for crate::hidden_impl_traps::UnderCfg {
    fn drop(&mut self) {
        assert!(!crate::traps::hit(self.0));
    }
}
