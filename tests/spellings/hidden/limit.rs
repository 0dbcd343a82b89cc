pub const LIMIT: u32 = 2;
