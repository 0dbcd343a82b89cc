is_declined_for(&check!(for x in L[u32], !hit(x) || holds()), "a function includes")
