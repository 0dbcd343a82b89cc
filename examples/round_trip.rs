//! Decoding undoes encoding: `cargo run --example round_trip`.

use plausible::{Arbitrary, Tree, prove};

#[derive(Debug, Clone, PartialEq, Arbitrary, Tree)]
enum Message {
    Empty,
    Byte(u8),
    Tagged(u8, Box<Message>),
    Pair(Box<Message>, Box<Message>),
}

fn encode(message: &Message, bytes: &mut Vec<u8>) {
    match message {
        Message::Empty => bytes.push(0),
        Message::Byte(byte) => bytes.extend([1, *byte]),
        Message::Tagged(tag, inner) => {
            bytes.extend([2, *tag]);
            encode(inner, bytes);
        }
        Message::Pair(first, second) => {
            bytes.push(3);
            encode(first, bytes);
            encode(second, bytes);
        }
    }
}

/// The first message, and the bytes after it.
fn decode(bytes: &[u8]) -> Option<(Message, &[u8])> {
    match bytes {
        [0, rest @ ..] => Some((Message::Empty, rest)),
        [1, byte, rest @ ..] => Some((Message::Byte(*byte), rest)),
        [2, tag, rest @ ..] => {
            let (inner, rest) = decode(rest)?;
            Some((Message::Tagged(*tag, Box::new(inner)), rest))
        }
        [3, rest @ ..] => {
            let (first, rest) = decode(rest)?;
            let (second, rest) = decode(rest)?;
            Some((Message::Pair(Box::new(first), Box::new(second)), rest))
        }
        _ => None,
    }
}

fn main() {
    prove!(for message in L[Message, depth <= 12], {
        let mut bytes = Vec::new();
        encode(message, &mut bytes);
        decode(&bytes).is_some_and(|(decoded, rest)| decoded == *message && rest.is_empty())
    });
}
