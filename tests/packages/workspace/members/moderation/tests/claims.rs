use threads::{replies_below, Comment};

#[test]
fn every_reply_is_reviewed() {
    plausible::claim!(for c in L[Comment, depth <= 20], moderation::to_review(c) == replies_below(c));
}
