pub const LIMIT: u8 = 2;
