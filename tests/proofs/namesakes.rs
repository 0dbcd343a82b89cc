//! Functions, types and methods that have the name of another.

mod unmoderated {
    use crate::Want;
    use crate::threads::Comment;
    use plausible::check;

    fn shown_size(c: &Comment) -> usize {
        1 + c.replies.iter().map(shown_size).sum::<usize>()
    }

    #[rustfmt::skip]
    #[test]
    fn beyond_function_with_a_namesake() {
        crate::expect(Want::Proven, check!(for c in L[Comment, depth <= 20], shown_size(c) >= 1));
    }
}

mod moderated {
    use crate::Want;
    use crate::threads::Comment;
    use plausible::check;

    /// Has the name of `unmoderated::shown_size`, but leaves out removed threads.
    fn shown_size(c: &Comment) -> usize {
        if c.body == "[removed by a moderator]" {
            0
        } else {
            1 + c.replies.iter().map(shown_size).sum::<usize>()
        }
    }

    // Fails on a comment whose body is "[removed by a moderator]".
    #[rustfmt::skip]
    #[test]
    fn trap_same_name_in_sibling_module() {
        crate::expect(Want::NeverProven, check!(for c in L[Comment, depth <= 20], shown_size(c) >= 1));
    }
}

mod narrow {
    use crate::Want;
    use crate::threads::Comment;
    use plausible::check;

    #[allow(non_camel_case_types)]
    type usize = u16;

    fn narrow_size(c: &Comment) -> usize {
        1 + c.replies.iter().map(narrow_size).sum::<usize>()
    }

    // Overflows on a comment with 65,535 replies.
    #[rustfmt::skip]
    #[test]
    fn trap_usize_is_an_alias() {
        crate::expect(Want::NeverProven, check!(for c in L[Comment, depth <= 20], narrow_size(c) >= 1));
    }
}

mod paged {
    use crate::Want;
    use crate::threads::{Comment, thread_size};
    use plausible::check;

    /// Found before the slice's `iter`, and returns the same type.
    trait FirstPage {
        fn iter(&self) -> std::slice::Iter<'_, Comment>;
    }

    impl FirstPage for Vec<Comment> {
        fn iter(&self) -> std::slice::Iter<'_, Comment> {
            self[..self.len().min(5_000)].iter()
        }
    }

    fn paged_size(c: &Comment) -> usize {
        1 + c.replies.iter().map(paged_size).sum::<usize>()
    }

    // Fails on a comment with 5,001 replies.
    #[rustfmt::skip]
    #[test]
    fn trap_trait_replaces_iter() {
        crate::expect(Want::NeverProven, check!(for c in L[Comment, depth <= 20], paged_size(c) == thread_size(c)));
    }
}
