{
    impl Drop for InExpression {
        fn drop(&mut self) {
            assert!(!hit(self.0));
        }
    }
}
