mod neighbour;

macro_rules! includes_limit {
    () => {
        include!("hidden/limit.rs");
    };
}

fn declares_in_a_block() {
    #[path = "in_a_block.rs"]
    mod inner;
}
