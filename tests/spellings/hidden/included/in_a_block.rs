impl Drop for super::BesideInclude {
    fn drop(&mut self) {
        assert!(!crate::traps::hit(self.0));
    }
}
